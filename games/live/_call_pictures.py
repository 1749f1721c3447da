"""A picture that is the call has an address of its own, since its usual one names the answer."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Round
from games.rules.pictures import Size


def sealed_address(playing: Round, number: int, size: Size) -> str:
    return reverse("call-picture", args=[playing.room.code, number, _seal(playing, number), size])


def sealed_picture(playing: Round, number: int, seal: str) -> str:
    """Empty unless that call has been made, and this is its seal."""
    if 1 <= number <= len(playing.calls) and constant_time_compare(seal, _seal(playing, number)):
        return playing.room.card_set.faces.of(playing.calls[number - 1]).picture
    return ""


def _seal(playing: Round, number: int) -> str:
    # With the item, since browsers keep the picture, and an undo can give its number to another.
    call = f"{playing.room.code} {playing.number} {number} {playing.calls[number - 1]}"
    return salted_hmac(__name__, call, algorithm="sha256").hexdigest()[:20]
