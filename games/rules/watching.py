"""A whole game worked out from a seed, for the computer to play out on a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.language import gettext as _
from games.language import gettext_noop
from games.rules.cards import Item, Squares
from games.rules.patterns import Pattern, Shape, call_numbers
from games.rules.selections import shuffled

MAX_WATCHED_CARDS = 24

# Translators: a player is named by one word from each list. Give at least 24 in each.
_MOODS = gettext_noop(
    "Bashful Bouncy Breezy Cheeky Cosmic Crafty Dapper Daring Dizzy Dozy Fancy Fizzy Frisky Giddy "
    "Groovy Jazzy Jolly Lucky Merry Mighty Nifty Nimble Peppy Plucky Sassy Snazzy Sparkly Speedy "
    "Sunny Wily Wobbly Zesty"
)
_CREATURES = gettext_noop(
    "Alpaca Badger Beetle Crumpet Dodo Ferret Gecko Gherkin Hamster Kipper Koala Lemur Llama "
    "Lobster Meerkat Muffin Newt Noodle Otter Panda Parsnip Pelican Penguin Pickle Pudding Puffin "
    "Teapot Toucan Turnip Waffle Walrus Wombat"
)


@dataclass(frozen=True, slots=True)
class Daub:
    """A square that is marked on a call, and how many squares its card then lacks."""

    call: int
    position: int
    to_go: int


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    squares: Squares
    to_go_at_start: int
    daubs: tuple[Daub, ...]
    winning: Shape


@dataclass(frozen=True, slots=True)
class WatchedGame:
    """The calls stop at the first win."""

    calls: tuple[Item, ...]
    players: tuple[Player, ...]

    @property
    def winners(self) -> list[Player]:
        return [player for player in self.players if player.winning]


def play_out(
    cards: Sequence[Squares], items: Sequence[Item], pattern: Pattern, seed: str
) -> WatchedGame:
    """The order of the calls depends on the seed alone, whatever the cards and the pattern."""
    order = shuffled(items, Random(f"{seed}/calls"))
    numbers = call_numbers(order)
    wins = [pattern.first_win(card, numbers) for card in cards]
    last = min(win.call for win in wins if win)
    called = call_numbers(order[:last])
    players = [
        Player(
            name=name,
            squares=card,
            to_go_at_start=len(pattern.lacking(card, ())),
            daubs=_daubs(card, pattern, called),
            winning=win.positions if win and win.call == last else frozenset(),
        )
        for name, card, win in zip(_names(Random(f"{seed}/names")), cards, wins, strict=False)
    ]
    return WatchedGame(tuple(order[:last]), tuple(players))


def _names(rng: Random) -> list[str]:
    moods, creatures = shuffled(_(_MOODS).split(), rng), shuffled(_(_CREATURES).split(), rng)
    return [
        _("%(mood)s %(creature)s", mood=mood, creature=creature)
        for mood, creature in zip(moods, creatures, strict=False)
    ]


def _daubs(card: Squares, pattern: Pattern, calls: dict[Item, int]) -> tuple[Daub, ...]:
    hits = [item for item in calls if item in card]
    return tuple(
        Daub(calls[item], card.index(item), len(pattern.lacking(card, hits[:count])))
        for count, item in enumerate(hits, start=1)
    )
