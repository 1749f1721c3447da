"""What a column holds: numbers, numbering, identifiers or words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.importing._stages.markers import MARKER_ALONE
from games.importing._values import Table, check_size
from games.importing.wording import quoted, shortened
from games.language import gettext as _

_IDENTIFIER = re.compile(
    r"(?:\w+://|www\.|[a-z]+:[a-z]+:)\S+|\S+@\S+\.\w+|.+\.(?i:mp[34]|m4a|flac|wav|jpe?g|png|gif)"
    r"|(?=.{8})(?=.*\d[a-zA-Z]+\d|.*\d{4})(?=.*[a-zA-Z])[\w:.-]+|[a-zA-Z0-9]{22}|\d{5,}"
    r"|[a-zA-Z]{1,6}[-_]?(?:0\d{1,9}|\d{4,9})|[a-zA-Z]{1,6}[-_]\d{3}"
    # An ISBN, and the moment that a form stamps on each answer.
    r"|97[89]-[\d-]{10,13}|\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]\d\d?:\d\d:\d\d.{0,12}"
)


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    name: str
    # Its cells that are not empty.
    values: Sequence[str]

    @property
    def label(self) -> str:
        text = self.name or next(iter(self.values), _("empty"))
        return f"{self.index + 1}: {shortened(text, 24)}"

    def __str__(self) -> str:
        return f"{self.index + 1}" + (f" ({quoted(self.name)})" if self.name else "")

    @property
    def is_numeric(self) -> bool:
        return all(map(is_number, self.values))

    @property
    def holds_identifiers(self) -> bool:
        sample = self.values[:50]
        return are_codes(sample) or sum(map(is_identifier, sample)) > len(sample) * 0.7

    def is_numbering(self, *, from_anywhere: bool) -> bool:
        if all(MARKER_ALONE.fullmatch(value) for value in self.values):
            return True
        if len(self.values) < 2 or not all(v.isdecimal() and len(v) < 6 for v in self.values):
            return False
        numbers = [int(value) for value in self.values]
        counts = all(b in (a + 1, 1) for a, b in pairwise(numbers))
        return counts and (numbers[0] <= 1 or from_anywhere)


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[\d.,/: ]+%?|\d{4}-\d\d-\d\d", text))


def is_identifier(text: str) -> bool:
    return len(text) < 300 and bool(_IDENTIFIER.fullmatch(text))


def are_codes(texts: Sequence[str]) -> bool:
    """Jumbles of small and capital letters that are all of one length, as no words are."""
    jumbled = [t for t in texts if re.fullmatch(r"(?a)(?=.+[A-Z])(?=.*[a-z])[\w-]{8,40}", t)]
    return len(jumbled) >= max(4, len(texts) * 0.8) and len({*map(len, texts)}) == 1


def spells_bingo(cells: Sequence[str]) -> bool:
    return re.sub(r"[\W_]", "", "".join(cell[:12] for cell in cells[:12])).upper() == "BINGO"


def columns_of(table: Table) -> list[Column]:
    """A few rows of one cell are left out, as they may be titles."""
    names, rows = table.names, table.rows
    width = max([len(names), *(len(row.cells) for row in rows)])
    check_size(columns=width)
    wide = [row for row in rows if row.is_wide or not row.cells[0]]
    values: list[list[str]] = [[] for _index in range(width)]
    for row in rows if names or len(wide) * 2 < len(rows) else wide:
        for index, cell in enumerate(row.cells):
            values[index] += [cell] if cell else []
    return [Column(i, names[i] if i < len(names) else "", values[i]) for i in range(width)]
