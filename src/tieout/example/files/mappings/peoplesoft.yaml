# PeopleSoft Campus Solutions, through PS Query. Item types and student groups are local: replace these with yours.
name: PeopleSoft
# id_width: 7   # Set this if a spreadsheet may have dropped leading zeros.

terms: {2262: 2026-SP, 2265: 2026-SU, 2268: 2026-FA, 2272: 2027-SP}

sources:
  student terms:
    holds: students
    columns: {account: ID, term: Term, residency_tier: Residency, waiver_type: Stdnt Group}
    codes:
      residency_tier: {IS: In-State, OS: Out-of-State, UV: cannot price (residency is unverified)}
      waiver_type:
        blank: None
        EMPL: Employee Tuition Remission
        SDEP: Staff Dependent Waiver
        RGNT: Regents Fee Waiver

  enrollments:
    holds: courses
    columns: {account: ID, term: Term, credits: Bill Units, status: Status, course_level: Catalog}
    optional_columns: {status_date: Drop Dt, course: Class Nbr}
    codes:
      status: {E: billable, D: dropped, W: not billable}   # W is waitlisted.
      course_level: {under 300: Lower Division, 300 to 499: Upper Division, 500 or more: Graduate}

  items:
    holds: charges
    credits_are: negative
    columns: {account: ID, term: Item Term, code: Item Type, amount: Item Amt}
    optional_columns: {bill_date: Billing Date, entry: Item Nbr}
    codes:
      code:
        010000000100: tuition
        010000000200: tuition
        020000000100: differential fee
        020000000200: differential fee
        030000000100: mandatory fee
        600000000100: waiver
        600000000200: waiver
        600000000300: waiver
        900000000100: federal aid
        040000000100: ignore housing
        700000000100: ignore payments
