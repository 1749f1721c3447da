from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.forms.watch import WatchForm
from games.lanes import LaneName, in_lane
from games.models import CardSet
from games.rules.cards import COLUMNS_75, COLUMNS_90, Game, Item, ball_column, call_name
from games.rules.watching import WatchedGame
from games.views.keepers import current_keeper
from games.views.odds import linked_set
from games.views.throttling import PREVIEWS, throttle

_OWN_SETS_SHOWN = 5
# More than this would not fit in the cage.
_MOST_IN_CAGE = 90


@in_lane(LaneName.SLOW)
@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    form = WatchForm(request.GET, linked_set(request))
    context: dict[str, Any] = {
        "form": form,
        "own_sets": CardSet.objects.kept_by(current_keeper(request)).defer("snapshot")[
            :_OWN_SETS_SHOWN
        ],
    }
    if form.is_valid():
        if not (request.GET.get("seed") and "cards" in request.GET):
            return redirect(f"{request.path}?{form.replay_query()}")
        throttle(request, PREVIEWS)
        card_set, game = form.play()
        context |= {
            "card_set": card_set,
            "game": game,
            "pattern": form.cleaned_data["pattern"],
            "board": _board(card_set.grid.game),
            "script": _script(card_set, game),
        }
    return render(request, "watch/watch.html", context)


def _board(game: Game) -> tuple[range, ...]:
    return {Game.BALL_75: COLUMNS_75, Game.BALL_90: COLUMNS_90}.get(game, ())


def _script(card_set: CardSet, watched: WatchedGame) -> dict[str, Any]:
    """The game as the page's script acts it out."""
    game, pool = card_set.grid.game, card_set.pool
    clues: dict[Item, str] = {entry.text: entry.clue for entry in pool.entries} if pool else {}
    # A word's ball bears its place in the list, as in a tombola.
    numbers = {item: number for number, item in enumerate(card_set.items, start=1)}

    def ball(item: Item) -> dict[str, int | str]:
        number = numbers[item]
        column = number % len(COLUMNS_90) if pool else ball_column(game, number)
        letter = card_set.grid.heading[column : column + 1]
        return {"number": number, "column": column, "letter": letter}

    called = set(watched.calls)
    spare = [item for item in numbers if item not in called][:_MOST_IN_CAGE]
    return {
        "calls": [
            {**ball(item), "name": call_name(game, item), "clue": clues.get(item, "")}
            for item in watched.calls
        ],
        "uncalled": [ball(item) for item in spare],
        "cageHolds": _MOST_IN_CAGE,
        "players": [
            {
                "toGo": player.to_go_at_start,
                "daubs": [[daub.call, daub.position, daub.to_go] for daub in player.daubs],
                "winning": sorted(player.winning),
            }
            for player in watched.players
        ],
    }
