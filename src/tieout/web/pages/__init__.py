"""Server-rendered pages. All but the progress page work the same without JavaScript."""
