"""Reads a form, such as an invoice or a receipt, by its labels, layout and arithmetic."""
