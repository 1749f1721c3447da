"""What an item shows and what is said for it. Paper and every screen look it up here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from games.rules.cards import Game, Item, call_name, callable_items
from games.rules.pictures import Show
from games.rules.wordlists import ENTRY_FIELDS, Pool, PoolEntry


@dataclass(frozen=True, slots=True, kw_only=True)
class Face(PoolEntry):
    """An entry or a ball. It has every field that an entry has, and `text` is in its square."""

    # As the caller says it: "B 7", "88" or the entry.
    name: str = ""
    # Counted from 1 in the set's own order, so a ball's is its number.
    place: int = 0
    letter: str = ""
    column: int | None = None
    # Whether the picture stands alone. The text is still its text alternative.
    hides_text: bool = False

    @property
    def is_ball(self) -> bool:
        return self.column is not None

    @property
    def spoken(self) -> str:
        return self.name or self.clue

    def in_square(self, show: Show) -> "Face":
        """As a card has it."""
        if not self.picture:
            return self
        if show is Show.WORDS:
            return replace(self, picture="")
        return replace(self, hides_text=show is Show.PICTURES or self.text in ("", self.picture))

    def unanswered(self, call_shows: Show = Show.BOTH) -> "Face":
        """All that players may know of a call before its answer is shown: its picture, its word or
        its clue. It starts from nothing, so that a new field cannot give the answer away.
        """
        if self.picture and call_shows is Show.PICTURES:
            return Face("", picture=self.picture)
        if self.picture and call_shows is Show.WORDS:
            return Face("", self.text)
        return Face("", self.clue) if self.clue else self


class Faces:
    """The faces of one set, in its own order. Each is made when it is asked for."""

    def __init__(self, game: Game, pool: Pool | None) -> None:
        self._game = game
        self._entries = pool.entries if pool else ()
        self.items = callable_items(game, pool)
        self.language = pool.language if pool else "en"

    def __iter__(self) -> Iterator[Face]:
        return map(self.of, self.items)

    @property
    def has_clues(self) -> bool:
        return any(entry.clue for entry in self._entries)

    def of(self, item: Item) -> Face:
        """An item that is not in the set shows as plain text."""
        text, place = str(item), self._places.get(item, 0)
        if place and self._entries:
            fields = {name: getattr(self._entries[place - 1], name) for name in ENTRY_FIELDS}
            return Face(**fields, name=text, place=place)
        if place:
            spec, name = self._game.spec, call_name(self._game, item)
            column = spec.column_of[item]
            letter = spec.letters[column : column + 1]
            return Face(text, name=name, place=place, letter=letter, column=column)
        return Face(text, name=text)

    @cached_property
    def _places(self) -> dict[Item, int]:
        return {item: place for place, item in enumerate(self.items, start=1)}
