"""Find personal details, and swap them for placeholders and back."""
