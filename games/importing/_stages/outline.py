"""The shape of a pasted document: which lines are headings, which are prose, which the list."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from games.importing._stages.markers import drop_markers
from games.importing._stages.names import role_of
from games.importing._stages.prose import ends_sentence, find_prose, is_introduction, word_count
from games.importing._values import Doubt, Note, Row, Table, about, has_gap
from games.importing.choices import CATEGORY, Choices
from games.importing.wording import quoted
from games.language import gettext as _
from games.rules.limits import MAX_NAME_LENGTH

_RULE = re.compile(r"([-*_=~—–─═] ?){3,200}|⸻")
_HASHES = re.compile(r"#{1,6}\s+(?!of\b)(?=\S)|#{2,6}(?=[^\W\d_])")
_FRAMED = re.compile(r"([-=]{2,9}) ?(\w.{0,100}?) ?\1")
_BOLD = re.compile(r"(?<![\w*])(\*\*\*?|__)(?=[^\s*_])(.{1,300}?)(?<=[^\s*_])\1(?![\w*])")
_SLANTED = re.compile(r"(?<![\w*])([*`])(?=[^\s*`])([^*`]{1,300})(?<=\S)\1(?![\w*])")
_NUMBERED_PART = re.compile(r"(week|unit|lesson|chapter|set|list|group|round) \d+", re.IGNORECASE)
_COLONS = (":", "：")


def outline(table: Table, choices: Choices) -> Table:
    """The rows that hold entries, without their markers, each under its heading's category."""
    # A table that names its categories is data, as our own export is, rather than a document.
    if any(role_of(name, exactly=True) == CATEGORY for name in table.names):
        return table
    table = _with_clues_from_below(drop_markers(_without_rules(table)))
    table = table if choices.separator else _with_clues_in_blocks(table)
    rows = table.rows
    headings = _find_headings(rows)
    prose = find_prose(rows, set(headings))
    notes: list[Note] = []
    # The switch on the first row also governs a title, or a sentence, that stands there.
    is_first_kept = choices.header is False or (choices.header and table.kind == "lines")
    if is_first_kept and not any(row.is_header for row in rows):
        prose.pop(0, None)
    elif 0 in prose and not table.names and not ends_sentence(rows[0].text):
        notes.append(title_doubt(rows[0]))
    kept, heading, used = [], None, {}
    for index, row in enumerate(rows):
        if index in prose or headings.get(index) == "":
            reason = prose.get(index, _("it is a sentence that introduces the list"))
            notes.append(row.skipped(reason))
        elif index in headings:
            heading = index
        elif heading is None:
            kept.append(row)
        else:
            used[heading] = quoted(headings[heading])
            kept.append(replace(row, category=headings[heading]))
    bare = [rows[index] for index, name in headings.items() if name and index not in used]
    notes += [row.skipped(_("it is a heading with no entries under it")) for row in bare]
    notes.append(about(_("Headings became categories: %(which)s."), used.values()))
    return table.noting(*notes, rows=kept, has_header=table.has_header or 0 in prose)


def title_doubt(row: Row) -> Doubt:
    return Doubt(_("%(row)s was taken for a title, and is not on the cards.", row=quoted(row.text)))


def is_bold(text: str) -> bool:
    match = _BOLD.match(text)
    return match is not None and text[match.end() :] in ("", *_COLONS)


def without_emphasis(text: str) -> str:
    return _SLANTED.sub(r"\2", _BOLD.sub(r"\2", text)) if len(text) < 2_000 else text


def looks_like_heading(text: str) -> bool:
    return bool(_HASHES.match(text)) or text.rstrip("*").endswith(_COLONS)


def _without_rules(table: Table) -> Table:
    """A line that a rule underlines is a heading."""
    kept: list[Row] = []
    skips = []
    for row in table.rows:
        if row.is_wide or not _RULE.fullmatch(row.text):
            kept.append(row)
            continue
        skips.append(row.skipped(_("it is a rule")))
        starts_block = len(kept) == 1 or (len(kept) > 1 and has_gap(kept[-2], kept[-1]))
        underlines = starts_block and row.text[0] in "-=" and not has_gap(kept[-1], row)
        if underlines and kept[-1].text[0].isalpha() and not kept[-1].is_wide:
            kept[-1] = replace(kept[-1], cells=(f"# {kept[-1].text}",))
    return table.noting(*skips, rows=kept)


