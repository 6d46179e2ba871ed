"""Score the policy assistant on labelled questions."""
