# Worked cases for schedule.yaml. Run them with: tieout schedule test schedule.yaml
- name: eleven credits are paid for singly
  given: {residency_tier: In-State, enrolled_credits: 11, course_level: Lower Division, waiver_type: None}
  total: 4816   # 11 x 410 + 306

- name: twelve credits are full-time
  given: {residency_tier: In-State, enrolled_credits: 12, course_level: Graduate, waiver_type: None}
  total: 5992
  lines: {tuition: 4600, differential fee: 780, mandatory fee: 612}

- name: no waiver reaches the differential fee
  given: {residency_tier: Out-of-State, enrolled_credits: 5, course_level: Upper Division, waiver_type: Regents Fee Waiver}
  total: 190

- name: each course pays the differential of its own level
  given:
    residency_tier: In-State
    waiver_type: Staff Dependent Waiver
    courses:
      - {credits: 9, course_level: Upper Division}
      - {credits: 6, course_level: Lower Division}
  total: 3254   # 4600 + 9 x 38 + 612 - 2300

- name: an unknown waiver is not priced
  given: {residency_tier: In-State, enrolled_credits: 12, course_level: Graduate, waiver_type: Alumni}
  total: cannot price
