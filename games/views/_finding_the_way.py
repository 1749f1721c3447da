"""The pages that lead to the others: Host and Help."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.forms._programmes import ListChoiceForm
from games.language import base_language, current_language
from games.models import CardSet
from games.rules._ready_programmes import READY_PROGRAMMES
from games.rules.cards import READY_GAMES, Game
from games.rules.limits import USUAL_CARDS
from games.services.rooms import open_room
from games.services.set_plans import plan_set
from games.views.keepers import current_keeper, lasting_keeper
from games.views.throttling import GAMES, SETS, throttle

_SETS_SHOWN = 6
_PROGRAMMES_SHOWN = 3


@require_http_methods(["GET", "HEAD", "POST"])
def host(request: HttpRequest) -> HttpResponse:
    """A POST deals a set that needs no list, and opens a room on it."""
    if (game := request.POST.get("game")) in READY_GAMES:
        throttle(request, GAMES)
        throttle(request, SETS)
        keeper = lasting_keeper(request)
        card_set = plan_set(count=USUAL_CARDS, game=Game(game), keeper=keeper).make()
        return redirect(open_room(card_set, host=keeper))
    language = base_language(current_language())
    sets = CardSet.objects.kept_by(current_keeper(request)).playable().defer("snapshot")
    context = {
        "games": sorted(READY_GAMES, key=lambda game: game.spec.language != language),
        "sets": sets.filter(programme_json__isnull=True)[:_SETS_SHOWN],
        "programmes": sets.filter(programme_json__isnull=False)[:_PROGRAMMES_SHOWN],
        "ready_programmes": READY_PROGRAMMES,
        "list_form": ListChoiceForm(request.user),
    }
    return render(request, "rooms/start.html", context)


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html")
