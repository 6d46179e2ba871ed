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
  - file: residency.md
    publisher: ESU
    title: Residency and reclassification
    url: https://bursar.example.edu/policy/residency
  - file: census.md
    publisher: ESU
    title: The census date
    url: https://bursar.example.edu/policy/census
  - file: full-time-and-fees.md
    publisher: ESU
    title: Full-time status and fees
    url: https://bursar.example.edu/policy/full-time-and-fees
  - file: waivers.md
    publisher: ESU
    title: Waivers
    url: https://bursar.example.edu/policy/waivers
  - file: drops-and-refunds.md
    publisher: ESU
    title: Drops and refunds
    url: https://bursar.example.edu/policy/drops-and-refunds

# The passage that a finding links to, by the schedule's line or the audit's reason.
rules:
  tuition: {file: full-time-and-fees.md, section: How tuition is charged}
  credit band: {file: full-time-and-fees.md, section: Full-time and part-time status, passage: 12 or more credits}
  residency tier: {file: residency.md, section: Which rate applies}
  differential fee: {file: full-time-and-fees.md, section: The differential fee}
  mandatory fee: {file: full-time-and-fees.md, section: The mandatory fee}
  waiver: {file: waivers.md, section: What each waiver covers}
  wrong rate: {file: full-time-and-fees.md, section: Who sets the rates}
