"""The sheets of an OpenDocument spreadsheet, which stores each cell as it is shown."""

from xml.etree.ElementTree import Element

from games.importing._formats.book import Book, unreadable
from games.importing._values import check_size
from games.importing.wording import trim
from games.language import gettext as _

_VALUES = ("string-value", "value", "date-value", "boolean-value")


def read_ods(book: Book) -> Book:
    hidden_styles, number, is_spreadsheet = set(), 0, False
    for each in book.elements("content.xml", "style", "table-row"):
        is_spreadsheet |= each.tag == "spreadsheet"
        if each.tag == "style" and any(part.get("display") == "false" for part in each):
            hidden_styles.add(each.get("name"))
        elif each.tag == "table":
            book.add_sheet(each.get("name", ""), hidden=each.get("style-name") in hidden_styles)
            number = 0
        elif each.tag == "table-row":
            cells, repeats = _cells(each), int(each.get("number-rows-repeated", 1))
            for repeat in range(repeats if cells else 0):
                book.add_row(number + repeat + 1, cells)
            number += repeats
    if not is_spreadsheet:
        raise unreadable(_("This is a text document or a presentation in OpenDocument form."))
    return book


def _cells(row: Element) -> dict[int, str]:
    cells: dict[int, str] = {}
    column = 0
    for cell in row:
        repeats = max(1, int(cell.get("number-columns-repeated", 1)))
        for blank in (each for each in cell.iter() if each.tag in ("s", "tab", "line-break")):
            blank.text = " " * min(int(blank.get("c", 1)), 20)
        # A comment's paragraphs are not the cell's own children.
        shown = " ".join("".join(paragraph.itertext()) for paragraph in cell.findall("p"))
        if text := trim(shown) or trim(next(filter(None, map(cell.get, _VALUES)), "")):
            check_size(columns=column + repeats)
            cells.update(dict.fromkeys(range(column, column + repeats), text))
        column += repeats
    return cells
