"""A player's phone. A secret in a cookie is all that says who they are."""

import re
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.forms.players import CodeForm, JoinForm, MarksForm
from games.lanes import LaneName, in_lane
from games.language import gettext as _
from games.live._shared import shared_room, shared_scene
from games.live.feeds import players_stream
from games.models import Claim, Player, Room
from games.rules.errors import RefusalError
from games.services.claims import claim_bingo
from games.services.players import seat_player, set_marks
from games.services.throttling import ThrottledError
from games.views._by_link import identity, joining, playing
from games.views._shared_pages import render_shared
from games.views.room_access import refusal, room_for_phones

_COOKIE = "player"
_COOKIE_AGE = timedelta(days=90)


@in_lane(LaneName.PLAYERS)
@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        return redirect("play", form.cleaned_data["code"])
    return render(request, "rooms/enter_code.html", {"form": form})


@in_lane(LaneName.PLAYERS)
@require_safe
def mistyped_code(request: HttpRequest, typed: str) -> HttpResponse:
    """A code typed into the address with a space, a dash or a slip is read as the form reads it."""
    return redirect(reverse("join", query={"code": typed}))


@in_lane(LaneName.PLAYERS)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@gzip_page
def play(request: HttpRequest, code: str) -> HttpResponse:
    # Sending the form again seats nobody twice, so a join need not ask who is there.
    called = None if request.method == "POST" else _find_player(request, code)
    if player := called or identity.find_player(request, code):
        if player.removed:
            return render(request, "rooms/removed.html", status=403)
        if request.method == "POST":
            return redirect("play", code)
        return _cards_page(request, code, player) if called else playing.own_page(request, player)
    try:
        room = room_for_phones(request, code)
    except Http404:
        advice = _("No room has that code. Check it against the host’s screen.")
        return _wrong_code(request, code, advice, status=404)
    except ThrottledError as error:
        advice = _(
            "Too many wrong codes have come from this network. Check the code and try again, scan "
            "the QR code, or wait %(minutes)s min.",
            minutes=error.minutes,
        )
        response = _wrong_code(request, code, advice, status=429)
        response["Retry-After"] = str(error.minutes * 60)
        return response
    return (joining.join if room.is_by_link else _join)(request, room)


@in_lane(LaneName.PLAYERS)
@require_POST
def take_card(request: HttpRequest, code: str) -> HttpResponse:
    player = _present_player(request, code)
    room = shared_room(code, player.room.sequence)
    form = JoinForm(room, {"name": player.name, "cards": request.POST.get("cards")})
    try:
        if not form.is_valid():
            raise RefusalError(_("The host does not allow that many cards."))
        seat_player(room, key=player.key, **form.cleaned_data)
        if player.cards.count() < form.cleaned_data["cards"]:
            raise RefusalError(_("This round is too far on for a new card. Wait for the next."))
    except RefusalError as error:
        messages.error(request, str(error))
    return redirect("play", code)


@in_lane(LaneName.MARKS)
@require_POST
def mark(request: HttpRequest, code: str) -> HttpResponse:
    player = _present_player(request, code)
    form = MarksForm(request.POST)
    if not form.is_valid():
        return refusal(_("Those marks cannot be read."), status=400)
    try:
        set_marks(player, **form.cleaned_data)
    except RefusalError as error:
        return refusal(error)
    return HttpResponse(status=204)


@in_lane(LaneName.CLAIMS)
@require_POST
def claim(request: HttpRequest, code: str) -> HttpResponse:
    player = _present_player(request, code)
    try:
        claims = claim_bingo(shared_room(code, player.room.sequence), player)
    except RefusalError as error:
        return refusal(error)
    best = min(claims, key=lambda made: made.status != Claim.Status.WON)
    return HttpResponse(best.status, "text/plain")


@in_lane(LaneName.PLAYERS)
@require_safe
def player_events(request: HttpRequest, code: str) -> HttpResponse:
    return players_stream(_present_player(request, code).room_id)


def _key(request: HttpRequest) -> str:
    key = request.COOKIES.get(_COOKIE, "")
    return key if re.fullmatch("[0-9a-f]{32}", key) else ""


def _find_player(request: HttpRequest, code: str) -> Player | None:
    """In a called game. Every request from a phone asks this, so it reads as little as it can."""
    if not (key := _key(request)):
        return None
    players = Player.objects.filter(room__code=code, key=key).select_related("room").order_by()
    found = players.only("name", "key", "removed", "room__mode", "room__sequence")
    return next((player for player in found if not player.room.is_by_link), None)


def _present_player(request: HttpRequest, code: str) -> Player:
    """The refusal is the same whether or not the room exists, so it helps no guesser."""
    player = _find_player(request, code)
    if player is None or player.removed:
        raise PermissionDenied(_("Join the game first."))
    return player


def _wrong_code(request: HttpRequest, code: str, message: str, *, status: int) -> HttpResponse:
    form = CodeForm({"code": code})
    form.add_error("code", message)
    return render(request, "rooms/enter_code.html", {"form": form}, status=status)


def _join(request: HttpRequest, room: Room) -> HttpResponse:
    # The key is given with the form, so that sending the form twice seats one player.
    key = _key(request) or secrets.token_hex(16)
    form = JoinForm(room, request.POST if request.method == "POST" else None)
    context = {"room": room, "form": form}
    response: HttpResponse
    if form.is_valid() and _seat(room, key, form):
        response = redirect("play", room.code)
    elif form.is_bound:
        response = render(request, "rooms/join.html", context)
    else:
        response = render_shared(request, room, "rooms/join.html", context)
    response.set_cookie(
        _COOKIE,
        key,
        max_age=_COOKIE_AGE,
        path=reverse("join"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _seat(room: Room, key: str, form: JoinForm) -> bool:
    try:
        seat_player(room, key=key, **form.cleaned_data)
    except RefusalError as error:
        form.add_error(None, str(error))
    return not form.errors


def _cards_page(request: HttpRequest, code: str, player: Player) -> HttpResponse:
    scene = shared_scene(code, player.room.sequence)
    room, cards = scene.room, player.cards.all()
    drawn = render_to_string("rooms/_phone_cards.html", {"cards": cards, "scene": scene})
    own = {"name": player.name, "player_id": str(player.pk), "drawn_cards": drawn}
    context = {"room": room, "card_set": room.card_set, "scene": scene, "held": len(cards)}
    return render_shared(request, room, "rooms/play.html", context, own=own, variant=len(cards))
