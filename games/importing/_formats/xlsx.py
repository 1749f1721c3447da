"""The sheets of an Excel workbook, with each cell as Excel shows it."""

import posixpath
import re
from functools import reduce
from xml.etree.ElementTree import Element

from games.importing._formats.book import BUILT_IN_FORMATS, Book


def read_xlsx(book: Book) -> Book:
    paths = {
        link.attrib["Id"]: posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))
        for link in book.elements("xl/_rels/workbook.xml.rels")
        if link.tag == "Relationship"
    }
    formats = _formats(book) if "xl/styles.xml" in book.members else {}
    shared = [member for member in book.members if member.lower() == "xl/sharedstrings.xml"]
    strings = [_text(e) for member in shared for e in book.elements(member, "si") if e.tag == "si"]
    for each in book.elements("xl/workbook.xml"):
        book.from_1904 |= each.get("date1904") in ("1", "true")
        if each.tag == "sheet":
            book.add_sheet(each.attrib["name"], hidden=each.get("state", "visible") != "visible")
            _read_sheet(book, paths.pop(each.attrib["id"]).lstrip("/"), strings, formats)
    return book


def _formats(book: Book) -> dict[int, str]:
    """The number format of each cell style."""
    codes, styles = dict(BUILT_IN_FORMATS), []
    for each in book.elements("xl/styles.xml", "cellXfs", "dxf"):
        if each.tag == "numFmt":
            codes[int(each.attrib["numFmtId"])] = each.attrib["formatCode"]
        elif each.tag == "cellXfs":
            styles = [int(style.get("numFmtId", 0)) for style in each]
    return {index: codes.get(style, "") for index, style in enumerate(styles)}


def _read_sheet(book: Book, member: str, strings: list[str], formats: dict[int, str]) -> None:
    number = 0
    for row in (each for each in book.elements(member, "row") if each.tag == "row"):
        number, column, cells = int(row.get("r", number + 1)), 0, {}
        for cell in row.iter("c"):
            letters = cell.get("r", "").rstrip("0123456789")[:3]
            column = reduce(lambda n, letter: n * 26 + ord(letter) - 64, letters, 0) or column + 1
            cells[max(0, column - 1)] = _shown(book, cell, strings, formats)
        book.add_row(number, cells)


def _shown(book: Book, cell: Element, strings: list[str], formats: dict[int, str]) -> str:
    kind, value, address = cell.get("t", "n"), _text(cell), cell.get("r", "?")[:12]
    if kind == "e" or (kind == "n" and not value and cell.find("f") is not None):
        book.failed.append(address)
        return ""
    if value and kind == "s":
        return strings[int(value)]
    if value and kind == "b":
        return "TRUE" if value == "1" else "FALSE"
    if value and kind == "n":
        return book.show(float(value), formats.get(int(cell.get("s", 0)), ""), address)
    return value.removesuffix("T00:00:00") if kind == "d" else value


def _text(element: Element) -> str:
    """Without the phonetic guide that Japanese text carries."""
    guides = {part for guide in element.iter("rPh") for part in guide}
    text = "".join(e.text or "" for e in element.iter() if e.tag in ("v", "t") and e not in guides)
    return re.sub(r"_x([0-9A-Fa-f]{4})_", lambda match: chr(int(match[1], 16)), text)
