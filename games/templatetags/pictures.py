from django import template

from games.models import CardSet, Room
from games.rules.pictures import Size
from games.services._addresses import picture_address as _address

register = template.Library()


@register.simple_tag
def picture_address(picture: str, size: str = "", through: CardSet | Room | None = None) -> str:
    return _address(picture, Size(size or Size.SMALL), through or None)
