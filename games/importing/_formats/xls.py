"""The sheets of an Excel 97 to 2003 workbook."""

from collections import defaultdict
from io import StringIO
from typing import Any

from games.importing._formats.book import BUILT_IN_FORMATS, Book, unreadable
from games.importing._values import check_size
from games.language import gettext as _
from games.rules.errors import RefusalError


class _FollowedOnce(dict[int, int]):
    """A chain of sectors. xlrd would follow one that comes round until memory ran out."""

    def __getitem__(self, sector: int) -> int:
        return self.pop(sector)


def read_xls(data: bytes) -> Book:
    import xlrd  # type: ignore[import-untyped]

    book, log = Book(), StringIO()
    try:
        container = xlrd.compdoc.CompDoc(data, logfile=log)
        container.SSAT = _FollowedOnce(enumerate(container.SSAT))
        stream = container.get_named_stream("Workbook") or container.get_named_stream("Book")
        options = {"formatting_info": True, "on_demand": True, "ragged_rows": True}
        workbook = xlrd.book.open_workbook_xls(file_contents=stream[:], logfile=log, **options)
        book.from_1904 = bool(workbook.datemode)
        for index, name in enumerate(workbook.sheet_names()):
            workbook._position = workbook._sh_abs_posn[index]
            workbook.getbof(xlrd.biffh.XL_WORKSHEET)
            sheet = xlrd.sheet.Sheet(workbook, workbook._position, name, index)
            book.add_sheet(name, hidden=bool(sheet.visibility))
            _read_sheet(book, sheet)
    except RefusalError:
        raise
    except Exception:  # xlrd meets damage with errors of every kind.
        kind = _("This is an old Word file (.doc), or a damaged or password-protected Office file.")
        raise unreadable(kind) from None
    return book


def _read_sheet(book: Book, sheet: Any) -> None:
    """Takes each cell as xlrd parses it, so that the sheet is never laid out in full."""
    import xlrd

    rows: dict[int, dict[int, str]] = defaultdict(dict)

    def take(row: int, column: int, kind: int | None, value: Any, style: int) -> None:
        if kind == xlrd.XL_CELL_ERROR:
            book.failed.append(xlrd.cellname(row, column))
        elif kind == xlrd.XL_CELL_BOOLEAN:
            rows[row][column] = "TRUE" if value else "FALSE"
        elif kind is None:
            key = sheet.book.xf_list[style].format_key
            code = BUILT_IN_FORMATS.get(key) or sheet.book.format_map[key].format_str or ""
            rows[row][column] = book.show(value, code, xlrd.cellname(row, column))
        elif value:
            rows[row][column] = value
        check_size(rows=len(rows), columns=column + 1 if value else 0)

    sheet.put_cell = take
    sheet.read(sheet.book)
    for number in sorted(rows):
        book.add_row(number + 1, rows[number])
