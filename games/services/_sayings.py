"""Traditional calls: "Two little ducks, 22"."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

from games.models import Room
from games.models.keepers import Keeper
from games.services.rooms import changing

_FILE = Path(__file__).resolve().parents[1] / "data" / "sayings" / "en.toml"


def usual_sayings(room: Room) -> dict[str, str]:
    tables = tomllib.loads(_FILE.read_text(encoding="utf-8"))
    known = tables["all"] | tables.get(room.card_set.game, {})
    return {str(ball): known.get(str(ball), "") for ball in room.card_set.items}


def sayings_to_offer(room: Room) -> dict[str, str]:
    """Its own, or else those that its host last used for this kind of game."""
    if room.sayings:
        return dict(room.sayings)
    hosted = Room.objects.kept_by(Keeper(room.owner, room.visitor_key))
    alike = hosted.filter(card_set__game=room.card_set.game, uses_sayings=True)
    return alike.values_list("sayings", flat=True).first() or usual_sayings(room)


def save_sayings(room: Room, *, changed: Mapping[str, str], in_use: bool) -> None:
    with changing(room) as room:
        room.sayings, room.uses_sayings = sayings_to_offer(room) | dict(changed), in_use
