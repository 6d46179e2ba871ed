"""Bytes to located tables and settings. Nothing here knows what a column means."""
