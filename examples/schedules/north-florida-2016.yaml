name: University of North Florida, 2016-17 and 2021-22
note: https://www.unf.edu/controller/cashiers/Tuition_and_Fees.aspx
currency: USD
inputs:
  year: [2016-17, 2021-22]
  program:
    - undergraduate
    - graduate
    - physical_therapy
    - nurse_anesthetist
    - interpreter_training
    - dcn
    - undergraduate_in_graduate_course
  residency: [resident, nonresident]
  prepaid_before_2007: [yes, no]
  credits: {step: 1}
values:
  tuition rate:
    reason: tuition
    reasons: {residency: residency tier, program: program rate}
    rates:
      - {program: undergraduate, residency: resident, amount: 105.07}
      - {program: undergraduate, residency: nonresident, amount: 562.34}
      - year: 2016-17
        rates:
          - {program: graduate, residency: resident, amount: 408.10}
          - {program: graduate, residency: nonresident, amount: 932.61}
          - {program: physical_therapy, residency: resident, amount: 435.82}
          - {program: physical_therapy, residency: nonresident, amount: 1016.74}
          - {program: nurse_anesthetist, residency: resident, amount: 511.12}
          - {program: nurse_anesthetist, residency: nonresident, amount: 1057.58}
          - {program: interpreter_training, residency: nonresident, amount: 505.00}
          - {program: dcn, residency: nonresident, amount: 750.00}
      - year: 2021-22
        rates:
          - {program: undergraduate_in_graduate_course, residency: resident, amount: 275.00}
          - {program: undergraduate_in_graduate_course, residency: nonresident, amount: 799.51}
      - {otherwise: true, not_covered: no rate is published for it}
  aid fee base:
    reason: financial aid fee
    rates:
      - {program: undergraduate_in_graduate_course, amount: tuition rate, with: {program: graduate, year: 2016-17}}
      - {otherwise: true, amount: tuition rate}
lines:
  - {name: tuition, per_credit: tuition rate}
  - name: financial aid fee
    per_credit: {percent: 5%, of: aid fee base}
    rounding: {mode: down, per: credit}
  - name: tuition differential
    when: {program: undergraduate, prepaid_before_2007: no}
    per_credit: 37.63
  - {name: capital improvement fee, per_credit: 6.76}
  - name: local fees
    rates:
      - {year: 2016-17, per_credit: 43.84}
      - {year: 2021-22, per_credit: 43.69}
  - {name: transportation fee, per_credit: 4.08}
  - {name: technology fee, per_credit: 5.25}
  - {name: student life fee, per_credit: 5.25}
