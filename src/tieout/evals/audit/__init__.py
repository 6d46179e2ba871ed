"""Score the audit against labelled accounts, and write labelled sets for any schedule."""
