"""What a user should know before they print: characters that no font has, and tiny text."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.printing.cards import CardLayout
from games.printing.design import PrintedSet
from games.printing.options import PER_PAGE, Orientation, PrintOptions
from games.printing.text import rough_width
from games.printing.typesetter import READABLE_SIZE, Typesetter

_NAMED = 5
_QUOTED_LENGTH = 50
# A long list is checked from its longest entry down, until this many in a row are readable.
_RUN = 200


def print_warnings(printed: PrintedSet, options: PrintOptions, typesetter: Typesetter) -> list[str]:
    return [*_missing_characters(printed, typesetter), *_tiny_text(printed, options, typesetter)]


def _missing_characters(printed: PrintedSet, typesetter: Typesetter) -> Iterator[str]:
    entries = printed.pool.entries if printed.pool else ()
    texts = [printed.title, printed.free_text if printed.grid.free_centre else ""]
    texts += [text for entry in entries for text in (entry.text, entry.clue)]
    missing = typesetter.missing_characters("".join(texts))
    affected = [text for text in texts if not missing.isdisjoint(text)]
    for text in affected[:_NAMED]:
        characters = [_describe(c) for c in dict.fromkeys(text) if c in missing]
        yield (
            f"No font here has {_some_of(characters)}, so {_quote(text)} will print with an empty "
            "box. Reword it, or ask this site’s admin to add a font."
        )
    if rest := affected[_NAMED:]:
        yield f"Characters are also missing from {_some_of([_quote(text) for text in rest])}."


def _tiny_text(printed: PrintedSet, options: PrintOptions, typesetter: Typesetter) -> Iterator[str]:
    entries = printed.pool.entries if printed.pool else ()
    texts = sorted((entry.text for entry in entries), key=rough_width, reverse=True)
    if not (tiny := _too_small(printed, options, texts, typesetter)):
        return
    cures = (
        roomier
        for roomier in _roomier_layouts(options)
        # One entry rules out most layouts, for a fraction of the work.
        if not any(_too_small(printed, roomier, some, typesetter) for some in (texts[:1], texts))
    )
    if cure := next(cures, None):
        advice = f"Choose {cure.per_page} a page, {cure.orientation}, to cure it."
    else:
        advice = "No layout cures it, so shorten the text or choose a card with fewer squares."
    named = _some_of([_quote(text) for text in tiny], counted=len(tiny) < _RUN)
    yield f"{named} will print smaller than {READABLE_SIZE} pt, which is hard to read. {advice}"


def _too_small(
    printed: PrintedSet, options: PrintOptions, longest_first: Sequence[str], typesetter: Typesetter
) -> list[str]:
    design = CardLayout(printed, options).design
    tiny = typesetter.too_small(design.own_labels())
    for start in range(0, len(longest_first), _RUN):
        found = typesetter.too_small([design.label(t) for t in longest_first[start : start + _RUN]])
        tiny += found
        if not found or len(tiny) >= _RUN:
            break
    return [label.text for label in tiny]


def _roomier_layouts(options: PrintOptions) -> Iterator[PrintOptions]:
    """Those that use least paper first, and of those the one that keeps the orientation."""
    turns = sorted(Orientation, key=lambda turn: turn is not options.orientation)
    for per_page in sorted((n for n in PER_PAGE if n <= options.per_page), reverse=True):
        for orientation in turns:
            if (other := replace(options, per_page=per_page, orientation=orientation)) != options:
                yield other


def _describe(character: str) -> str:
    name = unicodedata.name(character, "").lower()
    return f"“{character}” (U+{ord(character):04X}{name and ', '}{name})"


def _quote(text: str) -> str:
    return f"“{text}”" if len(text) <= _QUOTED_LENGTH else f"“{text[:_QUOTED_LENGTH].rstrip()}…”"


def _some_of(names: list[str], *, counted: bool = True) -> str:
    if len(names) > _NAMED:
        names = [*names[:_NAMED], f"{len(names) - _NAMED:,} more" if counted else "many more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
