"""Odds for the cards of a stored set."""

from django.core.cache import cache

from games.models import CardSet
from games.rules.odds import Odds, Question, check_cards
from games.rules.patterns import Pattern
from games.rules.planning import forecast
from games.services.cards import stored_cards


def set_question(card_set: CardSet, pattern: Pattern, cards: int) -> Question:
    """A game with a set's first `cards` cards."""
    card_set.check_playable()
    check_cards(cards, in_set=card_set.card_count)
    dealt = tuple(stored_cards(card_set, 1, cards).values())
    return Question(card_set.grid, pattern, cards, len(card_set.items), dealt=dealt)


def set_odds(card_set: CardSet, pattern: Pattern, cards: int) -> Odds:
    # A set's cards never change, and neither does a forecast, so this cannot go stale.
    key = f"odds/{card_set.token}/{pattern.key}/{cards}"
    odds: Odds | None = cache.get(key)
    if odds is None:
        odds = forecast(set_question(card_set, pattern, cards))
        cache.set(key, odds, timeout=None)
    return odds
