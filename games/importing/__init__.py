"""Bytes or pasted text to entries, categories and notes, and back. No Django."""

from games.importing.choices import Choices, Separator
from games.importing.reader import read_file, read_path, read_text
from games.importing.reading import Reading

__all__ = ["Choices", "Reading", "Separator", "read_file", "read_path", "read_text"]
