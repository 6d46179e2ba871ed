"""What the public may reach: one page and one route, with no sign-in, cookie or database."""
