"""The sheets of an Excel workbook, with each cell as Excel shows it."""

import posixpath
import re
from zipfile import ZipFile

from games.importing.collector import Collector
from games.importing.columns import check_width
from games.importing.number_formats import BUILT_IN, is_date_format, show_number
from games.importing.sheets import Attributes, Book, Sheet

_ADDRESS = re.compile(r"[A-Z]{1,3}")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


def read_xlsx(archive: ZipFile, collector: Collector) -> list[Sheet]:
    book = Book(archive)
    members = set(archive.namelist())
    paths = {
        link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"])).lstrip("/")
        for tag, link in _elements(book, "xl/_rels/workbook.xml.rels")
        if tag == "Relationship"
    }
    outline = _elements(book, "xl/workbook.xml")
    cells = _Cells(book, collector)
    cells.from_1904 = any(each.get("date1904") in ("1", "true") for _, each in outline)
    if "xl/styles.xml" in members:
        cells.formats = _formats(_elements(book, "xl/styles.xml"))
    for member in members:
        if member.lower() == "xl/sharedstrings.xml":
            book.parse(member, cells.start, cells.end, cells.text)
    for tag, sheet in outline:
        if tag == "sheet":
            link = next((value for name, value in sheet.items() if name.endswith(":id")), "")
            book.add_sheet(sheet["name"], hidden=sheet.get("state", "visible") != "visible")
            cells.row_number = 0
            book.parse(paths.pop(link), cells.start, cells.end, cells.text)
    return book.sheets


def _elements(book: Book, member: str) -> list[tuple[str, Attributes]]:
    wanted = {"Relationship", "workbookPr", "sheet", "numFmt", "cellXfs", "xf", "cellStyles"}
    found: list[tuple[str, Attributes]] = []
    book.parse(member, lambda tag, each: found.append((tag, each)) if tag in wanted else None)
    return found


def _formats(styles: list[tuple[str, Attributes]]) -> list[str]:
    """The number format of each cell style."""
    codes, formats, in_cell_styles = dict(BUILT_IN), [], False
    for tag, attributes in styles:
        if tag == "numFmt":
            codes[int(attributes["numFmtId"])] = attributes["formatCode"][:100]
        elif tag == "xf" and in_cell_styles:
            formats.append(codes.get(int(attributes.get("numFmtId", 0)), ""))
        else:
            in_cell_styles = tag == "cellXfs"
    return formats


class _Cells:
    """Handles the shared strings, and then each sheet."""

    def __init__(self, book: Book, collector: Collector) -> None:
        self.book = book
        self.collector = collector
        self.strings: list[str] = []
        self.formats: list[str] = []
        self.from_1904 = False
        self.row_number = self.column = 0
        self.cells: dict[int, str] = {}
        self.cell: Attributes = {}
        self.pieces: list[str] = []
        self.in_value = self.in_phonetics = self.has_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self.cell, self.has_formula = attributes, False
            address = _ADDRESS.match(attributes.get("r", ""))
            self.column = _column_index(address[0]) if address else self.column + 1
        elif tag in ("v", "t"):
            self.in_value = not self.in_phonetics
        elif tag == "row":
            self.row_number = int(attributes.get("r", self.row_number + 1))
            self.cells, self.column = {}, -1
        elif tag == "f":
            self.has_formula = True
        elif tag == "rPh":
            self.in_phonetics = True

    def text(self, text: str) -> None:
        if self.in_value:
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        self.in_value = False
        if tag == "c":
            if shown := self._shown(self._take_text()):
                check_width(self.column + 1)
                self.cells[self.column] = shown
        elif tag == "si":
            self.strings.append(self._take_text())
        elif tag == "row":
            self.book.add_row(self.row_number, self.cells)
            self.cells = {}
        elif tag == "rPh":
            self.in_phonetics = False

    def _take_text(self) -> str:
        text, self.pieces = "".join(self.pieces), []
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text

    def _shown(self, value: str) -> str:
        kind = self.cell.get("t", "n")
        if kind == "e" or (self.has_formula and not value and kind == "n"):
            self._remark("Cells whose formula has no result were read as empty")
            return ""
        if not value:
            return ""
        if kind == "s":
            return self.strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if kind != "n":
            return value.removesuffix("T00:00:00") if kind == "d" else value
        style = int(self.cell.get("s", 0))
        code = self.formats[style] if 0 <= style < len(self.formats) else ""
        if is_date_format(code):
            self._remark(
                "These cells are dates or times. If they should not be, format them as text"
            )
        return show_number(float(value), code, from_1904=self.from_1904)

    def _remark(self, sentence: str) -> None:
        self.collector.remark(sentence, self.cell.get("r", f"row {self.row_number}")[:12])


def _column_index(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
