"""Terminal, file, workbook and HTML views of results."""
