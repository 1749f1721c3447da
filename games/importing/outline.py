"""The shape of a pasted document: which lines are headings, which are prose, which the list."""

import re
from collections.abc import Sequence
from itertools import pairwise

from games.importing.collector import Collector
from games.importing.markers import drop_markers
from games.importing.prose import ends_sentence, find_prose, is_introduction, word_count
from games.importing.rows import Line, has_gap
from games.importing.wording import quoted
from games.rules.limits import MAX_NAME_LENGTH

_RULE = re.compile(r"([-*_=~—–─═] ?){3,200}|⸻")
_HASHES = re.compile(r"#{1,6}\s+(?!of\b)(?=\S)|#{2,6}(?=[^\W\d_])")
_FRAMED = re.compile(r"([-=]{2,9}) ?(\w.{0,100}?) ?\1")
_BOLD = re.compile(r"(?<![\w*])(\*\*\*?|__)(?=[^\s*_])(.{1,300}?)(?<=[^\s*_])\1(?![\w*])")
_SLANTED = re.compile(r"(?<![\w*])([*`])(?=[^\s*`])([^*`]{1,300})(?<=\S)\1(?![\w*])")
_NUMBERED_PART = re.compile(r"(week|unit|lesson|chapter|set|list|group|round) \d+", re.IGNORECASE)
_COLONS = (":", "：")


def find_list(lines: list[Line], collector: Collector) -> list[Line]:
    """The lines that hold entries, without their markers, each under its heading's category."""
    lines = _without_rules(lines, collector)
    drop_markers(lines, collector)
    lines = _with_clues_from_below(lines, collector)
    headings = _find_headings(lines)
    prose = find_prose(lines, set(headings))
    if len(lines) > 3 and not (headings or prose) and _stands_alone(lines):
        collector.remark(f"The first line, {quoted(lines[0].text)}, is an entry, not a title")
    kept, category, unused = [], "", None
    for index, line in enumerate(lines):
        if index in prose:
            collector.skip(line.place, line.text, prose[index])
        elif headings.get(index) == "":
            collector.skip(line.place, line.text, "it is a sentence that introduces the list")
        elif index in headings:
            _skip_heading(unused, collector)
            category, unused = headings[index], line
        else:
            if unused:
                collector.remark("Headings became categories", quoted(category))
            line.category, unused = category or line.category, None
            kept.append(line)
    _skip_heading(unused, collector)
    return kept


def is_bold(text: str) -> bool:
    match = _BOLD.match(text)
    return match is not None and text[match.end() :] in ("", *_COLONS)


def without_emphasis(text: str) -> str:
    return _SLANTED.sub(r"\2", _BOLD.sub(r"\2", text)) if len(text) < 2_000 else text


def looks_like_heading(text: str) -> bool:
    return bool(_HASHES.match(text)) or text.rstrip("*").endswith(_COLONS)


def _stands_alone(lines: Sequence[Line]) -> bool:
    gaps = [has_gap(*pair) for pair in pairwise(lines[:4])]
    return not lines[0].is_item and gaps == [True, False, False]


def _skip_heading(line: Line | None, collector: Collector) -> None:
    if line:
        collector.skip(line.place, line.text, "it is a heading with no entries under it")


def _without_rules(lines: list[Line], collector: Collector) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        if line.in_table or not _RULE.fullmatch(line.text):
            kept.append(line)
            continue
        collector.skip(line.place, line.text, "it is a rule")
        starts_block = len(kept) == 1 or (len(kept) > 1 and has_gap(kept[-2], kept[-1]))
        if starts_block and line.text[0] in "-=" and not has_gap(kept[-1], line):
            above = kept[-1]
            if above.text[0].isalpha() and not above.in_table:
                above.text = f"# {above.text}"
    return kept


def _with_clues_from_below(lines: list[Line], collector: Collector) -> list[Line]:
    """An item with exactly one line indented under it, throughout, has that line as its clue."""
    margin = min((line.indent for line in lines if line.marker), default=0)
    tops = [i for i, line in enumerate(lines) if line.marker and line.indent == margin]
    depths = [line.indent > margin + 1 for line in lines] + [False, False]
    if len(tops) < 2 or not all(depths[i + 1] and not depths[i + 2] for i in tops):
        return lines
    for index in tops:
        lines[index].text = without_emphasis(lines[index].text).rstrip(":")
        lines[index].clue = without_emphasis(lines[index + 1].text)
    collector.remark("The line under each entry is its clue")
    below = {index + 1 for index in tops}
    return [line for index, line in enumerate(lines) if index not in below]


def _find_headings(lines: Sequence[Line]) -> dict[int, str]:
    """The name that each heading gives. It is empty for a sentence that ends in a colon."""
    colons = sum(line.text.endswith(_COLONS) for line in lines)
    found = {
        index
        for index, line in enumerate(lines)
        if _is_heading(line, lines[index + 1 : index + 2], colons * 2 <= len(lines) + 1)
    }
    if not any(lines[index].marker or _name(lines[index]) for index in found):
        found |= _unmarked_headings(lines, found)
    return {index: _name(lines[index]) for index in found}


def _is_heading(line: Line, following: Sequence[Line], colons_count: bool) -> bool:
    if line.in_table or line.clue:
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


def _unmarked_headings(lines: Sequence[Line], taken: set[int]) -> set[int]:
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


def _name(line: Line) -> str:
    hashes, framed = _HASHES.match(line.text), _FRAMED.fullmatch(line.text)
    text = line.text[hashes.end() :].removesuffix(" #") if hashes else line.text
    name = without_emphasis(framed[2] if framed else text).rstrip(" :：")
    if len(name) > MAX_NAME_LENGTH or (not hashes and is_introduction(name)):
        return ""
    return re.sub(r"^\d{1,2}[.)]\s+", "", name)
