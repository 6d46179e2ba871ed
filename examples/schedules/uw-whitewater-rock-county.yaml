name: University of Wisconsin-Whitewater, Rock County campus
note: https://uww.edu/adminaffairs/finance/sfs/tuition-and-fees
currency: USD
rounding: {mode: half up, per: line}
inputs:
  residency: [resident, nonresident]
  credits: {range: 0.5 or more, step: 0.5}
values:
  # Credits 13 to 18 are free: that is the plateau.
  billable credits:
    sum:
      - {per_credit: 1, up_to: 12}
      - {per_credit: 1, above: 18}
lines:
  - {name: base tuition, per_credit: 197.93, quantity: billable credits}
  - name: non-resident tuition
    reason: residency tier
    when: {residency: nonresident}
    per_credit: 315.45
    quantity: billable credits
  - name: segregated fees
    rates:
      - {credits: under 12, per_credit: 22.80}
      - {credits: 12 or more, flat: 273.57}
