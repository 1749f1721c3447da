"""Text as rows of cells: CSV, TSV, and what Anki, Quizlet and spreadsheets export."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from games.importing.choices import Choices, Separator
from games.importing.collector import Collector, check_cell_count, trim
from games.importing.column_names import Role, role_of
from games.importing.headers import find_header, take_header
from games.importing.markers import BULLETS, MARKER_ALONE
from games.importing.reading import Place
from games.importing.rows import NumberedLines, Row
from games.importing.tables import read_rows

_DELIMITERS = {
    Separator.TAB: "\t",
    Separator.SEMICOLON: ";",
    Separator.COMMA: ",",
    Separator.BAR: "|",
}
NUMBER_WITH_COMMAS = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{2,3}){0,4},\d{3}(?![\d,])")
_DECIMAL = re.compile(r"\W{0,2}\d+,\d{1,2}( ?[^\d,]{1,3})?")
_MARKED = re.compile(rf"\s*(\d{{1,4}}[.)] |[-*+] |[{BULLETS}])")
_DIRECTIVE = re.compile(r"#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)")
_ANKI_NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_SAMPLE = 200


def read_declared(lines: NumberedLines, choices: Choices, collector: Collector) -> bool:
    """Read a text whose first lines say how, as Anki's do and Excel's "sep=;". False if not one."""
    first = lines[0][1].strip('" ')
    if re.fullmatch(r"sep=[\t;,|]", first[:5]) and len(lines) > 1:
        collector.remark(f"Line {lines[0][0]} names the separator")
        separator = choices.separator or _separator_of(first[4])
        read_delimited(lines[1:], separator, choices, collector)
        return True
    directives = list(takewhile(bool, (_DIRECTIVE.match(text) for _, text in lines)))
    settings = {match[1]: match[2] for match in directives if match}
    if not settings.keys() & {"separator", "html", "columns"}:
        return False
    named = settings.get("separator", "tab").strip().lower()
    delimiter = _ANKI_NAMES.get(named, named[:1] or "\t")
    if choices.separator:
        delimiter = _DELIMITERS.get(choices.separator, delimiter)
    collector.separator = _separator_of(delimiter)
    collector.remark("The lines at the top that start with # are settings, as in an Anki export")
    rows = parse_rows(lines[len(directives) :], delimiter)
    if settings.get("html", "").strip() == "true":
        collector.remark("HTML formatting was removed")
        rows = [replace(row, cells=tuple(map(_without_html, row.cells))) for row in rows]
        rows = [row for row in rows if row.filled]
    read_rows(_declared_names(settings, delimiter), rows, choices, collector, as_typed=True)
    return True


def find_delimiter(lines: NumberedLines, choices: Choices) -> Separator | None:
    """The separator with which the text is a table, if there is one."""
    sample = [(number, text) for number, text in lines[:_SAMPLE] if len(text) < 20_000]
    possible = [s for s in _DELIMITERS if choices.separator in (None, s)]
    tables = {s: rows for s in possible if len(rows := parse_rows(sample, _DELIMITERS[s])) > 1}
    headed = {
        separator: (sum(map(bool, map(role_of, rows[index].filled))), len(rows[index].filled))
        for separator, rows in tables.items()
        if (index := find_header(rows, choices)) is not None and len(rows[index].filled) > 1
        if separator is not Separator.COMMA or _is_plain_header(rows, index, sample)
    }
    if headed:
        return max(headed, key=headed.__getitem__)
    if Separator.TAB in tables and any(_has_inner_tab(text) for _, text in lines):
        return Separator.TAB
    insisted = choices.separator is not None or choices.names_a_column or choices.header
    for separator, rows in tables.items():
        if _is_padded_column(rows, sample, _DELIMITERS[separator]):
            return separator
        if _is_even(rows) and (insisted or _is_punctuated_as_table(sample, separator)):
            return separator
    return None


def read_delimited(
    lines: NumberedLines, separator: Separator, choices: Choices, collector: Collector
) -> None:
    collector.separator = separator
    delimiter = _DELIMITERS.get(separator, "\t")
    names, rows = take_header(parse_rows(lines, delimiter), choices, collector)
    if len(names) > 1 and role_of(names[-1]) is Role.CLUE and separator is not Separator.TAB:
        rows = [_with_last_cell_whole(row, len(names), delimiter, collector) for row in rows]
    read_rows(names, rows, choices, collector)


def parse_rows(lines: NumberedLines, delimiter: str) -> list[Row]:
    check_cell_count(sum(text.rstrip(delimiter).count(delimiter) for _, text in lines))
    rows = []
    for number, cells in _records(lines, delimiter):
        while cells and not trim(cells[-1]):
            cells.pop()
        if cells:
            rows.append(Row(Place("", number), tuple(map(trim, cells))))
    return rows


def _records(lines: NumberedLines, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """A line whose quotes are not those of CSV is split plainly, and swallows no other line."""
    index = 0
    while index < len(lines):
        number, text = lines[index]
        cells, taken = text.rstrip(delimiter).split(delimiter), 1
        if '"' in text and delimiter not in '" ':
            following = (f"{each.rstrip(' ')}\n" for _, each in lines[index : index + 20])
            reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error:
                cells = [_unquoted(cell) for cell in cells]
        yield number, cells
        index += taken


def _unquoted(cell: str) -> str:
    return re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell)


def _separator_of(delimiter: str) -> Separator:
    return next((s for s, known in _DELIMITERS.items() if known == delimiter), Separator.TAB)


def _declared_names(settings: dict[str, str], delimiter: str) -> list[str]:
    if "columns" in settings:
        return settings["columns"].split(delimiter)
    special = {
        int(value) - 1: key.removesuffix(" column").capitalize()
        for key, value in settings.items()
        if key.endswith(" column") and re.fullmatch(r"\s*[1-9]\d?\s*", value)
    }
    fields = iter(("Front", "Back"))
    width = max(len(special) + 2, max(special, default=0) + 1)
    return [special.get(index) or next(fields, "") for index in range(width)]


def _without_html(cell: str) -> str:
    spaced = re.sub(r"<(br|/?div|/?p|/?li)\b[^<>]*>", " ", cell)
    bare = re.sub(r"</?[a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]", "", spaced)
    # Python refuses to convert a character reference with thousands of digits.
    return " ".join(html.unescape(re.sub(r"&#\d{9,}", "", bare)).split())


def _is_plain_header(rows: list[Row], index: int, lines: NumberedLines) -> bool:
    """A list of phrases can start with "Word, Excel and the rest", which is no header."""
    below = rows[index + 1 :]
    all_known = all(map(role_of, rows[index].filled))
    tight = ", " not in dict(lines)[rows[index].place.number]
    return all_known or tight or sum(len(row.cells) > 1 for row in below) > len(below) * 0.7


def _has_inner_tab(text: str) -> bool:
    """Word puts a tab after each bullet or number, and that one separates nothing."""
    first, *rest = text.strip().split("\t", 2)
    return len(rest) > 1 or (bool(rest) and not MARKER_ALONE.fullmatch(first.strip()))


def _is_padded_column(rows: list[Row], lines: NumberedLines, delimiter: str) -> bool:
    """One column, saved from a sheet that once had more: "cat,," on each line."""
    padded = sum(text.endswith(delimiter) or text.startswith(delimiter) for _, text in lines)
    return delimiter != "\t" and padded == len(lines) and all(len(r.filled) == 1 for r in rows)


def _is_even(rows: list[Row]) -> bool:
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    wide = widths.total()
    # A title, or a grid's short last row, may be out of step.
    if wide < 2 or wide < min(len(rows) * 0.7, len(rows) - 1):
        return False
    return max(widths.values()) >= min(wide * 0.8, max(2, wide - 1))


def _is_punctuated_as_table(lines: NumberedLines, separator: Separator) -> bool:
    """Programs put no space after a comma, and people do."""
    texts = [text.strip() for _, text in lines if _DELIMITERS[separator] in text]
    if sum(bool(_MARKED.match(text)) for text in texts) * 2 > len(texts):
        return False
    if separator is Separator.SEMICOLON:
        return sum(bool(re.search(r"; .*[.!?]$", text[-200:])) for text in texts) * 2 <= len(texts)
    if separator is not Separator.COMMA:
        return True
    bare = [re.sub(r'"[^"]*"', '""', NUMBER_WITH_COMMAS.sub("", text)) for text in texts]
    tight = [
        text
        for text in bare
        if re.search(r',\S|", "', text) and ", " not in text.replace('", "', "")
        if not _DECIMAL.fullmatch(text)
    ]
    return len(tight) * 2 > len(texts)


def _with_last_cell_whole(row: Row, width: int, delimiter: str, collector: Collector) -> Row:
    if len(row.cells) <= width:
        return row
    collector.remark("Cells past the last column were kept as part of the clue", str(row.place))
    last = f"{delimiter} ".join(filter(None, row.cells[width - 1 :]))
    return replace(row, cells=(*row.cells[: width - 1], last))
