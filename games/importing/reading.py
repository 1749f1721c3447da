"""What the reader understood."""

import zlib
from dataclasses import dataclass, field

from games.importing.choices import Separator
from games.importing.wording import listed
from games.language import gettext as _
from games.language import ngettext
from games.rules.errors import RefusalError
from games.rules.wordlists import Pool


@dataclass(frozen=True, slots=True, order=True)
class Place:
    """Where something stood in the source."""

    sheet: str
    number: int
    unit: str = "line"

    def __str__(self) -> str:
        n = str(self.number)
        if self.sheet:
            return _("row %(n)s of “%(sheet)s”", n=n, sheet=self.sheet)
        if self.unit == "row":
            return _("row %(n)s", n=n)
        return _("item %(n)s", n=n) if self.unit == "item" else _("line %(n)s", n=n)


@dataclass(frozen=True, slots=True)
class Skip:
    place: Place
    excerpt: str
    reason: str

    def __str__(self) -> str:
        blanks = {"place": self.place, "text": self.excerpt, "reason": self.reason}
        return _("Skipped %(place)s, “%(text)s”: %(reason)s.", **blanks)


@dataclass(frozen=True)
class Layout:
    """The top of the source as a table, and each guess about it that `Choices` can overrule."""

    rows: tuple[tuple[str, ...], ...] = ()
    names: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    # Whether the first row is a header or a title. None where the format leaves no doubt.
    has_header: bool | None = None
    has_joined_lines: bool = False
    separator: Separator | None = None
    split_at: str = ""
    encoding: str = ""
    sheets: tuple[str, ...] = ()


class LayoutError(RefusalError):
    """Rows were found but make no list, which other choices may mend."""

    layout = Layout()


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
    # Those remarks that tell of a guess which may well be wrong, and changes what is printed.
    doubts: tuple[str, ...] = ()
    layout: Layout = field(default_factory=Layout)
    # Whether the list has no name of its own, and so took its file's.
    is_named_after_file: bool = False

    @property
    def summary(self) -> str:
        different, repeats = len(self.pool.entries), len(self.repeats)
        counts = {"read": different + repeats, "different": different}
        if not repeats:
            return _("%(read)s read, %(different)s different", **counts)
        return ngettext(
            "%(read)s read, %(different)s different, %(count)s repeat: %(which)s",
            "%(read)s read, %(different)s different, %(count)s repeats: %(which)s",
            repeats,
            which=listed(self.repeats),
            **counts,
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """Everything that was merged, assumed or skipped."""
        merged = ngettext(
            "Merged %(count)s repeat: %(which)s.",
            "Merged %(count)s repeats: %(which)s.",
            len(self.repeats),
            which=listed(self.repeats),
        )
        return (*([merged] if self.repeats else []), *self.remarks, *map(str, self.skipped))

    @property
    def notes_checksum(self) -> str:
        """For a preview to say which notes it showed."""
        return str(zlib.crc32(ascii(self.notes).encode()))
