"""Bytes or pasted text to entries, categories and notes. No Django."""
