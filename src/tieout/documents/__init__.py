"""Read the declared fields of a document, and trace each value to the page."""
