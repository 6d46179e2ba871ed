"""The JSON API, for a nightly job and for one account at a time."""
