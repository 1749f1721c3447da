"""The parts of Markdown that span lines: code fences and tables."""

import re
from dataclasses import replace
from itertools import groupby

from games.importing.choices import Choices, Separator
from games.importing.collector import Collector, check_cell_count, trim
from games.importing.outline import find_list, looks_like_heading, without_emphasis
from games.importing.reading import Place
from games.importing.rows import Line, NumberedLines, Row, as_line
from games.importing.tables import read_table

_FENCE = re.compile(r" {0,8}(```|~~~)[`~]*+ ?[\w+-]*+\s*")
_TABLE_RULE = re.compile(r"(?=.*\|)\|? ?:?-+:? ?(?>(\| ?:?-+:? ?)*)\|?")


def inside_fences(lines: NumberedLines, collector: Collector) -> NumberedLines:
    """Where a list is in code fences, the headings are all that counts outside them."""
    fences = {number for number, text in lines if _FENCE.fullmatch(text)}
    # A fence that is never closed says nothing of where the list is.
    paired = bool(fences) and len(fences) % 2 == 0
    kept, inside = [], not paired
    for number, text in lines:
        if number in fences:
            inside = not (paired and inside)
            collector.skip(Place("", number), text, "it is a code fence")
        elif inside or (looks_like_heading(trim(text)) and len(fences) > 2):
            kept.append((number, text))
        else:
            collector.skip(Place("", number), text, "it is outside the code fence")
    return kept


def has_markdown_table(lines: NumberedLines) -> bool:
    return any(_TABLE_RULE.fullmatch(text.strip()) for _, text in lines[1:] if len(text) < 2_000)


def read_markdown_tables(numbered: NumberedLines, choices: Choices, collector: Collector) -> None:
    collector.separator = Separator.BAR
    lines = [as_line(number, text) for number, text in numbered]
    for line in lines:
        line.in_table = "|" in line.text
    blocks = groupby(find_list(lines, collector), lambda line: (line.in_table, line.category))
    for (in_table, _), block in blocks:
        if in_table:
            _read_markdown_table(list(block), choices, collector)
            continue
        for line in block:
            if line.marker:
                collector.add(line.place, without_emphasis(line.text), category=line.category)
            else:
                collector.skip(line.place, line.text, "it is outside the table")


def _read_markdown_table(lines: list[Line], choices: Choices, collector: Collector) -> None:
    check_cell_count(sum(line.text.count("|") for line in lines))
    rows = []
    for line in lines:
        cells = re.split(r"(?<!\\)\|", line.text.removeprefix("|").removesuffix("|"))
        plain = tuple(trim(without_emphasis(cell.replace("\\|", "|"))) for cell in cells)
        if any(plain) and not _TABLE_RULE.fullmatch(line.text[:2_000]):
            rows.append(Row(line.place, plain, line.category))
    has_header = bool(rows) and rows[0].place == lines[0].place
    if choices.header is None and has_header:
        choices = replace(choices, header=True)
    if rows:
        read_table(rows, choices, collector)
