name: Stored College fees
fallback: the Cashier
licence: Invented for a test
stale_after_days: 365
schedule: ../schedule.yaml
publishers:
  - code: SC
    name: Stored College
    aliases: [Stored]
    places: [Exampleton]
    phone: 202-555-0142
    website: https://cashier.example.edu
documents:
  - file: fees.md
    publisher: SC
    title: Fees
    url: https://cashier.example.edu/fees
    fetched: 2026-08-01
    sha256: 7f982a318a132c2cbc26131b8360cf02c7a5460e0b9aae200646b763650eb7a4
rules:
  activity fee: {file: fees.md, section: Activity fee}
  waiver coverage: {file: fees.md, section: Staff waiver, passage: half of tuition}
