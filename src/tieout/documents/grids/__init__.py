"""Tables on a page: their headings, their cells and their rows."""
