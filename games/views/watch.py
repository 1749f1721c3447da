from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.forms.watch import WatchForm
from games.lanes import LaneName, in_lane
from games.models import CardSet
from games.rules.faces import Face
from games.rules.pictures import Size
from games.rules.watching import WatchedGame
from games.services._addresses import picture_address
from games.views.keepers import current_keeper
from games.views.odds import linked_set
from games.views.throttling import PREVIEWS, throttle

_OWN_SETS_SHOWN = 5
# More than this would not fit in the cage.
_MOST_IN_CAGE = 90
_BALL_COLOURS = 9


@in_lane(LaneName.SLOW)
@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    form = WatchForm(request.GET, linked_set(request))
    context: dict[str, Any] = {
        "form": form,
        "own_sets": CardSet.objects.kept_by(current_keeper(request))
        .playable()
        .defer("snapshot")[:_OWN_SETS_SHOWN],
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
            "board": card_set.grid.spec.columns,
            "script": _script(card_set, game),
        }
    return render(request, "watch/watch.html", context)


def _script(card_set: CardSet, watched: WatchedGame) -> dict[str, Any]:
    """The game as the page's script acts it out."""
    faces = card_set.faces

    def ball(face: Face) -> dict[str, int | str]:
        # A word's ball bears its place in the list, as in a tombola.
        column = face.place % _BALL_COLOURS if face.column is None else face.column
        return {"number": face.place, "column": column, "letter": face.letter}

    def pictured(face: Face) -> dict[str, str]:
        return (
            {"picture": picture_address(face.picture, Size.SMALL, card_set)} if face.picture else {}
        )

    called = set(watched.calls)
    spare = [item for item in faces.items if item not in called][:_MOST_IN_CAGE]
    return {
        "calls": [
            {**ball(face), "name": face.name, "clue": face.clue, **pictured(face)}
            for face in map(faces.of, watched.calls)
        ],
        "uncalled": [ball(faces.of(item)) for item in spare],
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
