name: Chicago State University, spring 2021
note: https://www.csu.edu/financialoperations/bursar/tuition/spring2021.htm
currency: USD
inputs:
  level: [undergraduate, graduate, doctoral, pharmacy]
  cohort: [current, guaranteed_2014_2019]   # Blank except for undergraduates.
  residency: [resident, nonresident]
  credits: {range: 1 to 15, step: 1}
values:
  full-time load:
    reason: credit band
    rates:
      - {level: [undergraduate, pharmacy], amount: 12}
      - {level: graduate, amount: 9}
      - {level: doctoral, amount: 6}
bands:
  load: {of: credits, part-time: under full-time load, full-time: full-time load or more}
lines:
  - name: tuition
    reasons: {residency: residency tier, level: student level, cohort: guarantee cohort}
    rates:
      - {level: undergraduate, cohort: current, residency: resident, per_credit: 312}
      - {level: undergraduate, cohort: current, residency: nonresident, per_credit: 619}
      - {level: undergraduate, cohort: guaranteed_2014_2019, residency: resident, per_credit: 294}
      - {level: undergraduate, cohort: guaranteed_2014_2019, residency: nonresident, per_credit: 584}
      - {level: graduate, residency: resident, per_credit: 325}
      - {level: graduate, residency: nonresident, per_credit: 630}
      - {level: doctoral, residency: resident, per_credit: 335}
      - {level: doctoral, residency: nonresident, per_credit: 660}
      - {level: pharmacy, residency: resident, per_credit: 999}
      - {level: pharmacy, residency: nonresident, per_credit: 1497}
  - name: mandatory fee
    rates:
      - {load: part-time, flat: 730.00}
      - {load: full-time, flat: 2152.50}
