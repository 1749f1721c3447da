"""A game by link as all its players may know it, and what each is told of their own card."""

import json
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string

from games.language import gettext as _
from games.language import ngettext
from games.models import PhoneCard, Room, Round
from games.rules.cards import Squares
from games.services._pot_luck import pot_size
from games.services._race import Owner, owners_in
from games.services._standings import Entrant, Standings, standings_of
from games.services._ticks import progress_of

_LEADERS = 10


class LinkScene:
    def __init__(self, room: Room) -> None:
        # One query for both, and before the others, so that nothing is older than its `sequence`.
        self.round = Round.objects.filter(room=room).select_related("room").latest("number")
        self.room = self.round.room
        self.card_set = self.room.card_set = room.card_set
        self.grid = self.card_set.grid

    @cached_property
    def standings(self) -> Standings:
        return standings_of(self.round)

    @property
    def leaders(self) -> list[Entrant]:
        return self.standings.entrants[:_LEADERS]

    @property
    def player_count(self) -> int:
        return len(self.standings.players)

    @property
    def shows_cards(self) -> bool:
        return self.room.cards_are_open and not self.room.is_gathering

    @cached_property
    def pot_size(self) -> int:
        return pot_size(self.room)

    @cached_property
    def owners(self) -> dict[int, Owner]:
        return owners_in(self.room.pk) if self.room.is_race else {}

    @cached_property
    def raced_squares(self) -> Squares:
        return tuple(self.room.phone_cards.earliest("number").squares)

    def for_everyone(self) -> dict[str, Any]:
        """A phone gets the leaders and no more, however many play."""
        return {
            "step": self.room.step,
            "isGathering": self.room.is_gathering,
            "leaders": render_to_string("rooms/link/_leaders.html", {"scene": self}),
            **(race_state(self.room, self.owners) if self.room.is_race else {}),
        }

    def for_each(self) -> dict[str, str]:
        """By player: their place and their card's revision, or null once they are removed."""
        removed = self.room.players.filter(removed=True).values_list("pk", flat=True)
        return dict.fromkeys(map(str, removed), json.dumps(None)) | {
            str(pk): f"[{entrant.place}, {revision}]"
            for pk, (entrant, revision) in self.standings.players.items()
        }


def race_state(room: Room, owners: dict[int, Owner]) -> dict[str, Any]:
    """An answer and an event can overtake each other, so a page keeps the higher `version`."""
    version = room.sequence + room.lineup
    return {"version": version, "owners": {place: o._asdict() for place, o in owners.items()}}


def card_state(card: PhoneCard, playing: Round) -> dict[str, Any]:
    """What a page's script draws a player's own card from."""
    if playing.room.is_race:
        owners = owners_in(card.room_id)
        return {"revision": card.revision, **race_state(card.room, owners)}
    patterns, progress = playing.patterns, progress_of(card, playing)
    won = aim = ""
    if progress.won:
        shout, label = patterns[progress.won - 1].shout, patterns[progress.won - 1].label
        # "Ambo!" names its own prize.
        won = shout if label in shout else _("%(shout)s %(pattern)s.", shout=shout, pattern=label)
    if progress.to_go:
        aim = ngettext(
            "%(pattern)s: %(count)s to go",
            "%(pattern)s: %(count)s to go",
            progress.to_go,
            pattern=patterns[progress.won].label,
        )
    return {
        "revision": card.revision,
        "marked": card.marked_positions(playing.pk),
        "winning": sorted(progress.winning),
        "won": won,
        "aim": aim,
    }
