from django import template
from django.utils.translation import get_language

from games.language import gettext as _
from games.models import CardSet, Room
from games.pictures import name_of
from games.rules.limits import MAX_PHOTO_BYTES, MAX_PHOTOS
from games.rules.pictures import Size, photo_key
from games.services._addresses import picture_address as _address

register = template.Library()


@register.simple_tag
def picture_address(picture: str, size: str = "", through: CardSet | Room | None = None) -> str:
    return _address(picture, Size(size or Size.SMALL), through or None)


@register.simple_tag
def picture_name(picture: str, language: str = "") -> str:
    """For where a picture stands for no entry yet."""
    return _("Photo") if photo_key(picture) else name_of(picture, language or get_language() or "")


@register.simple_tag
def photo_limits() -> dict[str, int]:
    return {"bytes": MAX_PHOTO_BYTES, "megabytes": MAX_PHOTO_BYTES // 2**20, "count": MAX_PHOTOS}
