from typing import Any

from django import template
from django.db.models import QuerySet

from games.models import CardSet, PhoneCard, Room, Round
from games.rules.cards import Game, Item, call_name
from games.templatetags.cards import text_card

register = template.Library()


@register.inclusion_tag("rooms/_phone_card.html")
def phone_card(card: PhoneCard, playing: Round) -> dict[str, Any]:
    room = playing.room
    return text_card(
        room.card_set, card.squares, str(card), card.marked_items(playing.pk), room=room
    )


@register.filter
def on_set(rooms: QuerySet[Room], card_set: CardSet) -> QuerySet[Room]:
    return rooms.filter(card_set=card_set)


@register.filter
def called_as(item: Item, game: str) -> str:
    return call_name(Game(game), item)


@register.filter
def picture_in(item: Item, card_set: CardSet) -> str:
    return card_set.faces.of(item).picture
