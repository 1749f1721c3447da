"""The sheets of an OpenDocument spreadsheet, which stores each cell as it is shown."""

from zipfile import ZipFile

from games.importing.collector import trim
from games.importing.columns import check_width
from games.importing.decoding import unreadable
from games.importing.sheets import Attributes, Book, Sheet

_CELLS = ("table-cell", "covered-table-cell")
_VALUES = ("string-value", "value", "date-value", "boolean-value")


def read_ods(archive: ZipFile) -> list[Sheet]:
    content = _Content(Book(archive))
    content.book.parse("content.xml", content.start, content.end, content.text)
    if not content.is_spreadsheet:
        raise unreadable("a text document or a presentation")
    return content.book.sheets


class _Content:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.is_spreadsheet = False
        self.hidden_styles: set[str] = set()
        self.style = ""
        self.row_number = self.row_repeats = self.column = 0
        self.cells: dict[int, str] = {}
        self.cell: Attributes = {}
        self.pieces: list[str] = []
        self.in_paragraph = self.in_comment = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in _CELLS:
            self.cell, self.pieces = attributes, []
        elif tag == "p" and not self.in_comment:
            self.in_paragraph = True
        elif tag in ("s", "tab", "line-break"):
            self.text(" " * min(int(attributes.get("text:c", 1)), 20))
        elif tag == "table-row":
            self.cells, self.column = {}, 0
            self.row_repeats = int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "annotation":
            self.in_comment = True
        else:
            self._start_frame(tag, attributes)

    def _start_frame(self, tag: str, attributes: Attributes) -> None:
        if tag == "spreadsheet":
            self.is_spreadsheet = True
        elif tag == "style":
            self.style = attributes.get("style:name", "")
        elif tag == "table-properties" and attributes.get("table:display") == "false":
            self.hidden_styles.add(self.style)
        elif tag == "table":
            hidden = attributes.get("table:style-name") in self.hidden_styles
            self.book.add_sheet(attributes.get("table:name", ""), hidden=hidden)
            self.row_number = 0

    def text(self, text: str) -> None:
        if self.in_paragraph:
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        if tag == "p":
            self.text(" ")
            self.in_paragraph = False
        elif tag == "annotation":
            self.in_comment = False
        elif tag in _CELLS:
            self._end_cell()
        elif tag == "table-row":
            for repeat in range(self.row_repeats if self.cells else 0):
                self.book.add_row(self.row_number + repeat + 1, self.cells)
            self.row_number += self.row_repeats

    def _end_cell(self) -> None:
        repeats = max(1, int(self.cell.get("table:number-columns-repeated", 1)))
        stored = (self.cell.get(f"office:{name}", "") for name in _VALUES)
        if text := trim("".join(self.pieces)) or trim(next(filter(None, stored), "")):
            check_width(self.column + repeats)
            self.cells.update(dict.fromkeys(range(self.column, self.column + repeats), text))
        self.column += repeats
        self.cell, self.pieces = {}, []
