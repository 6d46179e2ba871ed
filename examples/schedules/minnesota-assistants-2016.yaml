name: University of Minnesota, graduate assistant tuition benefit
note: https://policy.umn.edu/hr/gradstudentemployment-proc01
currency: USD
inputs:
  year: [2015-16, 2016-17, 2024-25]
  classification: [standard, advanced, legal]
  appointment_percent: {type: percent, range: 12.5 to 50}
  # The university publishes the size of the benefit. `tuition_due` prices a bill with it.
  measure: [benefit, tuition_due]
  credits: {step: 1}
values:
  maximum benefit:
    reason: benefit maximum
    rates:
      - {year: 2015-16, classification: standard, amount: 7922.00}
      - {year: 2016-17, classification: standard, amount: 8364.00}
      - {year: 2016-17, classification: advanced, amount: 1394.00}
      - {year: 2016-17, classification: legal, amount: 21000.00}
      - {year: 2024-25, classification: standard, amount: 9990.00}
      - {year: 2024-25, classification: advanced, amount: 1665.00}
      - {otherwise: true, not_covered: no maximum is published for it}
lines:
  - name: benefit earned
    note: A half-time appointment earns the whole maximum.
    billed: false
    percent: appointment_percent
    of: maximum benefit
    times: 2
  - name: benefit
    when: {measure: benefit}
    amount: benefit earned
  - name: tuition
    note: The advanced maximum is the tuition for one credit, and the standard maximum that for the plateau.
    when: {measure: tuition_due}
    rates:
      - {credits: 1, amount: maximum benefit, with: {classification: advanced}}
      - {credits: 6 to 14, amount: maximum benefit, with: {classification: standard}}
      - {otherwise: true, not_covered: tuition is known only for 1 credit and for 6 to 14}
  - name: tuition waiver
    when: {measure: tuition_due}
    waive: 100%
    of: [tuition]
    max: benefit earned
