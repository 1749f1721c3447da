"""Text, pasted or from a file: tell which format it is in, and give its rows."""

import re
from dataclasses import replace
from itertools import takewhile

from games.importing._formats import anki
from games.importing._formats.delimited import DELIMITERS, find_delimiter, parse_rows
from games.importing._formats.json_lists import read_json
from games.importing._formats.playlists import read_playlist
from games.importing._stages.headers import header_score
from games.importing._stages.names import EXPORT_HEADER, role_of
from games.importing._stages.outline import looks_like_heading, without_emphasis
from games.importing._stages.runs import NUMBERS, are_numbered_across, split_run
from games.importing._values import Note, Row, Source, Table, check_size, rows_of
from games.importing.choices import ENTRY, Choices, Separator
from games.importing.reading import Place
from games.importing.wording import trim
from games.language import gettext as _

_LINE_END = re.compile(r"\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Spreadsheets can write a million rows of bare commas below the data.
_FILLED_LINE = re.compile(r"^(?!,,++$|;;++$)(?=[^\S\n]*+\S).+", re.MULTILINE)
_FENCE = re.compile(r" {0,8}(```|~~~)[`~]*+ ?[\w+-]*+\s*")
_TABLE_RULE = re.compile(r"(?=.*\|)\|? ?:?-+:? ?(?>(\| ?:?-+:? ?){0,200})\|?")
_ITEM = re.compile(r"\s*([-*+•|]|\d{1,4}[.)] |(\S+ ){0,3}\S*\w\s*$)")
_SEPARATORS = {delimiter: separator for separator, delimiter in DELIMITERS.items()}


def open_text(text: str, suffix: str, choices: Choices) -> Source:
    text = text.lstrip("\ufeff")
    is_free = not (choices.separator or choices.split_at)
    if is_free and (source := read_json(text, insist=suffix == ".json" and "```" not in text)):
        return source
    lines = _lines(text)
    if choices.separator is Separator.AS_TYPED and not choices.split_at:
        return Source([Table(_trimmed(lines), "records", separator=choices.separator)])
    lines, skips = _around_fences(lines)
    if is_free and skips and (source := read_json("\n".join(line.text for line in lines))):
        return replace(source, notes=[*skips, *source.notes])
    playlist = read_playlist(lines, suffix) if is_free else None
    return playlist or Source([_table(lines, suffix, choices)], skips)


def _lines(text: str) -> list[Row]:
    text = _LINE_END.sub("\n", text)
    lines, number, position = [], 1, 0
    for count, match in enumerate(_FILLED_LINE.finditer(text), start=1):
        check_size(rows=count)
        number += text.count("\n", position, match.start())
        position = match.start()
        if trim(line := match[0]):
            margin = line[: min(80, len(line) - len(line.lstrip()))]
            lines.append(Row(Place("", number), (line,), indent=len(margin.expandtabs(4))))
    return lines


def _trimmed(lines: list[Row]) -> list[Row]:
    return [Row(line.place, (trim(line.text),), indent=line.indent) for line in lines]


def _around_fences(lines: list[Row]) -> tuple[list[Row], list[Note]]:
    """Code fences hold the list, or only a sample beside it: whichever side has more items."""
    sides: tuple[list[Row], list[Row]] = ([], [])
    fences: list[Note] = []
    for line in lines:
        if _FENCE.fullmatch(line.text):
            fences.append(line.skipped(_("it is a code fence")))
        else:
            sides[len(fences) % 2].append(line)
    outside, inside = sides
    # A fence that is never closed says nothing of where the list is.
    if not fences or len(fences) % 2:
        return [line for line in lines if not _FENCE.fullmatch(line.text)], fences
    fenced = sum(max(1, line.text.count(",")) for line in inside if re.search(r"\w", line.text))
    is_code = bool(inside) and inside[0].text.lstrip()[0] in "[{"
    items = sum(bool(_ITEM.match(line.text)) for line in outside)
    if items > 2 and items * (2 if is_code else 1) >= fenced:
        return outside, [*fences, *(line.skipped(_("it is a code sample")) for line in inside)]
    kept = {line for line in outside if len(fences) > 2 and looks_like_heading(trim(line.text))}
    skips = [row.skipped(_("it is outside the code fence")) for row in outside if row not in kept]
    return sorted([*inside, *kept], key=lambda line: line.place), [*fences, *skips]


def _table(lines: list[Row], suffix: str, choices: Choices) -> Table:
    plain = Table(_trimmed(lines), "lines", separator=Separator.LINES)
    if not lines or choices.split_at not in ("", *_SEPARATORS):
        return plain
    choices = replace(choices, separator=_SEPARATORS.get(choices.split_at, choices.separator))
    if choices.separator is not Separator.LINES and (declared := _declared(lines, choices)):
        return declared
    is_ruled = any(_TABLE_RULE.fullmatch(line.text) for line in plain.rows[1:])
    if is_ruled and choices.separator in (None, Separator.BAR):
        return replace(plain, rows=_with_markdown_tables(list(plain.rows)), separator=Separator.BAR)
    if not choices.separator and are_numbered_across(plain.rows):
        return _numbered_across(plain)
    is_anki = any(anki.CLOZE.search(e.text) or "[sound:" in e.text for e in lines[:20])
    if delimiter := find_delimiter(lines, choices) or "\t" * (is_anki and not choices.separator):
        return _delimited(lines, delimiter)
    # A CSV file of one column still quotes a cell that has a comma or a line end in it.
    if suffix in (".csv", ".tsv") and (rows := parse_rows(lines, "\0"))[1:]:
        first, *rest = (replace(row, cells=(" ".join(row.cells),)) for row in rows)
        # A spreadsheet that expected another delimiter saves each whole record as one cell.
        is_table = header_score(parse_rows([first], ","), choices)[1] and ", " not in first.text
        if is_table and not choices.separator:
            return _delimited([first, *rest], ",")
        is_header = role_of(first.text, exactly=True) == ENTRY
        return replace(plain, rows=[replace(first, is_header=is_header), *rest])
    return plain


def _numbered_across(table: Table) -> Table:
    numbered = [row for row in table.rows if row.text[0].isdigit()]
    rows = rows_of((row.place, [part]) for row in numbered for part in split_run(row.text, NUMBERS))
    reason = _("it is outside the numbered list")
    skips = [row.skipped(reason) for row in table.rows if not row.text[0].isdigit()]
    return table.noting(_("Entries were split at the numbers."), *skips, rows=rows, kind="records")


def _declared(lines: list[Row], choices: Choices) -> Table | None:
    """A text whose first lines say how to read it, as Anki's do and Excel's "sep=;"."""
    chosen = DELIMITERS.get(choices.separator or Separator.LINES)
    if (named := re.match(r'[" ]*sep=([\t;,|])', lines[0].text)) and lines[1:]:
        note = _("The first line names the separator.")
        return _delimited(lines[1:], chosen or named[1]).noting(note)
    if not (settings := anki.settings_of(lines)):
        return None
    body, delimiter = lines[len(settings) :], chosen or anki.delimiter_of(settings)
    # A spreadsheet may have saved the export again, with another delimiter.
    if not chosen and "columns" not in settings and not any(delimiter in b.text for b in body):
        delimiter = find_delimiter(body, choices) or delimiter
    names = anki.names_of(settings, delimiter)
    comments = list(takewhile(lambda line: re.match(r"# [\w ]+: ", line.text), body))
    skips = [line.skipped(_("it is above the table")) for line in comments]
    table = _delimited(body[len(comments) :], delimiter, names, settings.get("html", "").strip())
    note = _("The lines at the top that start with # are settings, as in an Anki export.")
    return table.noting(note, *skips, kind="records", names=names)


def _delimited(lines: list[Row], mark: str, names: tuple[str, ...] = (), html: str = "") -> Table:
    table = Table(parse_rows(lines, mark), separator=_SEPARATORS.get(mark, Separator.TAB))
    is_ours = EXPORT_HEADER in (names[:3], *(row.cells[:3] for row in table.rows[:1]))
    return table if is_ours else anki.without_markup(table, html)


def _with_markdown_tables(lines: list[Row]) -> list[Row]:
    check_size(cells=sum(line.text.count("|") for line in lines))
    rules = {index for index, line in enumerate(lines) if _TABLE_RULE.fullmatch(line.text)}
    rows = []
    for index, line in enumerate(lines):
        if "|" not in line.text:
            rows.append(line)
        elif index not in rules:
            cells = re.split(r"(?<!\\)\|", line.text.removeprefix("|").removesuffix("|"))
            plain = [without_emphasis(cell.replace("\\|", "|")) for cell in cells]
            rows += rows_of([(line.place, plain)], is_boxed=True, is_header=index + 1 in rules)
    return rows
