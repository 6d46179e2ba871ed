"""The rate table: load it, check it, price with it, compare two."""
