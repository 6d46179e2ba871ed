name: Stored system
id_width: 4
terms: {F26: 2026-FA}
sources:
  students:
    columns: {account: SID, residency_tier: RES, waiver_type: EXEMPT, award: AWARD}
    codes:
      residency_tier: {R: In-State, N: Out-of-State}
      waiver_type: {blank: None, S: Staff}
  registrations:
    holds: courses
    columns: {account: SID, term: TERM, credits: HOURS, status: STATUS, course_level: NUMBER}
    codes:
      status: {RE: billable, WL: not billable}
      course_level: {under 500: Undergraduate, 500 or more: Graduate}
  charges:
    credits_are: positive
    columns: {account: SID, term: TERM, code: CODE, amount: AMOUNT}
    codes:
      code:
        TUI: tuition
        CRS: course fee
        ACT: activity fee
        FAC: facilities fee
        STF: waiver
        SCH: scholarship
        PAY: ignore payments
