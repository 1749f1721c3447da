"""What is done round every request: refusals that any view can meet, and headers."""
