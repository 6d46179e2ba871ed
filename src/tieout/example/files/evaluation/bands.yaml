# The least share of its cases that each score may have.
documents:
  fields: 95%
  sound_values_right: 100%
  rows: 100%
redaction:
  recall: 90%
