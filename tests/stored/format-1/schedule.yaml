name: Stored College
currency: USD
terms:
  2026-FA: {census: 2026-09-14}
inputs:
  award: {type: number, if_blank: 0}
bands:
  load: {of: enrolled_credits, part-time: under 12, full-time: 12 or more}
lines:
  - name: tuition
    reasons: {load: credit band, residency_tier: residency tier}
    rates:
      - {load: part-time, residency_tier: In-State, per_credit: 200}
      - {load: part-time, residency_tier: Out-of-State, per_credit: 500}
      - {load: full-time, residency_tier: In-State, flat: 2300}
      - {load: full-time, residency_tier: Out-of-State, flat: 5800}
  - name: course fee
    per: course
    rates:
      - {course_level: Undergraduate, per_credit: 0}
      - {course_level: Graduate, per_credit: 30}
  - {name: activity fee, per_credit: 12.50, max: 100}
  - {name: facilities fee, percent: 2%, of: [tuition]}
  - name: waiver
    reason: waiver coverage
    rates:
      - {waiver_type: None, flat: 0}
      - {waiver_type: Staff, waive: 50%, of: [tuition]}
  - {name: scholarship, waive: award, of: tuition}
