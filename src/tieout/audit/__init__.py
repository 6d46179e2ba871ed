"""Extracts to accounts; compare, diagnose, group by cause, route."""
