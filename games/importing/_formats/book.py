"""What the readers of workbooks and documents share: streaming, and limits on their work.

Spreadsheet libraries lay a sheet out in full, so a tiny file with a far-off cell takes gigabytes.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.importing._values import Row, check_size
from games.importing.reading import Place
from games.importing.wording import tidy, trim
from games.language import gettext as _
from games.language import ngettext
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CATEGORIES, MAX_UNPACKED_BYTES

# Several times what a full list with many columns needs, and about a second's work.
_MAX_ELEMENTS = 500_000
_MAX_IN_ONE_ROW = 50_000
# Excel's own formats. 14 is the short date of whoever opens the file, so is made unambiguous.
BUILT_IN_FORMATS = {
    **dict(enumerate(["0", "0.00", "#,##0", "#,##0.00"], 1)),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "yyyy-mm-dd", "d-mmm-yy"], 9)),
    **dict(enumerate(["d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss"], 16)),
    **{22: "yyyy-mm-dd h:mm", 37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00"},
    **{45: "mm:ss", 46: "[h]:mm:ss"},
    **dict.fromkeys([*range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd"),
}


def unreadable(kind: str) -> RefusalError:
    advice = _(
        "Copy its words and paste them, or use plain text (.txt), CSV, TSV, Excel (.xlsx, .xls), "
        "OpenDocument (.ods), Word (.docx), a playlist (.m3u) or JSON."
    )
    return RefusalError(f"{kind} {advice}")


class Book:
    """The sheets that a parser has found so far in one file."""

    def __init__(self, archive: ZipFile | None = None) -> None:
        self.sheets: dict[str, list[Row]] = {}
        self.hidden: set[str] = set()
        self.from_1904 = False
        # The addresses of cells that hold a date, and of formulas with no result.
        self.dates: list[str] = []
        self.failed: list[str] = []
        self._archive = archive
        self._sheet: list[Row] = []
        self._elements = self._rows = self._cells = self._characters = 0
        members = archive.infolist() if archive else []
        self.members = {member.filename for member in members}
        # zipfile never gives more of a deflated member than its stated size.
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise _too_much()
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise BadZipFile

    def add_sheet(self, name: str, *, hidden: bool) -> None:
        if len(self.sheets) == MAX_CATEGORIES:
            refusal = ngettext(
                "A workbook can have at most %(count)s sheet.",
                "A workbook can have at most %(count)s sheets.",
                MAX_CATEGORIES,
            )
            raise RefusalError(refusal)
        self._sheet = self.sheets.setdefault(name := tidy(name[:100]), [])
        self.hidden |= {name} if hidden else set()

    def add_row(self, number: int, cells: Mapping[int, str]) -> None:
        self._characters += sum(map(len, cells.values()))
        if self._characters > MAX_UNPACKED_BYTES:
            raise _too_much()
        if filled := {index: text for index, cell in cells.items() if (text := trim(cell))}:
            width = max(filled) + 1
            self._rows, self._cells = self._rows + 1, self._cells + width
            check_size(rows=self._rows, cells=self._cells, columns=width)
            row = tuple(filled.get(index, "") for index in range(width))
            self._sheet.append(Row(Place("", number, "row"), row))

    def show(self, value: float, code: str, address: str) -> str:
        """Excel stores 50% as 0.5 and 3:15 as 0.135, with a format. This is what it shows."""
        from xlfmt import format_value  # type: ignore[import-untyped]

        if code.lower() in ("", "general", "@") or not abs(value) < 1e15:
            return f"{value:.15g}"
        if re.search("[ymdhs]", re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_*].', "", code.lower())):
            self.dates.append(address)
        try:
            return " ".join(format_value(value, code[:100], self.from_1904).split())
        except (ArithmeticError, LookupError, ValueError):
            return f"{value:.15g}"

    def elements(self, member: str, *whole: str) -> Iterator[Element]:
        """Stream a member, without prefixes. Only the tags in `whole` come with their contents."""
        ready: list[Element] = []
        builder, depth, first = TreeBuilder(), 0, 0

        def start(tag: str, given: dict[str, str]) -> None:
            nonlocal builder, depth, first
            tag, attributes = tag.rpartition(":")[2], {k.split(":")[-1]: given[k] for k in given}
            self._elements += 1
            in_row = self._elements - first if depth else 0
            if self._elements > _MAX_ELEMENTS or in_row > _MAX_IN_ONE_ROW:
                raise _too_much()
            if not depth and tag not in whole:
                ready.append(Element(tag, attributes))
                return
            if not depth:
                builder, first = TreeBuilder(), self._elements
            depth += 1
            builder.start(tag, attributes)

        def end(tag: str) -> None:
            nonlocal depth
            if depth:
                depth, element = depth - 1, builder.end(tag.rpartition(":")[2])
                ready.extend([] if depth else [element])

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = lambda text: builder.data(text) if depth else None
        parser.StartDoctypeDeclHandler = _refuse_entities
        assert self._archive
        with self._archive.open(member) as file:
            # Large pieces, because expat starts a long tag again with each piece that it spans.
            for piece in chain(iter(lambda: file.read(2**19), b""), [b""]):
                parser.Parse(piece, not piece)
                yield from ready
                ready.clear()


def _refuse_entities(*doctype: object) -> None:
    raise expat.ExpatError


def _too_much() -> RefusalError:
    refusal = _(
        "This file holds more than a list could (unpacked size: %(size)s MB; cells and other "
        "parts: %(parts)s). Copy the list to a new one, or save it as CSV.",
        size=MAX_UNPACKED_BYTES // 2**20,
        parts=_MAX_ELEMENTS,
    )
    return RefusalError(refusal)
