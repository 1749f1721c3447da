"""The small print under a card: its number, its strip, a line for a name, and the set's code."""

from collections.abc import Callable
from functools import cache
from itertools import starmap
from unicodedata import bidirectional

from games.language import gettext as _
from games.language import pgettext
from games.printing.fonts import DIGIT_WIDTH, room_for
from games.printing.marks import BLACK, BOLD, GREY, Label, Point, Shape, Stamp, line
from games.printing.options import Accent
from games.rules.cards import GameSpec

_BLANK = "%(number)s"
# Ems. Words that need more are set smaller, so that no language pushes the parts together.
_MOST_FOR_WORDS = 4.2
_SPACE = 0.25
# These places allow for words of this length, and move along for longer ones.
_USUAL_WORDS = 3.3
_STRIP_AT = 7.4
_NAME_AT, _NAME_AT_ON_TICKETS = 6.2, 13


class Footer:
    def __init__(
        self, spec: GameSpec, code: str, corner: Point, size: float, name_line: bool, accent: Accent
    ) -> None:
        """`corner` is the card's bottom right, and `size` that of the type."""
        self._size = size
        self._right, self._bottom = corner
        self._top = self._bottom - size * 1.3
        self._in_strip = spec.tickets_in_strip
        self._card = self._words_round_number(_(spec.nouns.numbered))
        self._strip = self._words_round_number(_("Strip %(number)s"))
        strip_at = size * _STRIP_AT + self._overrun(self._card)
        self._card_number = self._numbering(self._card, 0)
        self._strip_number = self._numbering(self._strip, strip_at)
        self._fixed = self._code_and_name(code, accent, name_line)

    def stamps(self, number: int) -> list[Stamp]:
        stamps = self._card_number(number)
        if self._in_strip:
            stamps += self._strip_number((number - 1) // self._in_strip + 1)
        return stamps + self._fixed

    def _words_round_number(self, sentence: str) -> tuple[Label, Label]:
        before, _blank, after = sentence.partition(_BLANK)
        if any(bidirectional(letter) in ("R", "AL") for letter in sentence):
            before, after = after, before
        return self._words(before), self._words(after)

    def _numbering(self, words: tuple[Label, Label], x: float) -> Callable[[int], list[Stamp]]:
        """Such as "Card 12". Its digits are stamped one by one, so ten marks serve every card."""
        (before, after), y, advance = words, self._top, self._size * DIGIT_WIDTH
        opening: list[Stamp] = [((x, y), before)] if before.text else []
        x += self._room_after(before)
        zero = self._label("0", 1)._replace(weight=BOLD, colour=BLACK)

        @cache
        def digit_at(place: int, digit: str) -> Stamp:
            return (x + place * advance, y), zero._replace(text=digit)

        def numbered(number: int) -> list[Stamp]:
            digits = [*starmap(digit_at, enumerate(str(number)))]
            closing = [((x + (len(digits) + 0.3) * advance, y), after)] if after.text else []
            return [*opening, *digits, *closing]

        return numbered

    def _code_and_name(self, code: str, accent: Accent, name_line: bool) -> list[Stamp]:
        if accent is Accent.NONE:
            label = self._label(_("Set %(code)s", code=code), 5.6)
        else:
            # The colour is named too, for anyone who cannot tell it by sight.
            label = self._label(_("%(colour)s · Set %(code)s", colour=accent.label, code=code), 9.5)
        code_left = self._right - label.width
        stamps: list[Stamp] = [((code_left, self._top), label._replace(align="right"))]
        if name_line:
            name = self._words(pgettext("before a line to sign on", "Name") + " ")
            x = self._size * (_NAME_AT_ON_TICKETS if self._in_strip else _NAME_AT)
            x += self._overrun(self._card) + (self._overrun(self._strip) if self._in_strip else 0)
            y = self._bottom - self._size * 0.25
            rule = line((x + name.width, y), (code_left - self._size / 2, y))
            stamps += [((x, self._top), name), ((0, 0), Shape(rule, GREY))]
        return stamps

    def _room_after(self, words: Label) -> float:
        """A label has room for its space, unless it has been cut short."""
        return words.width + self._size * _SPACE * (words.width == self._size * _MOST_FOR_WORDS)

    def _overrun(self, words: tuple[Label, Label]) -> float:
        return max(0, sum(map(self._room_after, words)) - self._size * _USUAL_WORDS)

    def _words(self, text: str) -> Label:
        return self._label(text.strip(), min(room_for(text), _MOST_FOR_WORDS))

    def _label(self, text: str, ems: float) -> Label:
        size = self._size
        return Label(text, size * ems, size * 1.3, size, align="left", colour=GREY)
