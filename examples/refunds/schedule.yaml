# The example university again, now with a refund schedule and an eight-week part of term.
name: Example State University
currency: USD

terms:
  2026-FA:
    classes_begin: 2026-08-24
    census: 2026-09-14
    parts:
      full term: {}
      second half: {classes_begin: 2026-10-19, census: 2026-10-27}
census_day: next term   # A residency change dated on the census day itself is too late.

inputs:
  residency_tier: [In-State, Out-of-State]
  course_level: [Lower Division, Upper Division, Graduate]
  waiver_type: [None, Employee Tuition Remission, Staff Dependent Waiver, Regents Fee Waiver]

bands:
  load: {of: enrolled_credits, part-time: under 12, full-time: 12 or more}

values:
  days into term: {amount: drop_date, minus: classes_begin}

lines:
  - name: tuition
    reasons: {load: credit band, residency_tier: residency tier}
    rates:
      - {load: part-time, residency_tier: In-State, per_credit: 410}
      - {load: part-time, residency_tier: Out-of-State, per_credit: 1180}
      - {load: full-time, residency_tier: In-State, flat: 4600}
      - {load: full-time, residency_tier: Out-of-State, flat: 13200}

  - name: differential fee
    per: course   # An account that lists no courses counts as one course.
    rates:
      - {course_level: Lower Division, per_credit: 0}
      - {course_level: Upper Division, per_credit: 38}
      - {course_level: Graduate, per_credit: 65}

  - name: mandatory fee
    when: {enrolled_credits: over 0}   # No billable credits means nothing owed.
    rates:
      - {load: part-time, flat: 306}
      - {load: full-time, flat: 612}

  - name: waiver
    reason: waiver coverage
    rates:
      - {waiver_type: None, flat: 0}
      - {waiver_type: Employee Tuition Remission, waive: 100%, of: [tuition]}
      - {waiver_type: Staff Dependent Waiver, waive: 50%, of: [tuition]}
      - {waiver_type: Regents Fee Waiver, waive: 100%, of: [tuition, mandatory fee]}

refunds:
  of: [tuition, differential fee]   # The mandatory fee comes back only for a drop that is refunded in full.
  on: dollars
  rates:
    - {drop_date: blank, refund: 0%}
    - {days into term: under 0, refund: 100%}
    - {days into term: 0 to 6, refund: 80%}
    - {days into term: 7 to 20, refund: 50%}
    - {days into term: over 20, refund: 0%}
