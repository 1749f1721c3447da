"""Stacked decks, and whole games played through the services."""

from games.models import HiLowGame
from games.rules.hilow import Guess
from games.rules.playing_cards import FULL_DECK, read_cards, write_cards
from games.services.hilow import FIRST_STEP, deal, make_guess

# Always guessing higher wins the first, and loses the second at once.
RISING = "2C 5D 8H JS KH"
FALLING = "9C 3D"


def stacked(top):
    """A whole deck that begins with these cards."""
    first = read_cards(top)
    return first + tuple(card for card in FULL_DECK if card not in first)


def step_of(user):
    game = HiLowGame.objects.latest_of(user.pk)
    return game.step if game else FIRST_STEP


def stack(username, top):
    games = HiLowGame.objects.filter(session__user__username=username, ended_at=None)
    assert games.update(deck=write_cards(stacked(top))) == 1


def stack_on(site, username, top):
    """Stack the deck of a game in play on a real site."""
    site.python(f"from tests.support.hilow import stack; stack({username!r}, {top!r})")


def deal_stacked(user, top):
    deal(user=user, step=step_of(user))
    stack(user.username, top)


def play(user, top, guesses=None):
    """Deal these cards, and turn them all by guessing higher, unless told otherwise."""
    deal_stacked(user, top)
    for letter in "H" * (len(top.split()) - 1) if guesses is None else guesses:
        make_guess(user=user, step=step_of(user), guess=Guess(letter))
