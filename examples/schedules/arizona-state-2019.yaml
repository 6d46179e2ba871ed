name: Arizona State University, three undergraduate schedules
note: https://catalog.asu.edu/tuitionandfees/summer24undergraddegreeprogallcampusresident
currency: USD
inputs:
  schedule: [online_nonresident_2019, summer_resident_2024, rural_2017]
  college_fee_group: [1, 2, 3, 4]   # Blank except in summer.
  credits: {range: 1 to 18, step: 1}
bands:
  load: {of: credits, light: under 7, full-fee: 7 or more}
lines:
  - name: tuition
    rates:
      - {schedule: online_nonresident_2019, per_credit: 530}
      - {schedule: summer_resident_2024, credits: up to 9, per_credit: 471}
      - {schedule: summer_resident_2024, credits: over 9, not_covered: the summer table ends at 9 credits}
      - schedule: rural_2017   # The university itself prices these by lookup.
        rates:
          - {credits: 1, flat: 363}
          - {credits: 2, flat: 618}
          - {credits: 3, flat: 873}
          - {credits: 4, flat: 1128}
          - {credits: 5, flat: 1383}
          - {credits: 6, flat: 1638}
          - {credits: 7, flat: 1893}
          - {credits: 8, flat: 2148}
          - {credits: 9, flat: 2403}
          - {credits: 10, flat: 2658}
          - {credits: 11, flat: 2913}
          - {credits: 12 or more, flat: 2953}
  - name: program fee
    when: {schedule: online_nonresident_2019}
    per_credit: 35
    max: 420
  - name: summer fees
    when: {schedule: summer_resident_2024}
    flat: 199
  - name: college fee
    when: {schedule: summer_resident_2024}
    rates:
      - {college_fee_group: 1, flat: 0}
      - {college_fee_group: 2, load: light, per_credit: 16}
      - {college_fee_group: 2, load: full-fee, flat: 115}
      - {college_fee_group: 3, load: light, per_credit: 58}
      - {college_fee_group: 3, load: full-fee, flat: 405}
      - {college_fee_group: 4, not_covered: its rates are not in this table}
  - name: resident surcharge
    when: {schedule: rural_2017}
    rates:
      - {load: light, per_credit: 19}
      - {load: full-fee, flat: 135}
  - name: technology fee
    when: {schedule: [online_nonresident_2019, rural_2017]}
    flat: 50
  - name: student programs fee
    when: {schedule: rural_2017}
    rates:
      - {load: light, flat: 15}
      - {load: full-fee, flat: 30}
  - name: financial aid trust fee
    when: {schedule: [online_nonresident_2019, rural_2017]}
    rates:
      - {schedule: online_nonresident_2019, load: light, flat: 27}
      - {schedule: online_nonresident_2019, load: full-fee, flat: 54}
      - {schedule: rural_2017, load: light, flat: 25}
      - {schedule: rural_2017, load: full-fee, flat: 49}
