name: Walla Walla University, dropped classes and withdrawal, 2017-18
note: https://smartcatalogiq.com/en/catalogs/walla-walla-university/2017-2018/2017-2018-financial-bulletin/refunds/tuition-adjustment-examples
currency: USD
credits: credits_registered
inputs:
  credits_registered: {step: 1}
  credits_dropped: {step: 1}
  drop_class_day: {step: 1}   # Blank when nothing was dropped.
lines:
  - name: tuition
    reasons: {credits_registered: credit band}
    rates:
      - {credits_registered: under 12, per_credit: 738}
      - {credits_registered: 12 or more, flat: 8865, per_credit: 591, above: 16}
refunds:
  of: [tuition]
  on: dollars
  dropped: credits_dropped
  rates:
    - {credits_dropped: 0, refund: 0%}
    - credits_dropped: over 0
      rates:
        - {drop_class_day: up to 7, refund: 100%}
        - {drop_class_day: 8 to 10, refund: 75%}
        - {drop_class_day: 11 to 22, refund: 50%}
        - {drop_class_day: over 22, refund: 0%}
