name: Sam Houston State University, Texas residents, 1996-97 and 1997-98
note: https://gradcatalog.shsu.edu/97-99/geninfo/expenses.html
currency: USD
inputs:
  year: [1996-97, 1997-98]
  term: [regular, summer]
  credits: {range: 1 to 23, step: 1}
values:
  minimum tuition:
    rates:
      - {term: regular, amount: 120}
      - {term: summer, credits: up to 10, amount: 60}
      - {term: summer, credits: over 10, not_covered: the summer table ends at 10 credits}
  service fee cap:
    rates:
      - {year: 1996-97, term: regular, amount: 125}
      - {year: 1996-97, term: summer, amount: 62.50}
      - {year: 1997-98, term: regular, amount: 135}
      - {year: 1997-98, term: summer, amount: 67.50}
lines:
  - name: tuition
    min: minimum tuition
    rates:
      - {year: 1996-97, per_credit: 32}
      - {year: 1997-98, per_credit: 34}
  - name: student service fee
    max: service fee cap
    rates:
      - {year: 1996-97, per_credit: 14}
      - {year: 1997-98, per_credit: 15}
  - {name: general use fee, per_credit: 13}
  - {name: computer use fee, per_credit: 5, max: 50}
  - name: student center fee
    rates:
      - {term: regular, flat: 20}
      - {term: summer, flat: 10}
  - name: recreation sports fee
    rates:
      - {term: regular, flat: 33}
      - {term: summer, flat: 16.50}
  - {name: international education fee, flat: 1}
