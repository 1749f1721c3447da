"""Lines that hold an entry and its clue, such as "été - summer"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from games.importing._stages import runs
from games.importing._stages.outline import is_bold, without_emphasis
from games.importing._stages.prose import word_count
from games.importing._values import Row, Table, check_size
from games.importing.choices import Separator
from games.importing.wording import trim

PAIR_MARKS = {
    Separator.DASH: r"\s(?:[-–—]|--|->|→)\s|(?<=[^\W\d]|\*)—(?=\w)",
    Separator.COLON: r"(?<!:):\s|(?<=:\*\*)\s|：",
    Separator.EQUALS: r"\s=\s|(?<=\w)=(?=\w)|＝",
    # Quizlet's comma, against which it does not quote a definition.
    Separator.COMMA: r"(?<=[^\d\s]),(?=\S)",
}
_SIGNS = re.compile(
    r"(?<=\S) ?(<\w{1,9}>(?!.*</)|\.{3,6}|…|[-/\\|~#@*^%$=<>:;+&§¦•←-⇿➔-➾⟵-⟿►_]{1,6})"
    r"(?!(?<=\d:)\d) ?(?=[\w¿¡\"“(])"
)
# Signs that spelling, arithmetic, an address, emphasis or a gap to fill could put on every line.
_NOT_SEPARATORS = re.compile(r"[-;=&+%$]|__+|://|\*\*|:\*\*|\*\*:|\+\+|[<>]=")


def in_cells(table: Table, pattern: str, *, most: int = 0) -> Table:
    split = [re.split(rf"(?:{pattern})\s*", row.text, maxsplit=most or 201) for row in table.rows]
    check_size(cells=sum(map(len, split)))
    cells = [tuple(trim(without_emphasis(part.strip())) for part in parts) for parts in split]
    pairs = zip(table.rows, cells, strict=True)
    return table.noting(rows=[replace(row, cells=each) for row, each in pairs if any(each)])


def in_pairs(table: Table, mark: Separator) -> Table:
    pattern = PAIR_MARKS[mark]
    if mark is Separator.DASH and not any(" " in row.text for row in table.rows):
        pattern += r"|(?<=\w)-(?=\w)"
    table = in_cells(replace(table, separator=mark), pattern, most=1)
    # The colon of "**Atom:** tiny" comes out of its bold.
    rows = [
        replace(r, cells=(r.cells[0].removesuffix(":"), *r.cells[1:])) if r.is_wide else r
        for r in table.rows
    ]
    return replace(table, rows=rows)


def common_mark(rows: Sequence[Row]) -> Separator | None:
    return next((mark for mark in PAIR_MARKS if _is_common(rows, PAIR_MARKS[mark])), None)


def _is_common(rows: Sequence[Row], pattern: str) -> bool:
    """On nearly every line, but for those that may only go on from the line above."""
    first, sample = rows[0], rows[:200]
    lacking = [row for row in sample if not re.search(pattern, row.text[:1_000])]
    level = [row.text[0] for row in lacking if row.indent <= first.indent + 1]
    others = sum(start.islower() <= first.text[0].islower() for start in level)
    return len(sample) - len(lacking) >= max(2, others * 4, len(sample) / 3)


def common_sign(rows: Sequence[Row]) -> tuple[str, bool]:
    """Any other sign that stands once between words on nearly every line, and if it is sure."""
    texts = [row.text[:1_000] for row in rows[:200]]
    for sign, lines in Counter(s for text in texts for s in {*_SIGNS.findall(text)}).most_common(3):
        pairs = [parts for text in texts if len(parts := text.split(sign)) == 2]
        lefts = {left for left, _right in pairs if sign[1:] or any(map(str.isalpha, left))}
        if len(lefts) < lines * 0.8 or _NOT_SEPARATORS.fullmatch(sign):
            continue
        if _is_common(rows, re.escape(sign)):
            explains = fmean(word_count(b) - word_count(a) for a, b in pairs) >= 2
            is_rare = len(sign) > 1 or sign not in "/\\|#@*^<>:•_"
            # Dots may as well be a gap to fill.
            return sign, sign[0] not in ".…" and (explains or is_rare)
    return "", False


def reads_as_glossary(rows: Sequence[Row], mark: Separator) -> bool:
    """Whether the second halves explain the first. "Queen - Flash" and "9 - 4" are one entry."""
    halves = [re.split(PAIR_MARKS[mark], row.text[:1_000], maxsplit=1) for row in rows[:200]]
    pairs = [(pair[0].strip(), pair[1].strip()) for pair in halves if len(pair) == 2]
    if len({left for left, _right in pairs}) < len(pairs) * 0.8:
        return False
    if mark is Separator.COMMA:
        return any(", " in row.text or (" " in row.text and "," not in row.text) for row in rows)
    if sum(is_bold(left) for left, _right in pairs) * 2 > len(pairs):
        return True
    worded = [b for a, b in pairs if any(map(str.isalpha, a)) and b[:1].isalpha()]
    explained = [b for b in worded if not b[0].isupper() or b.endswith(".") or word_count(b) > 6]
    return fmean(word_count(a) for a, _b in pairs) <= 3 and len(explained) > len(pairs) * 0.6


def cards_in_a_run(table: Table) -> Table | None:
    """Quizlet can put its cards on one line, with any two signs: "chat,cat;chien,dog"."""
    line = table.rows[0]
    found = re.findall(r"\t|(?<=\D),(?=\S)|[/\\|~#@*^%$=<>:;]{2,6}|[;|]", line.text)
    signs = list(dict.fromkeys(found))
    if len(signs) != 2 or signs[0] == ";":
        return None
    texts = runs.split_run(line.text, re.escape(signs[1]))
    cards = [tuple(map(trim, text.split(signs[0]))) for text in texts]
    check_size(rows=len(cards))
    if len(cards) < 2 or not all(len(card) == 2 and all(card) for card in cards):
        return None
    rows = [Row(line.place, card) for card in cards]
    return table.noting(rows=rows, separator=Separator.SEMICOLON)
