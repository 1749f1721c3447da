from django import template
from django.db.models import QuerySet

from games.models import CardSet, Room
from games.rules.cards import Game, Item, call_name

register = template.Library()


@register.filter
def on_set(rooms: QuerySet[Room], card_set: CardSet) -> QuerySet[Room]:
    return rooms.filter(card_set=card_set)


@register.filter
def called_as(item: Item, game: str) -> str:
    return call_name(Game(game), item)
