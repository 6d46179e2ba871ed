"""Answers on published fee and fare policy, from a corpus, with citations."""
