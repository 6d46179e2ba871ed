name: University of Alaska Southeast, 2014-15 and 2024-25
note: https://catalog.uas.alaska.edu/fees-expenses/resident-non-resident-tuition
currency: USD
inputs:
  year: [2014-15, 2024-25]
  residency: [resident, nonresident, wue]
  credits_lower: number
  credits_upper: number
  credits_graduate: number
rates:
  resident lower 2014: 174
  resident upper 2014: 210
  resident graduate 2014: 403
values:
  all credits: {sum: [credits_lower, credits_upper, credits_graduate]}
bands:
  # In 2014-15 a light load pays resident rates, whoever takes it.
  load: {of: all credits, light: up to 4, regular: over 4}
lines:
  - name: lower-division tuition
    when: {credits_lower: over 0}
    quantity: credits_lower
    reasons: {load: credit band, residency: residency tier}
    rates:
      - year: 2014-15
        rates:
          - {load: light, per_credit: resident lower 2014}
          - {load: regular, residency: resident, per_credit: resident lower 2014}
          - {load: regular, residency: nonresident, per_credit: 618}
          - {load: regular, residency: wue, per_credit: {percent: 150%, of: resident lower 2014}}
      - year: 2024-25
        rates:
          - {residency: resident, per_credit: 234}
          - {residency: nonresident, per_credit: 800}
          - {residency: wue, not_covered: no WUE rate is published}
  - name: upper-division tuition
    when: {credits_upper: over 0}
    quantity: credits_upper
    reasons: {load: credit band, residency: residency tier}
    rates:
      - year: 2014-15
        rates:
          - {load: light, per_credit: resident upper 2014}
          - {load: regular, residency: resident, per_credit: resident upper 2014}
          - {load: regular, residency: nonresident, per_credit: 654}
      - year: 2024-25
        rates:
          - {residency: resident, per_credit: 282}
          - {residency: nonresident, per_credit: 848}
      - {otherwise: true, not_covered: no WUE rate is published}
  - name: graduate tuition
    when: {credits_graduate: over 0}
    quantity: credits_graduate
    reasons: {load: credit band, residency: residency tier}
    rates:
      - year: 2014-15
        rates:
          - {load: light, per_credit: resident graduate 2014}
          - {load: regular, residency: resident, per_credit: resident graduate 2014}
          - {load: regular, residency: nonresident, per_credit: 823}
      - year: 2024-25
        rates:
          - {residency: resident, per_credit: 513}
          - {residency: nonresident, per_credit: 1079}
      - {otherwise: true, not_covered: no WUE rate is published}
