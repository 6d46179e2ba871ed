# An invented institution. Every rate is stated once, as a board's resolution would state it.
name: Example State University
currency: USD

terms:
  2026-SP: {census: 2026-01-26}
  2026-SU: {census: 2026-06-08}
  2026-FA: {census: 2026-09-14}
  2027-SP: {census: 2027-01-25}

inputs:
  residency_tier: [In-State, Out-of-State]
  course_level: [Lower Division, Upper Division, Graduate]
  waiver_type: [None, Employee Tuition Remission, Staff Dependent Waiver, Regents Fee Waiver]

bands:
  load: {of: enrolled_credits, part-time: under 12, full-time: 12 or more}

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
