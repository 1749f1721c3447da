"""What a user should know before they print: missing characters, tiny text and look-alikes."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from games.language import all_of, joined, ngettext
from games.language import gettext as _
from games.pictures import outline_key
from games.printing._split_words import split_words
from games.printing.cards import CardLayout
from games.printing.design import CardDesign, PrintedSet
from games.printing.marks import Label
from games.printing.options import PER_PAGE, Orientation, PrintOptions
from games.printing.text import rough_width
from games.printing.themes import THEMES
from games.printing.typesetter import READABLE_SIZE, Typesetter
from games.rules.pictures import Ink, Show, is_built_in

_NAMED = 5
_QUOTED_LENGTH = 50
# A list is checked from its longest entry down, a batch at a time, until a whole batch is readable.
# Typesetting is the cost, so a batch is so many entries or so much text, whichever is less.
_BATCH_ENTRIES = 200
_BATCH_CHARACTERS = 4_000
_MOST_BATCHES = 3


def print_warnings(printed: PrintedSet, options: PrintOptions, typesetter: Typesetter) -> list[str]:
    return [
        *_missing_characters(printed, typesetter),
        *_tiny_text(printed, options, typesetter),
        *_look_alikes(printed),
    ]


def hyphen_warnings(
    printed: PrintedSet, options: PrintOptions, typesetter: Typesetter
) -> list[str]:
    """For a preview, beside which is the choice that it points to."""
    words, is_all = split_words(printed, CardLayout(printed, options).design, typesetter)
    if not words:
        return []
    warning = ngettext(
        "%(words)s will be split across lines. To print it smaller and whole, choose “Never "
        "break words” under “On the card”.",
        "%(words)s will be split across lines. To print them smaller and whole, choose “Never "
        "break words” under “On the card”.",
        len(words),
        words=_some_of([*map(_quote, words)], counted=is_all),
    )
    return [warning]


def _look_alikes(printed: PrintedSet) -> Iterator[str]:
    """Squares with no word, whose pictures are the same or differ only in colour."""
    if printed.show is not Show.PICTURES or len(printed.pictures) > _BATCH_ENTRIES:
        return
    by_look = defaultdict(list)
    for face in printed.faces:
        in_outline = printed.ink is Ink.OUTLINE and is_built_in(face.picture)
        if face.picture:
            by_look[outline_key(face.picture) if in_outline else face.picture].append(face.text)
    for texts in islice((texts for texts in by_look.values() if len(texts) > 1), _NAMED):
        yield _(
            "%(texts)s will look the same. Show the words too, or change a picture.",
            texts=_some_of([*map(_quote, texts)]),
        )


def _missing_characters(printed: PrintedSet, typesetter: Typesetter) -> Iterator[str]:
    texts = [printed.title, printed.free_text if printed.grid.free_centre else ""]
    texts += [printed.extras.heading, printed.extras.instructions, *printed.extras.names]
    texts += [text for face in printed.faces for text in (face.text, face.clue)]
    missing = typesetter.missing_characters("".join(texts))
    affected = [text for text in texts if not missing.isdisjoint(text)] if missing else []
    for text in affected[:_NAMED]:
        characters = [_describe(c) for c in dict.fromkeys(text) if c in missing]
        yield _(
            "No font here has %(characters)s, so %(text)s will print with an empty box. Reword "
            "it, or ask this site’s admin to add a font.",
            characters=_some_of(characters),
            text=_quote(text),
        )
    if rest := affected[_NAMED:]:
        yield _("Characters are also missing from %(texts)s.", texts=_some_of([*map(_quote, rest)]))


def _tiny_text(printed: PrintedSet, options: PrintOptions, typesetter: Typesetter) -> Iterator[str]:
    texts = sorted((f.text for f in printed.faces if not f.is_ball), key=rough_width, reverse=True)
    batches = list(islice(_batches(texts), _MOST_BATCHES + 1))
    least = THEMES[printed.theme].readable
    tiny, is_all = _too_small(CardLayout(printed, options).design, batches, typesetter, least)
    if not tiny:
        return

    def cures(roomier: PrintOptions) -> bool:
        design = CardLayout(printed, roomier).design
        # One entry rules out most layouts, for a fraction of the work.
        return not any(
            _too_small(design, some, typesetter, least)[0] for some in ([texts[:1]], batches)
        )

    fault = ngettext(
        "%(texts)s will print smaller than %(size)s pt, which is hard to read.",
        "%(texts)s will print smaller than %(size)s pt, which is hard to read.",
        len(tiny),
        texts=_some_of([*map(_quote, tiny)], counted=is_all),
        size=least,
    )
    yield f"{fault} {_advice(next(filter(cures, _roomier_layouts(options)), None))}"


def _advice(cure: PrintOptions | None) -> str:
    if cure is None:
        return _("No layout cures it, so shorten the text or choose a card with fewer squares.")
    if cure.orientation is Orientation.PORTRAIT:
        return _("Choose %(cards)s a page, portrait, to cure it.", cards=cure.per_page)
    return _("Choose %(cards)s a page, landscape, to cure it.", cards=cure.per_page)


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for text in texts:
        batch.append(text)
        if len(batch) == _BATCH_ENTRIES or sum(map(len, batch)) >= _BATCH_CHARACTERS:
            yield batch
            batch = []
    if batch:
        yield batch


def _too_small(
    design: CardDesign, batches: Sequence[Sequence[str]], typesetter: Typesetter, least: int
) -> tuple[list[str], bool]:
    """The texts that were found, and whether that is all of them."""

    def shrunk(label: Label) -> Label:
        """What is readable in this box reaches `least` in the real one."""
        scale = READABLE_SIZE / least
        return label._replace(width=label.width * scale, height=label.height * scale)

    tiny = [label.text for label in typesetter.too_small(design.own_labels())]
    for batch in batches[:_MOST_BATCHES]:
        if not (found := typesetter.too_small([shrunk(design.label(text)) for text in batch])):
            return tiny, True
        tiny += [label.text for label in found]
    return tiny, len(batches) <= _MOST_BATCHES


def _roomier_layouts(options: PrintOptions) -> Iterator[PrintOptions]:
    """Those that use least paper first, and of those the one that keeps the orientation."""
    turns = sorted(Orientation, key=lambda turn: turn is not options.orientation)
    for per_page in sorted((n for n in PER_PAGE if n <= options.per_page), reverse=True):
        for orientation in turns:
            if (other := replace(options, per_page=per_page, orientation=orientation)) != options:
                yield other


def _describe(character: str) -> str:
    name = unicodedata.name(character, "").lower()
    return f"{_quote(character)} (U+{ord(character):04X}{name and ', '}{name})"


def _quote(text: str) -> str:
    shown = text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH].rstrip()}…"
    return _("“%(text)s”", text=shown)


def _some_of(names: list[str], *, counted: bool = True) -> str:
    named, more = joined(names[:_NAMED]), len(names) - _NAMED
    if not counted:
        return _("%(named)s and many more", named=named)
    if more > 0:
        return ngettext(
            "%(named)s and %(count)s more", "%(named)s and %(count)s more", more, named=named
        )
    return all_of(names)
