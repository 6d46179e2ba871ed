"""Bank and card statements. Signs are the holder's: money out is negative."""
