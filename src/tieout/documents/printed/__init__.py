"""Figures, dates and currencies as a page prints them, in English, German, French or Dutch."""
