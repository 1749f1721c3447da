"""A race. Every player holds a copy of one card, and a square is marked on at most one of them.

That holds because every tap is made under the room's lock. Card 1 is the original, and nobody's.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import F, QuerySet

from games.language import gettext as _
from games.models import PhoneCard, Player, Room
from games.rules._link_play import colour_of, initial_for
from games.rules.wordlists import text_key


class Owner(NamedTuple):
    side: int
    colour: str
    initial: str
    name: str


def owners_in(room_id: int) -> dict[int, Owner]:
    """Of each square that is taken, by its position."""
    columns = ("marks", "player__side", "player__initial", "player__team", "player__name")
    return {
        place: Owner(side, colour_of(side), initial, team or name)
        for marks, side, initial, team, name in _holding(room_id).values_list(*columns)
        for place in PhoneCard.positions(marks)
    }


def pick_side(player: Player) -> None:
    """For a player who is not yet saved: that of their team, or else a new one."""
    others = list(player.room.players.values_list("team", "side", "initial"))
    mates = (other for other in others if text_key(other[0]) == text_key(player.team))
    if player.team and (mate := next(mates, None)):
        player.team, player.side, player.initial = mate
        return
    player.side = max((side + 1 for _team, side, _initial in others), default=0)
    in_use = {text_key(initial) for _team, _side, initial in others}
    player.initial = initial_for(player.team or player.name, in_use)


def copy_the_card(player: Player) -> None:
    last = player.room.phone_cards.latest("number")
    player.cards.create(room=player.room, number=last.number + 1, squares=last.squares)


def take_squares(
    card: PhoneCard, player: Player, *, on: Collection[int], off: Collection[int]
) -> list[str]:
    """Take those that are free, and give back those of the player's side.

    It returns a sentence for each that another side had first, and leaves `card` to be saved.
    """
    others = _holding(player.room_id).exclude(pk=card.pk).select_related("player")
    wanted, given_back, lost = PhoneCard.bits(on), PhoneCard.bits(off), []
    for other in others:
        assert other.player
        if other.player.side != player.side:
            name = other.player.team or other.player.name
            beaten = (card.squares[place] for place in on if other.marks >> place & 1)
            lost += [_("%(name)s got “%(square)s” first.", name=name, square=s) for s in beaten]
        elif other.marks & given_back:
            other.marks &= ~given_back
            other.save(update_fields=["marks"])
        wanted &= ~other.marks
    card.marks = (card.marks | wanted) & ~given_back
    return lost


def give_up_lost_squares(room: Room, player_id: int) -> None:
    """While a player is removed their squares are free, and others keep any that they took."""
    taken = sum(_holding(room.pk).values_list("marks", flat=True))
    room.phone_cards.filter(player=player_id).update(marks=F("marks").bitand(~taken))


def _holding(room_id: int) -> QuerySet[PhoneCard]:
    return PhoneCard.objects.filter(room=room_id, marks__gt=0, player__removed=False)
