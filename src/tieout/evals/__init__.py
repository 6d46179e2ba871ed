"""Score Tieout on labelled data, through the code that users run."""
