"""How long a programme takes, before it starts and while it is played."""

from collections.abc import Sequence
from functools import lru_cache

from games.rules._programme import PlannedGame
from games.rules.cards import Grid
from games.rules.limits import MAX_CARDS
from games.rules.odds import Odds, Question
from games.rules.patterns import pattern_for
from games.rules.planning import forecast

TIMER_SECONDS = (3, 5, 8, 10, 15, 20, 30, 45, 60)
# Allowances, in seconds: checking a card and handing over its prize; turning the page.
_A_PRIZE = 60
_BETWEEN_GAMES = 60
# A length in minutes needs far fewer simulated games than the planner's chart.
_SHARE_OF_WORK = 0.02
# The planned pace counts as this many calls, so that the first few do not swing the estimate.
_WEIGHT_OF_PLAN = 10


def game_seconds(
    grid: Grid, items: int, cards: int, stages: Sequence[str], pace: float, made: int = 0
) -> float:
    """What is left of a game with these prizes still to win, after `made` calls."""
    calls = max((_calls_left(_odds(grid, items, cards, key), made) for key in stages), default=0)
    return calls * pace + _A_PRIZE * len(stages)


def seconds_after(game: PlannedGame) -> int:
    """From its end to the next game's first call."""
    return game.break_minutes * 60 or _BETWEEN_GAMES


def nearest_timer(pace: int) -> int:
    return min(TIMER_SECONDS, key=lambda seconds: abs(seconds - pace))


def present_pace(planned: float, *, seconds: float, gaps: int) -> float:
    """Seconds a call, when `gaps` gaps between calls have taken `seconds`."""
    return (seconds + planned * _WEIGHT_OF_PLAN) / (gaps + _WEIGHT_OF_PLAN)


def _calls_left(odds: Odds, made: int) -> float:
    """On average, given that nobody has won yet."""
    unwon = [1 - chance for chance in (0, *odds.by_call)][made:]
    return sum(unwon) / unwon[0] if unwon and unwon[0] > 1e-9 else 1


def _odds(grid: Grid, items: int, cards: int, key: str) -> Odds:
    # To two figures, so that each phone that joins does not ask for another simulation.
    rough = int(float(f"{min(max(cards, 1), MAX_CARDS):.2g}"))
    return _forecast(Question(grid, pattern_for(grid, key), rough, items))


@lru_cache(maxsize=128)
def _forecast(question: Question) -> Odds:
    return forecast(question, _SHARE_OF_WORK)
