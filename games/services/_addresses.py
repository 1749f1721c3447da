"""Where a page finds a picture."""

from django.urls import reverse

from games.models import CardSet, Room
from games.pictures import code_of
from games.rules.pictures import Size, photo_key


def picture_address(picture: str, size: Size, through: CardSet | Room | None = None) -> str:
    """A photo is private, so its address names the set or the room that lets the viewer see it."""
    if not (key := photo_key(picture)):
        return reverse("built-in-picture", args=[code_of(picture)])
    if isinstance(through, Room):
        return reverse("room-photo", args=[through.code, key, size])
    if through and through.pk:
        return reverse("set-photo", args=[through.token, key, size])
    return reverse("photo", args=[key, size])
