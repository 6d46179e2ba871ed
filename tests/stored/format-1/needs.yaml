period: {from: 2026-01-01, to: 2026-02-28}
needs:
  - {type: room hire, every: month}
  - {type: room hire, for: {booking: HB-102}, period: {from: 2026-02-01, to: 2026-02-28}}
