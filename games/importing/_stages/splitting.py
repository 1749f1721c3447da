"""Lines as cells: a run of entries, an entry and its clue, or one entry."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from games.importing._stages import pairs, runs
from games.importing._stages.columns import spells_bingo
from games.importing._stages.outline import without_emphasis
from games.importing._stages.prose import is_introduction, word_count
from games.importing._values import Doubt, Row, Table, about, check_size, cited
from games.importing.choices import Choices, Separator
from games.importing.wording import quoted
from games.language import gettext as _

_DIVIDERS = {
    Separator.TAB: runs.TABS,
    Separator.SEMICOLON: runs.SEMICOLONS,
    Separator.COMMA: runs.COMMAS,
    Separator.BAR: runs.BARS,
    Separator.SPACE: runs.SPACES,
}
_LABELLED = re.compile(r"(.{1,80}?)(?::\s|：|:\*\*\s)\s*(.+)")


def split_lines(table: Table, choices: Choices) -> list[Table]:
    if any(row.is_boxed for row in table.rows):
        return _drawn_tables(table)
    if not table.rows or any(row.is_wide for row in table.rows):
        return [table]
    if choices.split_at:
        return [_at_typed(table, choices.split_at)]
    return [_as_chosen(table, choices) if choices.separator else _as_found(table, choices)]


def _drawn_tables(table: Table) -> list[Table]:
    """Each table of a document, and the lines between if they are bulleted or are most of it."""
    is_aside = sum(row.is_item for row in table.rows) * 2 >= len(table.rows)
    blocks = [[table.rows[0]]]
    for before, row in pairwise(table.rows):
        is_apart = row.place.number - before.place.number > 2 and not before.is_header
        is_same = (row.is_boxed, row.category) == (before.is_boxed, before.category)
        if not is_same or row.is_header or (row.is_boxed and is_apart):
            blocks.append([])
        blocks[-1].append(row)
    tables, outside = [replace(table, rows=[])], _("it is outside the table")
    for rows in blocks:
        kept = [row for row in rows if row.is_item or not is_aside]
        aside = tuple(r.skipped(outside) for r in rows if is_aside and not r.is_item)
        part = replace(table, rows=kept, notes=aside, has_header=False)
        tables.append(part if rows[0].is_boxed else _one_a_line(part))
    return tables


def _as_chosen(table: Table, choices: Choices) -> Table:
    chosen = choices.separator
    table = replace(table, separator=chosen)
    if chosen is Separator.SPACE and (choices.names_a_column or _is_card(table.rows)):
        return pairs.in_cells(table, runs.SPACES)
    if chosen in _DIVIDERS and not choices.names_a_column:
        return _in_runs(_under_labels(table) or table, _DIVIDERS[chosen])
    return pairs.in_pairs(table, chosen) if chosen in pairs.PAIR_MARKS else _one_a_line(table)


def _as_found(table: Table, choices: Choices) -> Table:
    rows = table.rows
    if _is_card(rows):
        return pairs.in_cells(replace(table, separator=Separator.SPACE), runs.SPACES)
    if rows[0].is_header:
        return _one_a_line(table)
    if len(rows) == 1 and (cards := pairs.cards_in_a_run(table)):
        return cards
    if labelled := _under_labels(table):
        return _in_runs(labelled, runs.divider_of_lines(labelled.rows) or runs.COMMAS)
    mark = pairs.common_mark(rows)
    sign, is_sure = pairs.common_sign(rows)
    if is_sure and not (mark and re.search(pairs.PAIR_MARKS[mark], f"a {sign} b")):
        note = _("Each line was split at %(sign)s.", sign=quoted(sign))
        return pairs.in_cells(table.noting(note, split_at=sign), re.escape(sign), most=1)
    if mark and (choices.names_a_column or pairs.reads_as_glossary(rows, mark)):
        return pairs.in_pairs(table, mark)
    if not choices.names_a_column and (divider := _divider(rows)):
        doubt = Doubt(_("Entries were split at the spaces, so each word is one."))
        parts = _in_runs(table, divider, doubt if divider == runs.SPACES else "")
        # A glossary can run along a line: "été - summer; hiver - winter".
        mark = pairs.common_mark(parts.rows) if parts.rows else None
        is_glossary = mark and pairs.reads_as_glossary(parts.rows, mark)
        return pairs.in_pairs(parts, mark) if mark and is_glossary else parts
    return _one_a_line(table.noting(_other_reading(rows, mark, sign)))


def _at_typed(table: Table, sign: str) -> Table:
    """Columns where the lines agree on a few, and otherwise runs."""
    table, rows = replace(table, split_at=sign), table.rows
    counts = Counter(count for row in rows if (count := row.text.count(sign)))
    is_even = any(n < 9 and times * 3 >= counts.total() * 2 for n, times in counts.items())
    if is_even and counts.total() > 1 and sign != " ":
        return pairs.in_cells(table, re.escape(sign))
    return _in_runs(table, re.escape(sign))


def _is_card(rows: Sequence[Row]) -> bool:
    is_headed = len(rows) > 1 and spells_bingo(rows[0].cells)
    return is_headed and all(len(row.text.split()) == 5 for row in rows)


def _divider(rows: Sequence[Row]) -> str:
    if rows[1:] or rows[0].marker:
        return runs.divider_of_lines(rows)
    divider = runs.divider_of_one_line(rows[0].text)
    is_phrase = rows[0].category and word_count(rows[0].text) < 6
    return "" if divider == runs.SPACES and is_phrase else divider


def _other_reading(rows: Sequence[Row], mark: Separator | None, sign: str) -> str:
    if name := mark.label if mark and mark is not Separator.COMMA else sign:
        doubt = _(
            "Each line was kept whole. If it holds a clue too, choose the separator “%(name)s”."
        )
        return Doubt(doubt % {"name": name})
    texts = (runs.NUMBER_WITH_COMMAS.sub("", row.text) for row in rows)
    with_commas = [text for text in texts if re.search(runs.COMMAS, text)]
    if len(with_commas) * 2 > len(rows) or any(text.count(",") > 3 for text in with_commas):
        return Doubt(_("Each line is one entry, and the commas in it were kept."))
    return ""


def _one_a_line(table: Table) -> Table:
    rows = table.rows
    all_bold = all(row.text.startswith("**") for row in rows)
    texts = [without_emphasis(row.text) if row.marker or all_bold else row.text for row in rows]
    changed = [row.place for row, text in zip(rows, texts, strict=True) if text != row.text]
    notes = [about(_("Markdown's marks for bold and italics were dropped: %(which)s."), changed)]
    if sum(row.text.endswith((",", ";")) for row in rows if row.marker) * 2 > len(rows):
        notes.append(_("The comma or semicolon after each item was dropped."))
        texts = [text.rstrip(",;") for text in texts]
    both = zip(rows, texts, strict=True)
    return table.noting(*notes, rows=[replace(row, cells=(text,)) for row, text in both if text])


def _in_runs(table: Table, divider: str, doubt: str = "") -> Table:
    rows: list[Row] = []
    found, endings, count = [], [], 0
    for row in table.rows:
        bracketed = re.fullmatch(r"\[([^\[\]]++)\]", row.text)
        found.append(parts := runs.split_run(bracketed[1] if bracketed else row.text, divider))
        check_size(cells=(count := count + len(parts)))
    check_size(rows=count)
    for row, parts in zip(table.rows, found, strict=True):
        if divider == runs.COMMAS and parts[2:] and (last := _last_word(parts)) != parts[-1]:
            endings.append(cited(parts[-1], row.place))
            parts[-1] = last
        texts = [without_emphasis(part) if part.startswith("**") else part for part in parts]
        marker = "run" if len(texts) > 1 else ""
        rows += [Row(row.place, (text,), row.category, marker=marker) for text in texts]
    known = {pattern: separator for separator, pattern in _DIVIDERS.items()}
    separator = (known | {runs.WIDE_SPACES: Separator.SPACE}).get(divider, Separator.LINES)
    said = {
        runs.COMMAS: _("Entries were split at the commas."),
        runs.SEMICOLONS: _("Entries were split at the semicolons."),
        runs.TABS: _("Entries were split at the tabs."),
    }
    note = doubt or said.get(divider) or _("Each line was split into entries.")
    trimmed = about(_("The end of a sentence was trimmed: %(which)s."), endings)
    return table.noting(note, trimmed, rows=rows, separator=separator)


def _last_word(parts: list[str]) -> str:
    """The last of "red, white, and blue." is "blue"."""
    last = re.sub(r"^(and|or) (?=\w)", "", parts[-1])
    if any(part.endswith((".", "。")) for part in parts[:-1]):
        return last
    return re.sub(r"^([^.]{3,})[.。]$", r"\1", last)


def _under_labels(table: Table) -> Table | None:
    """Lines such as "Food: pie, jam, tart", with their labels as categories."""
    found = [match for row in table.rows[:30] if (match := _LABELLED.match(row.text))]
    labels = [without_emphasis(match[1] + "**").strip("*") for match in found]
    if not all(labels) or len(set(labels)) < len(table.rows):
        return None
    dividers = (runs.COMMAS, runs.SEMICOLONS)
    sizes = [max(len(runs.split_run(match[2], d)) for d in dividers) for match in found]
    is_terse = sum(len(match[2].split()) for match in found) <= 3 * sum(sizes)
    names = ["" if is_introduction(label) else label for label in labels]
    if min(sizes) < 2 or sum(sizes) < 2.5 * len(sizes) or not is_terse or "," in "".join(names):
        return None
    lines = list(zip(table.rows, found, names, strict=True))
    reason = _("it is a sentence that introduces the list")
    skips = [Row(row.place, (match[1],)).skipped(reason) for row, match, name in lines if not name]
    note = about(_("Headings became categories: %(which)s."), map(quoted, filter(None, names)))
    rows = [Row(row.place, (match[2],), name) for row, match, name in lines]
    return table.noting(*skips, note, rows=rows)
