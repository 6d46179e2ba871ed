# The published policy of an invented institution. Its addresses and phone number lead nowhere.
format: 1
name: Tuition and fee policy of Example State University
fallback: the Office of the Bursar, 202-555-0142
schedule: ../schedule.yaml
stale_after_days: 365
licence: Invented for this project, and model-written. MIT licence.

publishers:
  - code: ESU
    name: Example State University
    aliases: [Example State]
    phone: 202-555-0142
    website: https://bursar.example.edu

documents:
  - kind: rates   # Made from the schedule whenever it is read.
    publisher: ESU
    title: Tuition and fee rates
    url: https://bursar.example.edu/rates
    fetched: 2026-12-25
    sha256: 4e1d292190e1f840bdc41aa46d8667814f0d20cdc7f78f5c8a7241ca8474fd76
  - file: residency.md
    publisher: ESU
    title: Residency and reclassification
    url: https://bursar.example.edu/policy/residency
    fetched: 2026-12-25
    sha256: 28d404a3491c13bcfba3e27e13fbb4b4e5fbf67e4da2948f2867fda3a0988412
  - file: census.md
    publisher: ESU
    title: The census date
    url: https://bursar.example.edu/policy/census
    fetched: 2026-12-25
    sha256: 8f92f5143d4ecef0f8045db34a3fa5829564b3e11908af84ef7982ed344a4c43
  - file: full-time-and-fees.md
    publisher: ESU
    title: Full-time status and fees
    url: https://bursar.example.edu/policy/full-time-and-fees
    fetched: 2026-12-25
    sha256: 76a36bb3dcd2cfbd382102bdf3febccb848619ce2c94bc777e501eab2637ca84
  - file: waivers.md
    publisher: ESU
    title: Waivers
    url: https://bursar.example.edu/policy/waivers
    fetched: 2026-12-25
    sha256: 69b6fd8bc62051531488394708809544da90df1d9d29741690a91a97d4c6cee6
  - file: drops-and-refunds.md
    publisher: ESU
    title: Drops and refunds
    url: https://bursar.example.edu/policy/drops-and-refunds
    fetched: 2026-12-25
    sha256: 20a7b1ab3cf7029f3665635ceb2bd11c863a8591b1331f405ffd13f78830b46e

# The passage that a finding links to, by the schedule's line or the audit's reason.
rules:
  tuition: {file: full-time-and-fees.md, section: How tuition is charged}
  credit band: {file: full-time-and-fees.md, section: Full-time and part-time status, passage: 12 or more credits}
  residency tier: {file: residency.md, section: Which rate applies}
  differential fee: {file: full-time-and-fees.md, section: The differential fee}
  mandatory fee: {file: full-time-and-fees.md, section: The mandatory fee}
  waiver: {file: waivers.md, section: What each waiver covers}
  wrong rate: {file: full-time-and-fees.md, section: Who sets the rates}
