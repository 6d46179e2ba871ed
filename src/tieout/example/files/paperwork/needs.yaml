period: {from: 2026-07-01, to: 2026-09-30}
needs:
  - {type: bank statement, every: day}
  - {type: invoice, every: month}
