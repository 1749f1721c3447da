"""What goes down a room's event streams. A view allows a stream, and `bingosite.server` holds it.

Players are many, so their event carries the room's state, rendered once for all who speak one
language. The host's page and the board are few and show more, so theirs says only that something
has changed. In a game by link each player is also told a little of their own.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation

from games.language import current_language
from games.live._link_scene import LinkScene
from games.live.scene import Scene
from games.models import Claim, Room
from games.models.players import PHONE_PREFIX

FEED_HEADER = "X-Room-Feed"
_PLAYERS, _SCREENS = "players", "screens"
_GONE = -1
# Every tick changes a game by link, and the cost of telling grows with its players.
_REST_SECONDS_A_PLAYER = 0.002
# A player with several cards is told the best that became of them, which is the last of these.
_VERDICTS = (Claim.Status.REJECTED, Claim.Status.OUTDRAWN, Claim.Status.WAITING, Claim.Status.WON)


@dataclass(frozen=True)
class News:
    sequence: int
    # One line of JSON, so that no name or entry can end the event or begin another.
    data: str
    # The same for single listeners, by what follows the # in the name that each asked for.
    own: Mapping[str, str] = field(default_factory=dict)
    # How long to wait before looking for more.
    rest_seconds: float = 0


def players_stream(room_id: int, player_id: int | None = None) -> HttpResponse:
    feed = f"{_PLAYERS}/{room_id}/{current_language()}"
    return _stream(f"{feed}#{player_id}" if player_id else feed)


def screens_stream(room_id: int) -> HttpResponse:
    return _stream(f"{_SCREENS}/{room_id}")


def news_since(seen: Mapping[str, int | None]) -> dict[str, News]:
    """The news for each feed whose room is no longer at the sequence number last seen."""
    room_ids = {feed: int(feed.split("/")[1]) for feed in seen}
    rows = Room.objects.filter(pk__in=room_ids.values()).order_by()
    rooms = rows.only("mode", "sequence", "lineup").in_bulk()
    news = {}
    for feed, room_id in room_ids.items():
        room = rooms.get(room_id)
        if (sequence := _watched(feed, room)) != seen[feed]:
            with translation.override(_language_of(feed)):
                news[feed] = _news(feed, room, sequence)
    return news


def _watched(feed: str, room: Room | None) -> int:
    """A number that grows with each change that is news to this feed."""
    if room is None:
        return _GONE
    shows_joins = feed.startswith(_SCREENS) or room.is_by_link
    return room.sequence + room.lineup * shows_joins


def _news(feed: str, room: Room | None, sequence: int) -> News:
    if room is None:
        return News(sequence, json.dumps({"gone": True}))
    if room.is_by_link:
        return _news_by_link(feed, room, sequence)
    if feed.startswith(_SCREENS):
        return News(sequence, json.dumps({"sequence": room.sequence, "lineup": room.lineup}))
    whole = Room.objects.select_related("card_set").get(pk=room.pk)
    return News(sequence, json.dumps(_state(Scene(whole, on_phones=True))))


def _language_of(feed: str) -> str:
    _audience, _room_id, *language = feed.split("/")
    return language[0] if language else settings.LANGUAGE_CODE


def _news_by_link(feed: str, room: Room, sequence: int) -> News:
    if feed.startswith(_SCREENS):
        count = room.players.count()
        state = {"sequence": sequence, "players": count, "isGathering": room.is_gathering}
        return News(sequence, json.dumps(state), rest_seconds=count * _REST_SECONDS_A_PLAYER)
    scene = LinkScene(Room.objects.select_related("card_set").get(pk=room.pk))
    rest = scene.player_count * _REST_SECONDS_A_PLAYER
    return News(sequence, json.dumps(scene.for_everyone()), scene.for_each(), rest)


def _stream(feed: str) -> HttpResponse:
    headers = {FEED_HEADER: feed, "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(content_type="text/event-stream", headers=headers)


def _wins(scene: Scene) -> dict[int, dict[str, list[int]]]:
    """The winning squares, by player and then by card number."""
    wins: dict[int, dict[str, list[int]]] = {}
    for claim in scene.prize.winners:
        if claim.player_id:
            squares = sorted(scene.state.winning_squares(claim.state))
            wins.setdefault(claim.player_id, {})[claim.card.removeprefix(PHONE_PREFIX)] = squares
    return wins


def _state(scene: Scene) -> dict[str, Any]:
    # "Keep playing" is no longer the news once someone has won.
    verdicts = _VERDICTS[1:] if scene.prize.winners else _VERDICTS
    return {
        "round": scene.round.pk,
        "dealsAfresh": bool(scene.round.colour),
        "calls": len(scene.round.calls),
        "spoken": scene.room.is_spoken,
        "needsMarks": scene.room.needs_marks,
        "cardsEach": scene.room.cards_each,
        "verdicts": {
            claim.player_id: status
            for status in verdicts
            for claim in scene.present_claims
            if claim.status == status and claim.player_id
        },
        "wins": _wins(scene),
        "locked": scene.room.locked,
        "removed": list(scene.room.players.filter(removed=True).values_list("pk", flat=True)),
        "regions": scene.regions,
    }
