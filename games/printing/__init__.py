"""Cards to fitted squares, pages and PDF. No Django."""
