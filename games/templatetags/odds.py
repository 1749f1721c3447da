from math import ceil
from typing import Any

from django import template
from django.http import QueryDict
from django.template.defaultfilters import floatformat

from games.forms._planned import PlannedCardsForm
from games.language import gettext as _
from games.models import CardSet
from games.rules.odds import Odds
from games.rules.patterns import pattern_for
from games.services.odds import set_odds

register = template.Library()

_FEWEST_BARS, _MOST_BARS = 12, 48
_MOST_TICKS = 7
_ROUND_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200)


@register.inclusion_tag("odds/_forecast.html")
def set_forecast(card_set: CardSet) -> dict[str, Any]:
    pattern = pattern_for(card_set.grid, card_set.pattern)
    odds = set_odds(card_set, pattern, card_set.card_count)
    return {"card_set": card_set, "odds": odds, "pattern": pattern}


@register.inclusion_tag("odds/_planned.html")
def planned_game(query: QueryDict) -> dict[str, Any]:
    planned = PlannedCardsForm(query)
    return planned.cleaned_data if planned.is_valid() else {}


@register.filter
def percent(chance: float, places: int = 0) -> str:
    """A chance as a percentage, which says 0 or 100 only when that is so."""
    least = 10**-places
    if 1e-12 < chance < least / 200:
        return _("under %(percent)s%%", percent=floatformat(least, places))
    if 1 - least / 200 <= chance < 1 - 1e-12:
        return _("over %(percent)s%%", percent=floatformat(100 - least, places))
    return _("%(percent)s%%", percent=floatformat(f"{100 * chance:.{places}f}", places))


@register.filter
def as_minutes(calls: float, seconds_a_call: int) -> str:
    minutes = calls * seconds_a_call / 60
    return floatformat(round(minutes, 1 if minutes < 100 else 0), "g")


@register.inclusion_tag("odds/_chart.html")
def odds_chart(odds: Odds, seconds: int) -> dict[str, Any]:
    """A bar for each call on which much happens, or for every few in a long game."""
    last = odds.calls_for(0.9995)
    first = max(1, min(odds.calls_for(0.0005) - 1, last - _FEWEST_BARS + 1))
    step = next(step for step in _ROUND_STEPS if (last - first) / step < _MOST_BARS)
    calls = range(ceil(first / step) * step, last + step, step)
    tick = step * next(bars for bars in _ROUND_STEPS if len(calls) / bars <= _MOST_TICKS)
    low, high = odds.usual_range

    def row(call: int) -> dict[str, Any]:
        call = min(call, len(odds.by_call))
        chance = odds.by_call[call - 1]
        return {
            "call": str(call),
            "minutes": as_minutes(call, seconds),
            "height": f"{chance:.2%}",
            "by": percent(chance, 2),
            "on": percent(chance - (odds.by_call[call - 2] if call > 1 else 0), 2),
            "is_usual": low <= call < high + step,
            "is_median": 0 <= call - odds.median_calls < step,
            "has_tick": call % tick == 0,
        }

    table = range(odds.calls_for(0.00005), odds.calls_for(0.99995) + 1)
    return {"odds": odds, "bars": [*map(row, calls)], "rows": [*map(row, table)]}
