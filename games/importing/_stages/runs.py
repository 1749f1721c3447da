"""Entries that run along a line, with commas or the like between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean

from games.importing._stages.markers import BULLETS
from games.importing._stages.pictures import EMOJI
from games.importing._stages.prose import ends_sentence, word_count
from games.importing._values import MAX_CELLS, Row
from games.importing.wording import trim

NUMBER_WITH_COMMAS = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{2,3}){0,4},\d{3}(?![\d,])")
_QUOTED = r'"((?>(?:[^"]|""){0,400}))"|“([^“”]{0,400}+)”|\'([^\']{0,400}+)\''
_BRACKETED = r"\([^()]{0,200}+\)|（[^（）]{0,200}+）"
_SUM = re.compile(r"\d\s+[-+−×x*÷/=<>]\s+\d")

# Each divider is a pattern.
TABS, SEMICOLONS, COMMAS, BARS, SPACES = r"\t", r"[;；؛]", r"[,，、､،፣၊]", r"[|｜]", r"\s"
DOTS = rf"[{BULLETS}]| · "
NUMBERS = r"(?:^|[,;]?\s)\d{1,3}[.)]\s"
SLASHES, DASHES, WIDE_SPACES = r" / |／", r" [-–—] ", r"\s\s|\u3000"
_BEFORE_EMOJI = rf"\s(?={EMOJI.pattern})"


def split_run(text: str, divider: str) -> list[str]:
    """The parts that are not empty. Quotes and brackets keep a part together."""
    return list(islice(filter(None, map(trim, _parts(text, divider))), MAX_CELLS + 1))


def _parts(text: str, divider: str) -> Iterator[str]:
    # Among "1,000, 2,000" or "1,5; 2,5", a comma between digits is part of a number.
    whole = rf"{_BRACKETED}|(?<=\d),(?=\d)" if ", " in text else _BRACKETED
    cut = rf"(?>(?:(?:{divider})\s*+){{1,500}})|^"
    start = 0
    for found in re.finditer(
        rf"({whole})|(?:{cut})(?:(?:{_QUOTED})(?= {{0,9}}(?:{divider}|$)))?", text
    ):
        if not found[1]:
            yield text[start : found.start()]
            yield found[4] or found[3] or (found[2] or "").replace('""', '"')
            start = found.end()
    yield text[start:]


def are_numbered_across(lines: Sequence[Row]) -> bool:
    """Whether a numbered list runs along one line, or is set in columns."""
    if len(lines) == 1:
        return bool(re.match(r"1[.)] .{1,200} 2[.)] ", lines[0].text))
    across = r"\d{1,3}[.)]\s[^\t]{1,200}(\t[\t ]*+|  )\d{1,3}[.)]\s"
    return sum(bool(re.match(across, line.text)) for line in lines) >= max(2, len(lines) * 0.7)


def divider_of_one_line(text: str) -> str:
    text = text[:10_000]
    for divider in (TABS, DOTS, SEMICOLONS, BARS):
        is_common = len(split_run(text, divider)) * 4 > len(split_run(text, COMMAS))
        if re.search(divider, text) and is_common:
            return divider
    if re.search(COMMAS, NUMBER_WITH_COMMAS.sub("", text)) or text.count(",") > 1 > text.count(" "):
        return COMMAS
    if _SUM.search(text) or not re.search(SPACES, text):
        return ""
    if EMOJI.match(text):
        return _BEFORE_EMOJI if re.search(_BEFORE_EMOJI, text) else ""
    return next((d for d in (SLASHES, DASHES, WIDE_SPACES) if split_run(text, d)[2:]), SPACES)


def divider_of_lines(lines: Sequence[Row]) -> str:
    """What runs of entries are divided by, or nothing where each line is one phrase."""
    sample = lines[:200]
    if sum(bool(line.marker) for line in sample) * 2 > len(sample):
        return ""
    texts = [NUMBER_WITH_COMMAS.sub("0", line.text[:2_000]) for line in sample]
    one_a_heading = len({line.category for line in sample}) == len(sample)
    dividers = (SEMICOLONS, BARS, DOTS, COMMAS, WIDE_SPACES)
    return next((divider for divider in dividers if _runs_on(texts, divider, one_a_heading)), "")


def _runs_on(texts: list[str], divider: str, one_a_heading: bool) -> bool:
    divided = [text for text in texts if re.search(divider, text)]
    if len(divided) * 2 < len(texts):
        return False
    if sum(bool(re.match(divider, text[-1])) for text in texts) >= max(1, len(texts) * 0.8 - 1):
        return True
    parts = [split_run(text, divider) for text in divided]
    each = fmean(map(len, parts))
    if each >= 5 or (one_a_heading and each >= 2):
        return True
    if all(re.search(r"[^\d\s][,;|]\S", t) and not re.search(r"[,;|] ", t) for t in divided):
        return True
    nearly_all = len(divided) >= min(len(texts) * 0.9, max(2, len(texts) - 1))
    is_terse = sum(map(word_count, divided)) <= 3 * sum(map(len, parts))
    is_sentences = sum(map(ends_sentence, divided)) > max(1, len(divided) / 2)
    return each >= 2.6 and nearly_all and is_terse and not is_sentences
