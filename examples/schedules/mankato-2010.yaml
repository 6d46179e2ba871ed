name: Minnesota State University, Mankato, online undergraduates, 2010-11
note: https://www.mnsu.edu/campushub/tuition_fees/rates/2010_2011/undergrad/online/
currency: USD
inputs:
  residency: [nonresident, msep, south_dakota]
  credits: {range: 1 to 24, step: 1}
rates:
  online charge: 35.00
  reciprocity overload: 315.00
bands:
  load: {of: credits, part-time: under 12, banded: 12 or more}
lines:
  - name: tuition
    reasons: {load: credit band, residency: residency tier}
    rates:
      - {load: part-time, residency: nonresident, per_credit: 540.40}
      - {load: part-time, residency: msep, per_credit: 387.50}
      - {load: part-time, residency: south_dakota, per_credit: 270.00}
      # The band runs to 18 credits. Each credit past it pays the overload rate.
      - {load: banded, residency: nonresident, flat: 6340.00, per_credit: 571.00, above: 18}
      - {load: banded, residency: msep, flat: 4445.00, per_credit: reciprocity overload, above: 18}
      - {load: banded, residency: south_dakota, flat: 2963.35, per_credit: reciprocity overload, above: 18}
  - name: online tuition
    note: Below the band, the per-credit rate already includes it.
    when: {load: banded}
    per_credit: online charge
  - name: student fees
    rates:
      - {load: part-time, per_credit: 33.14}
      - {load: banded, flat: 399.00, per_credit: 0.43, above: 18}
