"""The moves of HiLow.

Each locks its player and then checks the step that it was made at, so of two copies of a move,
from a double click, a second tab or the Back button, the second is refused.
"""

from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from games.language import gettext as _
from games.language import gettext_noop
from games.models import HiLowGame, HiLowSession, User
from games.rules.errors import RefusalError
from games.rules.hilow import Game, Guess, Outcome
from games.rules.playing_cards import shuffled_deck, write_cards
from games.services.leaderboards import lock_players, record_game

FIRST_STEP = "first"
_MOVED_ON = gettext_noop(
    "The table had already moved on, so that did not count. This is how it stands."
)


@transaction.atomic
def deal(*, user: User, step: str) -> None:
    """Take the stake and deal a game, in a new session if none is open."""
    _player, last = _lock_table(user, step)
    if last and last.in_play:
        raise RefusalError(_("Finish this game before you deal another."))
    session = last.session if last and not last.session.ended_at else HiLowSession(user=user)
    session.state = session.state.staked()
    session.save()
    HiLowGame.objects.create(session=session, deck=write_cards(shuffled_deck(SystemRandom())))


@transaction.atomic
def make_guess(*, user: User, step: str, guess: Guess) -> None:
    player, game = _lock_table(user, step)
    if not game or not game.in_play:
        raise RefusalError(_(_MOVED_ON))
    state = game.state.after(guess)
    game.guesses += guess
    game.best_guesses += state.turns[-1].was_best
    game.outcome = state.outcome
    if game.in_play:
        game.save(update_fields=["guesses", "best_guesses"])
    else:
        _settle(player, game, state)


@transaction.atomic
def leave(*, user: User, step: str) -> None:
    """End the session. A game still in play is given up, with its stake."""
    player, game = _lock_table(user, step)
    if not game or game.session.ended_at:
        raise RefusalError(_(_MOVED_ON))
    if game.in_play:
        game.outcome = Outcome.LEFT
        _settle(player, game, game.state)
    game.session.ended_at = timezone.now()
    game.session.save(update_fields=["ended_at"])


def _lock_table(user: User, step: str) -> tuple[User, HiLowGame | None]:
    players = lock_players([user.pk])
    game = HiLowGame.objects.latest_of(user.pk)
    if not players or step != (game.step if game else FIRST_STEP):
        raise RefusalError(_(_MOVED_ON))
    return players[0], game


def _settle(player: User, game: HiLowGame, state: Game) -> None:
    game.prize = state.prize
    game.ended_at = now = timezone.now()
    game.save()
    session = game.session
    record_game(player, session.state, state, now)
    session.state = session.state.settled(state)
    if not session.state.can_pay:
        session.ended_at = now
    session.save()
