name: Montana State University, WUE 2022-23 and graduate summer 2022
note: https://www.montana.edu/ubs/studentaccounts/TuitionFeeCharts/2022Summer/graduate.html
currency: USD
inputs:
  term: [fall_spring_2022_23, summer_2022]
  level: [undergraduate, graduate]
  residency: [resident, nonresident, wue]
  credits: {range: 1 or more, step: 1}
  online_credits: number
values:
  billable credits: {amount: credits, max: 12}
bands:
  load: {of: credits, light: under 7, full-fee: 7 or more}
lines:
  - name: tuition
    quantity: billable credits
    rates:
      - {term: fall_spring_2022_23, level: undergraduate, residency: wue, per_credit: 364.00}
      - {term: summer_2022, level: graduate, residency: [resident, nonresident], per_credit: 291.18}
      - {otherwise: true, not_covered: only WUE undergraduates and summer graduates are published}
  - name: non-resident tuition
    when: {residency: nonresident}
    reasons: {residency: residency tier}
    per_credit: 901.55
    quantity: billable credits
  - name: non-resident building fee
    when: {residency: [wue, nonresident]}
    per_credit: 12.91
    quantity: billable credits
  - {name: registration fee, flat: 30.00}
  - {name: information technology fee, flat: 51.70}
  - {name: building fee, flat: 23.03, per_credit: 6.18, above: 1, quantity: billable credits}
  - {name: SFEP fee, per_credit: 7.89, quantity: billable credits}
  - {name: SFEP flat fee, when: {load: full-fee}, flat: 58.28}
  - {name: computer fee, per_credit: 3.93, quantity: billable credits}
  - {name: student union fee, per_credit: 4.65, quantity: billable credits}
  - {name: equipment fee, per_credit: 4.09, quantity: billable credits}
  - name: distributed learning fee
    when: {term: fall_spring_2022_23}
    per_credit: 10.00
    quantity: online_credits
  - name: student association fee
    when: {load: full-fee}
    rates:
      - {term: fall_spring_2022_23, flat: 125.65}
      - {term: summer_2022, flat: 86.76}
  - name: health and dental fee
    when: {load: full-fee}
    rates:
      - {term: fall_spring_2022_23, flat: 263.25}
      - {term: summer_2022, flat: 197.50}
  - name: athletic fee
    when: {load: full-fee, term: fall_spring_2022_23}
    flat: 84.75
