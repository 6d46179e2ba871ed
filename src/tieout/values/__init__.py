"""Amounts, credits, dates and codes as people write them, and where they were found."""
