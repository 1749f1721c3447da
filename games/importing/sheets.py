"""What the readers of XLSX and ODS share.

They stream the XML and keep only cells with something in them. Spreadsheet libraries lay a sheet
out in full, so that a tiny file with one far-off cell can take gigabytes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from games.importing.collector import check_cell_count, check_row_count, trim
from games.importing.columns import check_width
from games.importing.reading import Place
from games.importing.rows import Row
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CATEGORIES, MAX_UNPACKED_BYTES

# Several times what a full list with many columns needs, and about a second's work.
_MAX_ELEMENTS = 500_000

Attributes = Mapping[str, str]


@dataclass(eq=False)
class Sheet:
    name: str
    hidden: bool = False
    rows: list[Row] = field(default_factory=list)


class Book:
    """The sheets found so far, within limits on the work that the whole workbook may cause."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.sheets: list[Sheet] = []
        self._elements = self._rows = self._cells = self._characters = 0

    def add_sheet(self, name: str, *, hidden: bool = False) -> None:
        if len(self.sheets) == MAX_CATEGORIES:
            raise RefusalError(f"A workbook can have at most {MAX_CATEGORIES} sheets.")
        self.sheets.append(Sheet(name[:100], hidden))

    def add_row(self, number: int, cells: Mapping[int, str]) -> None:
        self._characters += sum(map(len, cells.values()))
        if self._characters > MAX_UNPACKED_BYTES:
            raise _too_much()
        filled = {index: text for index, cell in cells.items() if (text := trim(cell))}
        if not filled:
            return
        width = max(filled) + 1
        check_width(width)
        self._rows += 1
        self._cells += width
        check_row_count(self._rows)
        check_cell_count(self._cells)
        row = tuple(filled.get(index, "") for index in range(width))
        self.sheets[-1].rows.append(Row(Place("", number, "row"), row))

    def parse(
        self,
        member: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] = lambda tag: None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        """Stream one member to the handlers, which get tags without their prefixes."""

        def on_start(tag: str, attributes: Attributes) -> None:
            self._elements += 1
            if self._elements > _MAX_ELEMENTS:
                raise _too_much()
            start(tag.rpartition(":")[2], attributes)

        def on_doctype(*_: object) -> None:
            raise expat.ExpatError("a workbook declares no entities")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = on_start
        parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = text
        parser.StartDoctypeDeclHandler = on_doctype
        with self.archive.open(member) as file:
            # Large pieces, because expat starts a long tag again with each piece that it spans.
            while piece := file.read(2**20):
                parser.Parse(piece)
        parser.Parse(b"", True)


def _too_much() -> RefusalError:
    return RefusalError(
        f"This workbook holds more than a list could ({MAX_UNPACKED_BYTES // 2**20} MB of text, or "
        f"{_MAX_ELEMENTS:,} cells and other parts). Copy the list to a new one, or save it as CSV."
    )
