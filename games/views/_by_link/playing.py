"""A player's own page: their card, or before a pot luck's deal the squares that they send."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.forms._by_link import SquareForm
from games.forms.fields import row_id
from games.forms.players import MarksForm
from games.lanes import LaneName, in_lane
from games.language import gettext as _
from games.live._link_scene import LinkScene, card_state
from games.live.feeds import players_stream
from games.models import Player
from games.rules._link_play import colour_of
from games.rules.errors import RefusalError
from games.services import _pot_luck as pot_luck
from games.services import _ticks as ticks
from games.services.throttling import ThrottledError, spend
from games.views._buttons import posted_from
from games.views._by_link import identity
from games.views._by_link.joining import personal_link
from games.views.keepers import current_keeper
from games.views.room_access import invitation_for, refusal
from games.views.throttling import WRITING, WRITING_EACH, client_address


def own_page(request: HttpRequest, player: Player, form: SquareForm | None = None) -> HttpResponse:
    player.room.mark_used()
    scene = LinkScene(player.room)
    room = player.room = scene.room
    context: dict[str, Any] = {
        "room": room,
        "card_set": room.card_set,
        "scene": scene,
        "player": player,
        "is_maker": room.is_kept_by(current_keeper(request)),
        "invitation": invitation_for(request, room),
        "personal": personal_link(request, player),
    }
    if room.is_gathering:
        context |= {"form": form or SquareForm(), "sent": player.sent.all()}
        page = render(request, "rooms/link/send.html", context)
    else:
        card = player.cards.get()
        card.room = room
        context |= {
            "card": card,
            "colour": colour_of(player.side),
            "card_state": json.dumps(card_state(card, scene.round)),
            "notes": player.notes.select_related("round"),
        }
        page = render(request, "rooms/link/play.html", context)
    if identity.key_in(request, room.code) == player.key:
        identity.remember(request, page, room.code, player.key)
    return page


@in_lane(LaneName.MARKS)
@require_POST
def tick(request: HttpRequest, code: str) -> HttpResponse:
    player = identity.present_player(request, code)
    form = MarksForm(request.POST)
    if not form.is_valid():
        return refusal(_("Those marks cannot be read."), status=400)
    try:
        ticked = ticks.tick(player, **form.cleaned_data)
    except RefusalError as error:
        return refusal(error)
    return JsonResponse({**card_state(ticked.card, ticked.playing), "lost": " ".join(ticked.lost)})


@in_lane(LaneName.PLAYERS)
@require_safe
def news(request: HttpRequest, code: str) -> HttpResponse:
    player = identity.present_player(request, code)
    return players_stream(player.room_id, player.pk)


@in_lane(LaneName.PLAYERS)
@posted_from("play")
def send_square(request: HttpRequest, code: str) -> HttpResponse:
    player = identity.present_player(request, code)
    form = SquareForm(request.POST)
    try:
        if "take_back" in request.POST:
            pot_luck.take_square_back(player, square_id=row_id(request.POST["take_back"]))
        elif form.is_valid():
            pay_for_writing(request, player)
            pot_luck.send_square(player, **form.cleaned_data)
        else:
            return own_page(request, player, form)
    except RefusalError as error:
        if player.room.is_gathering and "text" in request.POST:
            form.add_error("text", str(error))
            return own_page(request, player, form)
        messages.warning(request, str(error))
    return redirect("play", code)


def pay_for_writing(request: HttpRequest, player: Player) -> None:
    """It refuses with a sentence and not with a page, so that the form keeps what was typed."""
    try:
        spend(WRITING_EACH, client=f"player {player.pk}")
        spend(WRITING, client=client_address(request))
    except ThrottledError as error:
        raise RefusalError(
            _(
                "That has been done too often. Wait %(minutes)s min, then try again.",
                minutes=error.minutes,
            )
        ) from error