def _with_clues_from_below(table: Table) -> Table:
    """An item with exactly one line indented under it, throughout, has that line as its clue."""
    rows = list(table.rows)
    margin = min((row.indent for row in rows if row.marker), default=0)
    tops = [i for i, row in enumerate(rows) if row.marker and row.indent == margin]
    depths = [row.indent > margin + 1 for row in rows] + [False, False]
    if len(tops) < 2 or not all(depths[i + 1] and not depths[i + 2] for i in tops):
        return table
    for index in reversed(tops):
        text, clue = without_emphasis(rows[index].text), without_emphasis(rows.pop(index + 1).text)
        rows[index] = replace(rows[index], cells=(text.rstrip(":"), clue))
    return table.noting(_("The line under each entry is its clue."), rows=rows)


def _with_clues_in_blocks(table: Table) -> Table:
    """A short line, a longer one and a blank, throughout, are an entry and its clue."""
    rows = table.rows
    gaps = [has_gap(*pair) for pair in pairwise(rows)]
    if len(rows) < 6 or gaps != [False, True] * (len(rows) // 2 - 1) + [False]:
        return table
    pairs = list(zip(rows[::2], rows[1::2], strict=True))
    for top, under in pairs:
        is_term = not (top.is_wide or re.search(r"[#:：=]| [-–—] ", top.text))
        is_longer = word_count(top.text) < min(5, word_count(under.text))
        is_run = under.text.count(",") * 3 > word_count(under.text)
        if not (is_term and is_longer) or under.is_item or is_run:
            return table
    joined = [replace(top, cells=(without_emphasis(top.text), under.text)) for top, under in pairs]
    return table.noting(Doubt(_("The line under each entry is its clue.")), rows=joined)


def _find_headings(lines: Sequence[Row]) -> dict[int, str]:
    """The name that each heading gives. It is empty for a sentence that ends in a colon."""
    colons = sum(line.filled[0].endswith(_COLONS) for line in lines)
    found = {
        index
        for index, line in enumerate(lines)
        if _is_heading(line, lines[index + 1 : index + 2], colons * 2 <= len(lines) + 1)
    }
    if not any(lines[index].marker or _name(lines[index]) for index in found):
        found |= _unmarked_headings(lines, found)
    return {index: _name(lines[index]) for index in found}


def _is_heading(line: Row, following: Sequence[Row], colons_count: bool) -> bool:
    if line.is_wide:
        return False
    if not line.marker and (_HASHES.match(line.text) or _FRAMED.fullmatch(line.text)):
        return True
    if not following or not any(character.isalnum() for character in line.text[:20]):
        return False
    after = following[0]
    colon = colons_count and line.text.rstrip("*_").endswith(_COLONS)
    if not line.marker:
        return colon or (is_bold(line.text) and (after.is_item or not is_bold(after.text)))
    if after.marker and after.indent > line.indent + 1:
        return True
    return after.marker != line.marker and (colon or (is_bold(line.text) and after.is_item))


def _unmarked_headings(lines: Sequence[Row], taken: set[int]) -> set[int]:
    """Headings that lost their style when pasted, where at least two stand out in the same way."""
    short = [
        index
        for index, line in enumerate(lines[:-1])
        if index not in taken and not line.is_item
        if word_count(line.text) <= 5 and not ends_sentence(line.text)
    ]
    starts = {0} | {i for i, pair in enumerate(pairwise(lines), 1) if has_gap(*pair)}
    below = {i: lines[i + 1 : i + (2 if i in starts else 3)] for i in short}
    above_items = {i for i in short if all(line.marker for line in below[i])}
    above_indents = {i for i in short if min(x.indent for x in below[i]) > lines[i].indent + 1}
    labels = {
        i
        for i in starts.intersection(short)
        if _is_label(lines[i].text) and not _is_label(lines[i + 1].text) and i + 1 not in starts
    }
    for found in (above_items, above_indents, labels if labels == starts else set()):
        if len(found) > 1:
            return found
    return set()


def _is_label(text: str) -> bool:
    return text.isupper() or bool(_NUMBERED_PART.fullmatch(text))


def _name(line: Row) -> str:
    hashes, framed = _HASHES.match(line.text), _FRAMED.fullmatch(line.text)
    text = line.text[hashes.end() :].removesuffix(" #") if hashes else line.text
    name = without_emphasis(framed[2] if framed else text).rstrip(" :：")
    if len(name) > MAX_NAME_LENGTH or (not hashes and is_introduction(name)):
        return ""
    return re.sub(r"^\d{1,2}[.)]\s+", "", name)
