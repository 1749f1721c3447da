"""Which emoji are pictures: those in a column of their own, and one that starts an entry."""

import re
from collections import defaultdict
from collections.abc import Sequence

from games.importing._values import Record, about, cited
from games.importing.choices import ENTRY, PICTURE
from games.language import gettext as _
from games.pictures import built_in
from games.rules.pictures import INLINE, photo_key
from games.rules.wordlists import text_key

# Near enough to spare a list of plain words the loading of the real tables.
_ONE = (
    r"(?:[\U0001f1e6-\U0001f1ff]{2}|[#*0-9]\ufe0f?\u20e3|[^\0-\x7f]\ufe0f"
    r"|[\U0001f000-\U0001faff⌚⌛⏩-⏳☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪-⛽✅✊✋✨❌❎❓-❗➕-➗➰➿⬛⬜⭐⭕])"
    r"[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f\ufe0f]{0,8}"
)
EMOJI = re.compile(rf"{_ONE}(?:\u200d[^\0-\x7f][\U0001f3fb-\U0001f3ff\ufe0f]?){{0,4}}")
_BEFORE_WORDS = re.compile(rf"((?>{EMOJI.pattern}))(?:\s*[-–—:=]\s+|\s+|(?=\w)|\Z)(.*)")


def are_pictures(cells: Sequence[str]) -> bool:
    return sum(bool(EMOJI.fullmatch(cell)) for cell in cells) > len(cells) * 0.7


def checked_pictures(records: Sequence[Record]) -> tuple[list[Record], str]:
    """Without whatever is given as a picture and is none, and a note of it."""
    checked, dropped = [], []
    for place, cells in records:
        given = cells.get(PICTURE, "")
        picture = given if given.startswith(INLINE) or photo_key(given) else built_in(given)
        dropped += [cited(cells.get(ENTRY, ""), place)] if given and not picture else []
        checked.append((place, cells | {PICTURE: picture} if given else cells))
    note = _("A picture was left out, as it is neither one emoji nor a photo: %(which)s.")
    return checked, about(note, dropped)


def with_leading_pictures(records: Sequence[Record]) -> list[Record]:
    """Of "🐄 cow", but not of "🔴 ball" and "🔵 ball", which would become one entry."""
    parts = [_parted(cells) for _place, cells in records]
    if not any(parts):
        return list(records)
    spellings = defaultdict(set)
    for (_place, cells), part in zip(records, parts, strict=True):
        spellings[text_key((cells | part).get(ENTRY, ""))].add(part.get(PICTURE))
    return [
        (place, cells | part if part and len(spellings[text_key(part[ENTRY])]) == 1 else cells)
        for (place, cells), part in zip(records, parts, strict=True)
    ]


def without_twins(records: Sequence[Record]) -> list[Record]:
    """Where only a column of emoji tells two rows apart, each emoji joins its text."""
    emoji = defaultdict(set)
    for _place, cells in records:
        if EMOJI.match(cells.get(PICTURE, "")) and cells.get(ENTRY):
            emoji[text_key(cells[ENTRY])].add(cells[PICTURE])
    twins = {key: found for key, found in emoji.items() if len(found) > 1}
    return [
        (place, cells | {ENTRY: f"{cells[PICTURE]} {cells[ENTRY]}", PICTURE: ""})
        if twins and cells.get(PICTURE) in twins.get(text_key(cells.get(ENTRY, "")), ())
        else (place, cells)
        for place, cells in records
    ]


def _parted(cells: dict[str, str]) -> dict[str, str]:
    found = None if PICTURE in cells else _BEFORE_WORDS.fullmatch(cells.get(ENTRY, ""))
    # With a second emoji, it is a phrase or a puzzle.
    if not found or EMOJI.search(found[2]) or not (picture := built_in(found[1])):
        return {}
    return {ENTRY: found[2] or found[1], PICTURE: picture}
