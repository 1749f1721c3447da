"""Starting a game by link: from a set, from a list, or from nothing but a pot."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.lanes import LaneName, in_lane
from games.models import CardSet, Room, WordList
from games.rules.errors import RefusalError
from games.rules.limits import USUAL_CARDS
from games.services._link_games import open_link_game
from games.services.set_plans import plan_set
from games.views._buttons import posted_from
from games.views._by_link.identity import KEPT_FOR
from games.views.cards import find_set
from games.views.keepers import lasting_keeper
from games.views.throttling import GAMES, SETS, throttle


@in_lane(LaneName.SLOW)
@posted_from("set")
def from_set(request: HttpRequest, token: str) -> HttpResponse:
    card_set = find_set(token)
    throttle(request, GAMES)
    try:
        return _start(request, card_set, _mode(request))
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(card_set)


@in_lane(LaneName.SLOW)
@posted_from("list")
def from_list(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = get_object_or_404(WordList.objects.visible_to(request.user), slug=slug)
    throttle(request, GAMES)
    throttle(request, SETS)
    mode = _mode(request)
    plan = plan_set(count=USUAL_CARDS, pool=word_list.to_pool(), keeper=lasting_keeper(request))
    try:
        return _start(
            request, plan.checked_draft() if mode == Room.Mode.POT_LUCK else plan.make(), mode
        )
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(word_list)


@posted_from("host")
def from_nothing(request: HttpRequest) -> HttpResponse:
    throttle(request, GAMES)
    blank = plan_set(count=1, blank=True).checked_draft()
    return _start(request, blank, Room.Mode.POT_LUCK)


def _mode(request: HttpRequest) -> str:
    return next((way for way in Room.BY_LINK if way == request.POST.get("way")), Room.Mode.LINK)


def _start(request: HttpRequest, card_set: CardSet, mode: str) -> HttpResponse:
    room = open_link_game(card_set, maker=lasting_keeper(request), mode=mode)
    if not request.user.is_authenticated:
        # The session is all that says who the maker is.
        request.session.set_expiry(int(KEPT_FOR.total_seconds()))
    return redirect(room)
