"""What a reader understood."""

import zlib
from dataclasses import dataclass

from games.importing.choices import Separator
from games.importing.wording import counted, listed, quoted
from games.rules.wordlists import Pool


@dataclass(frozen=True, slots=True, order=True)
class Place:
    """Where something stood in the source."""

    sheet: str
    number: int
    unit: str = "line"

    def __str__(self) -> str:
        return f"{self.unit} {self.number}" + (f" of {quoted(self.sheet)}" if self.sheet else "")


@dataclass(frozen=True, slots=True)
class Skip:
    place: Place
    excerpt: str
    reason: str

    def __str__(self) -> str:
        return f"Skipped {self.place}, “{self.excerpt}”: {self.reason}."


@dataclass(frozen=True)
class Reading:
    pool: Pool
    # What was assumed or changed, a sentence each.
    remarks: tuple[str, ...]
    # Each later spelling that was merged, with its place.
    repeats: tuple[str, ...]
    skipped: tuple[Skip, ...]
    # What was found, for the controls that change it. A file of cells has no separator.
    separator: Separator | None
    columns: tuple[str, ...]
    sheets: tuple[str, ...]

    @property
    def summary(self) -> str:
        different = len(self.pool.entries)
        summary = f"{different + len(self.repeats):,} read, {different:,} different"
        if self.repeats:
            summary += f", {counted(len(self.repeats), 'repeat')}: {listed(self.repeats)}"
        return summary

    @property
    def notes(self) -> tuple[str, ...]:
        """Everything that was merged, assumed or skipped."""
        merged = f"Merged {counted(len(self.repeats), 'repeat')}: {listed(self.repeats)}."
        return (*([merged] if self.repeats else []), *self.remarks, *map(str, self.skipped))

    @property
    def notes_checksum(self) -> str:
        """For a preview to say which notes it showed."""
        return str(zlib.crc32(ascii(self.notes).encode()))
