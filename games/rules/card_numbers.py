"""Which paper cards are in play, as a host writes it: "1-30, 45"."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby

from games.language import gettext as _
from games.rules.errors import RefusalError

_DASH = re.compile(r" ?(?:[-‐–—−]|\bto\b) ?")
_RUN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def read_card_numbers(
    text: str, *, highest: int, no_such: Callable[..., RefusalError] | None = None
) -> frozenset[int]:
    """`no_such` words the refusal of a number that is out of range, if these are not cards."""
    plain = _DASH.sub("-", " ".join(unicodedata.normalize("NFKC", text).lower().split()))
    numbers: set[int] = set()
    for part in dict.fromkeys(re.findall("[^,; ]+", plain)):
        if not (run := _RUN.fullmatch(part)):
            raise RefusalError(
                _(
                    "“%(text)s” is not a card number or a range. Write them as in 1-30, 45.",
                    text=part[:20],
                )
            )
        first, last = sorted((int(run[1]), int(run[2] or run[1])))
        if first < 1 or last > highest:
            raise (no_such or no_such_card)(last if first else 0, highest=highest)
        numbers.update(range(first, last + 1))
    return frozenset(numbers)


def no_such_card(number: int, *, highest: int) -> RefusalError:
    return RefusalError(
        _(
            "There is no card %(number)s. This set has cards 1 to %(last)s.",
            number=str(number),
            last=str(highest),
        )
    )


def write_card_numbers(numbers: Iterable[int]) -> str:
    consecutive = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in pairs] for _, pairs in consecutive)
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
