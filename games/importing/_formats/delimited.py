"""Text as rows of cells: CSV, TSV, and what Quizlet and spreadsheets export."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mode

from games.importing._stages.headers import header_score
from games.importing._stages.markers import BULLETS, MARKER_ALONE
from games.importing._stages.runs import NUMBER_WITH_COMMAS
from games.importing._values import Row, check_size, rows_of
from games.importing.choices import Choices, Separator
from games.importing.reading import Place

DELIMITERS = {
    Separator.TAB: "\t",
    Separator.SEMICOLON: ";",
    Separator.COMMA: ",",
    Separator.BAR: "|",
}
_DECIMAL = re.compile(r"\W{0,2}\d+,\d{1,2}( ?[^\d,]{1,3})?")
_GAP = re.compile(r"(?<![,;| ]) {3,}")
_MARKED = re.compile(rf"\s*(\d{{1,4}}[.)] |[-*+] |[{BULLETS}])")


def find_delimiter(lines: list[Row], choices: Choices) -> str:
    """The character with which the text is a table, if there is one."""
    sample = [line for line in lines[:200] if len(line.text) < 20_000]
    possible = [d for separator, d in DELIMITERS.items() if choices.separator in (None, separator)]
    tabbed = [line.text.strip() for line in lines if _has_inner_tab(line.text)]
    tables = {delimiter: parse_rows(sample, delimiter) for delimiter in possible}
    if len(sample) > 1 and (real := _beside_the_tabs(tabbed[:200])) in tables:
        return real
    scores = {d: _headed(rows, sample, d, choices) for d, rows in tables.items()}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    tab = "\t" if tabbed and len(tables.get("\t", ())) > 1 else ""
    # A tab in a line or two gives way to a delimiter that the others agree on.
    if tab and len(tabbed) * 4 > len(lines):
        return tab
    insisted = choices.separator is not None or choices.names_a_column or choices.header
    for delimiter, rows in tables.items():
        if len(rows) > 1 and _is_padded_column(rows, sample, delimiter):
            return delimiter
        if _is_even(rows) and (insisted or _is_punctuated_as_table(sample, delimiter)):
            return delimiter
    return tab


def parse_rows(lines: Sequence[Row], delimiter: str) -> list[Row]:
    check_size(cells=sum(line.text.rstrip(delimiter).count(delimiter) + 1 for line in lines))
    return rows_of(_records(lines, delimiter))


def _records(lines: Sequence[Row], delimiter: str) -> Iterator[tuple[Place, list[str]]]:
    """A line whose quotes are not those of CSV is split plainly, and swallows no other line."""
    texts = [line.text.rstrip(" ") for line in lines]
    if delimiter != "\t":
        texts = [text.replace(f"{delimiter}\t", delimiter) for text in texts]
    # A program puts no space after its delimiter, so one with a space is a person's punctuation.
    tight = re.compile(rf"{re.escape(delimiter)}(?! )")
    counts = [len(tight.findall(text)) for text in texts[:200] if delimiter in text]
    usual = max(mode(counts), counts[0]) if counts and delimiter in ",;" else 0
    index = 0
    while index < len(lines):
        text, taken = texts[index], 1
        cells = text.rstrip(delimiter).split(delimiter)
        if '"' in text and delimiter not in '" ':
            following = (f"{each}\n" for each in texts[index : index + 20])
            reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error:
                cells = [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in cells]
        elif delimiter == "\t" and len(spaced := _GAP.split(text.strip())) == 2 > len(cells):
            # Someone has typed spaces for the tab.
            cells = spaced
        elif usual and len(cells) > usual + 1 == len(whole := tight.split(text)):
            cells = whole
        while cells and not cells[-1].strip():
            cells.pop()
        # A tab after a term says that its definition is empty.
        is_undefined = len(cells) == 1 and text[-1:] == "\t" == delimiter
        yield lines[index].place, cells + [""] * is_undefined
        index += taken


def _beside_the_tabs(texts: list[str]) -> str:
    """The real delimiter, where tabs only pad it."""
    for delimiter in ";,|":
        padding = re.compile(rf"[{delimiter}][ \t]++|(?<![ \t])[ \t]++[{delimiter}]\s*+")
        if sum("\t" not in padding.sub("", text) for text in texts) > len(texts) * 0.7:
            return delimiter
    return ""


def _headed(rows: list[Row], lines: list[Row], delimiter: str, choices: Choices) -> int:
    """A list of phrases can start with "Word, Excel and the rest", which is no header."""
    index, score = header_score(rows, choices)
    if score < 2 or not rows[index].is_wide or _MARKED.match(rows[index].text):
        return 0
    spaced = any(", " in line.text for line in lines if line.place == rows[index].place)
    below = rows[index + 1 :]
    if not below:
        return 0 if spaced or index else score
    is_table = sum(row.is_wide for row in below) > len(below) * 0.7
    return score if is_table or score > 9 or not (delimiter == "," and spaced) else 0


def _has_inner_tab(text: str) -> bool:
    """Word puts a tab after each bullet or number, and that one separates nothing."""
    first, *rest = text.strip().split("\t", 2)
    return len(rest) > 1 or (bool(rest) and not MARKER_ALONE.fullmatch(first.strip()))


def _is_padded_column(rows: list[Row], lines: list[Row], delimiter: str) -> bool:
    """One column, saved from a sheet that once had more: "cat,," on each line."""
    padded = all(delimiter in (line.text[0], line.text[-1]) for line in lines)
    return delimiter != "\t" and padded and not any(row.is_wide for row in rows)


def _is_even(rows: list[Row]) -> bool:
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    wide = widths.total()
    # A bullet may go on with the definition above it.
    rows = [row for row in rows if len(row.cells) > 1 or not _MARKED.match(row.text)]
    # A title, or a grid's short last row, may be out of step.
    if wide < 2 or wide < min(len(rows) * 0.7, len(rows) - 1):
        return False
    return max(widths.values()) >= min(wide * 0.8, max(2, wide - 1))


def _is_punctuated_as_table(lines: list[Row], delimiter: str) -> bool:
    """Programs put no space after a comma, or pad to a column. People put one."""
    texts = [line.text.strip() for line in lines if delimiter in line.text]
    if sum(bool(_MARKED.match(text)) for text in texts) * 2 > len(texts):
        return False
    if delimiter == ";":
        return sum(bool(re.search(r"^[^;]*; .*[.!?]$", text)) for text in texts) * 2 <= len(texts)
    bare = [re.sub(r'"[^"]*"', '""', NUMBER_WITH_COMMAS.sub("", text)) for text in texts]
    tight = [t for t in bare if re.search(r'\D,\S|,[^\d\s]|,   |", "|^(?!.*, ).*,\S', t)]
    return delimiter != "," or sum(not _DECIMAL.fullmatch(t) for t in tight) * 2 > len(texts)
