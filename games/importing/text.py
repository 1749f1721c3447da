"""Plain text, pasted or from a file: work out how it is laid out, and read it that way."""

import re
from dataclasses import replace

from games.importing import runs
from games.importing.choices import Choices, Separator
from games.importing.collector import Collector, check_row_count, trim
from games.importing.column_names import Role, role_of
from games.importing.delimited import (
    find_delimiter,
    parse_rows,
    read_declared,
    read_delimited,
)
from games.importing.headers import spells_bingo, take_header
from games.importing.markdown import has_markdown_table, inside_fences, read_markdown_tables
from games.importing.outline import find_list, without_emphasis
from games.importing.pairs import PAIR_MARKS, common_mark, reads_as_glossary, split_pair
from games.importing.prose import is_introduction, word_count
from games.importing.reading import Place
from games.importing.rows import Line, NumberedLines, Row, as_line
from games.importing.tables import read_rows, read_table
from games.importing.wording import quoted

_LINE_END = re.compile(r"\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Spreadsheets can write a million rows of bare commas below the data.
_FILLED_LINE = re.compile(r"^(?!,,++$|;;++$)(?=[^\S\n]*+\S).+", re.MULTILINE)
_LABELLED = re.compile(r"(.{1,80}?)(?::\s|：|:\*\*\s)\s*(.+)")


def read_plain_text(text: str, choices: Choices, collector: Collector, *, is_csv: bool) -> None:
    lines = _numbered_lines(text)
    if choices.separator is not Separator.AS_TYPED:
        lines = inside_fences(lines, collector)
    collector.separator = choices.separator or Separator.LINES
    if not lines:
        return
    if choices.separator is Separator.AS_TYPED:
        for number, line in lines:
            collector.add(Place("", number), line)
    elif choices.separator is not Separator.LINES and read_declared(lines, choices, collector):
        return
    elif choices.separator in (None, Separator.BAR) and has_markdown_table(lines):
        read_markdown_tables(lines, choices, collector)
    elif not choices.separator and runs.are_numbered_across([line for _, line in lines]):
        _read_numbered_across(lines, collector)
    elif separator := find_delimiter(lines, choices):
        read_delimited(lines, separator, choices, collector)
    elif is_csv:
        _read_one_column(lines, choices, collector)
    else:
        _read_lines(lines, choices, collector)


def _numbered_lines(text: str) -> NumberedLines:
    text = _LINE_END.sub("\n", text)
    lines, number, position = [], 1, 0
    for count, match in enumerate(_FILLED_LINE.finditer(text), start=1):
        check_row_count(count)
        number += text.count("\n", position, match.start())
        position = match.start()
        if trim(match[0]):
            lines.append((number, match[0]))
    return lines


def _read_numbered_across(numbered: NumberedLines, collector: Collector) -> None:
    lines = [as_line(number, text) for number, text in numbered]
    for line in lines:
        if not line.text[0].isdigit():
            collector.skip(line.place, line.text, "it is outside the numbered list")
    _read_runs([line for line in lines if line.text[0].isdigit()], runs.NUMBERS, collector)


def _read_one_column(lines: NumberedLines, choices: Choices, collector: Collector) -> None:
    """A CSV file of one column still quotes a cell that has a comma or a line end in it."""
    rows = parse_rows(lines, "\0")
    if len(rows) > 1:
        lines = [(row.place.number, " ".join(row.cells)) for row in rows]
        if choices.header is None and role_of(lines[0][1]) is Role.ENTRY:
            choices = replace(choices, header=True)
    _read_lines(lines, choices, collector)


def _read_lines(numbered: NumberedLines, choices: Choices, collector: Collector) -> None:
    lines = [as_line(number, text) for number, text in numbered]
    rows = [Row(line.place, (line.text,)) for line in lines if line.text]
    if _is_card_in_spaces(rows) or (
        choices.separator is Separator.SPACE and choices.names_a_column
    ):
        collector.separator = Separator.SPACE
        read_table([replace(r, cells=tuple(str(r).split())) for r in rows], choices, collector)
        return
    if len(lines) == 1 and not choices.separator and _read_pairs_in_a_run(rows, choices, collector):
        return
    names, body = take_header(rows, choices, collector)
    kept = {row.place for row in body}
    if lines := find_list([line for line in lines if line.place in kept], collector):
        _read_list(names, lines, choices, collector)


def _read_list(
    names: tuple[str, ...], lines: list[Line], choices: Choices, collector: Collector
) -> None:
    """Read the lines that are left once headings and prose are out of the way."""
    chosen = choices.separator
    if chosen in runs.DIVIDERS and not choices.names_a_column:
        _read_runs(_under_labels(lines, collector) or lines, runs.DIVIDERS[chosen], collector)
    elif chosen in PAIR_MARKS:
        _read_pairs(lines, chosen, choices, collector)
    elif chosen or names or any(line.clue for line in lines):
        _read_one_a_line(names, lines, choices, collector)
    elif labelled := _under_labels(lines, collector):
        _read_runs(labelled, runs.divider_of_lines(labelled) or runs.COMMAS, collector)
    elif (mark := common_mark(lines)) and _is_glossary(lines, mark, choices):
        _read_pairs(lines, mark, choices, collector)
    elif divider := _find_divider(lines, choices):
        _read_runs(lines, divider, collector)
    else:
        _hint_at_other_readings(lines, mark, collector)
        _read_one_a_line(names, lines, choices, collector)


def _is_glossary(lines: list[Line], mark: Separator, choices: Choices) -> bool:
    if mark is Separator.COMMA and not any(", " in line.text for line in lines):
        return False
    return choices.names_a_column or reads_as_glossary(lines, mark)


def _find_divider(lines: list[Line], choices: Choices) -> runs.Divider | None:
    if choices.names_a_column:
        return None
    if len(lines) > 1 or lines[0].marker:
        return runs.divider_of_lines(lines)
    divider = runs.divider_of_one_line(lines[0].text)
    is_phrase = lines[0].category and word_count(lines[0].text) < 6
    return None if divider is runs.SPACES and is_phrase else divider


def _read_one_a_line(
    names: tuple[str, ...], lines: list[Line], choices: Choices, collector: Collector
) -> None:
    if choices.names_a_column:
        rows = [Row(line.place, (line.text,), line.category) for line in lines]
        read_rows(names, rows, choices, collector, as_typed=True)
        return
    all_bold = all(line.text.startswith("**") for line in lines)
    if sum(line.text.endswith((",", ";")) for line in lines if line.marker) * 2 > len(lines):
        collector.remark("The comma or semicolon after each item was dropped")
        lines = [replace(line, text=line.text.rstrip(",;")) for line in lines]
    for line in lines:
        text = _plain(line.text, line, collector) if line.marker or all_bold else line.text
        collector.add(line.place, text, line.clue, line.category)


def _plain(text: str, line: Line, collector: Collector) -> str:
    plain = without_emphasis(text)
    if plain != text:
        collector.remark("Markdown's marks for bold and italics were dropped", str(line.place))
    return plain


def _hint_at_other_readings(
    lines: list[Line], mark: Separator | None, collector: Collector
) -> None:
    if mark and mark is not Separator.COMMA:
        collector.remark(
            f"Each line was kept whole. If it holds a clue too, choose the separator “{mark.label}”"
        )
    with_commas = [line for line in lines if runs.COMMAS.occurs_in(line.text)]
    if len(with_commas) * 2 > len(lines) or any(line.text.count(",") > 3 for line in with_commas):
        collector.remark("Each line is one entry, and the commas in it were kept")


def _read_runs(lines: list[Line], divider: runs.Divider, collector: Collector) -> None:
    collector.separator = divider.separator
    collector.remark(f"Entries were split at the {divider.name}")
    for line in lines:
        bracketed = re.fullmatch(r"\[([^\[\]]++)\]", line.text)
        parts = divider.split(bracketed[1] if bracketed else line.text)
        if divider is runs.COMMAS and len(parts) > 2:
            parts[-1] = _without_sentence_ending(parts, line, collector)
        for part in parts:
            text = _plain(part, line, collector) if part.startswith("**") else part
            collector.add(line.place, text, category=line.category)


def _without_sentence_ending(parts: list[str], line: Line, collector: Collector) -> str:
    """The last of "red, white, and blue." is "blue"."""
    last = re.sub(r"^(and|or) (?=\w)", "", parts[-1])
    if not any(part.endswith((".", "。")) for part in parts[:-1]):
        last = re.sub(r"^([^.]{3,})[.。]$", r"\1", last)
    if last != parts[-1]:
        collector.remark("The end of a sentence was trimmed", f"{quoted(parts[-1])} ({line.place})")
    return last


def _under_labels(lines: list[Line], collector: Collector) -> list[Line]:
    """Lines such as "Food: pie, jam, tart", with their labels as categories. Else nothing."""
    found = [_LABELLED.match(line.text) for line in lines]
    labels = [without_emphasis(match[1] + "**").strip("*") if match else "" for match in found]
    if len(lines) > 30 or not all(labels) or len(set(labels)) < len(labels):
        return []
    rest = [match[2] for match in found if match]
    sizes = [max(len(d.split(text)) for d in (runs.COMMAS, runs.SEMICOLONS)) for text in rest]
    if min(sizes) < 2 or sum(sizes) < 2.5 * len(sizes):
        return []
    if any("," in label and not is_introduction(label) for label in labels):
        return []
    if sum(len(text.split()) for text in rest) > 3 * sum(sizes):
        return []
    for line, label in zip(lines, labels, strict=True):
        if is_introduction(label):
            collector.skip(line.place, label, "it is a sentence that introduces the list")
        else:
            collector.remark("Headings became categories", quoted(label))
    return [
        replace(line, text=text, marker="", category="" if is_introduction(label) else label)
        for line, label, text in zip(lines, labels, rest, strict=True)
    ]


def _read_pairs(
    lines: list[Line], separator: Separator, choices: Choices, collector: Collector
) -> None:
    collector.separator = separator
    rows = [Row(line.place, split_pair(line.text, separator), line.category) for line in lines]
    names, body = take_header([row for row in rows if row.filled], choices, collector)
    read_rows(names, body, choices, collector, as_typed=True)


def _read_pairs_in_a_run(rows: list[Row], choices: Choices, collector: Collector) -> bool:
    """Quizlet can put its cards on one line: "chat,cat;chien,dog". False if this is not that."""
    cards = runs.SEMICOLONS.split(str(rows[0]))
    for between in (r"\t", r"(?<=\D),(?=\S)"):
        pairs = [re.split(between, card) for card in cards]
        if len(pairs) > 1 and all(len(pair) == 2 and all(map(trim, pair)) for pair in pairs):
            collector.separator = Separator.SEMICOLON
            cells = [Row(rows[0].place, tuple(map(trim, pair))) for pair in pairs]
            read_rows((), cells, choices, collector, as_typed=True)
            return True
    return False


def _is_card_in_spaces(rows: list[Row]) -> bool:
    if len(rows) < 2 or not spells_bingo(rows[0].cells):
        return False
    return all(len(str(row).split()) == 5 for row in rows)
