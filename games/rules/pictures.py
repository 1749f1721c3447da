"""A picture is one string: an emoji for a built-in one, or "photo:" and the key of an upload."""

import re
from enum import StrEnum

from games.language import gettext as _

PHOTO = "photo:"
# How a photo starts in a file.
INLINE = "data:"
_PHOTO = re.compile(f"{PHOTO}([0-9a-f]{{32}})")


def photo_key(picture: str) -> str:
    """Empty unless the picture is a photo."""
    return found[1] if (found := _PHOTO.fullmatch(picture)) else ""


def is_built_in(picture: str) -> bool:
    return bool(picture) and not picture.startswith(PHOTO)


class Show(StrEnum):
    """What a square shows of an entry that has a picture. Any other shows its word."""

    BOTH = "both"
    PICTURES = "pictures"
    WORDS = "words"

    @property
    def label(self) -> str:
        return {
            Show.BOTH: _("Pictures and words"),
            Show.PICTURES: _("Pictures only"),
            Show.WORDS: _("Words only"),
        }[self]


class Ink(StrEnum):
    """How pictures and emoji are printed."""

    COLOUR = "colour"
    OUTLINE = "outline"

    @property
    def label(self) -> str:
        return _("Colour") if self is Ink.COLOUR else _("Outline, to copy or colour in")


class Size(StrEnum):
    """The copies that are kept of a photo."""

    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"

    @property
    def pixels(self) -> int:
        """Of the longer side: for a phone's square, a square on paper, and a whole page."""
        return {Size.SMALL: 280, Size.MEDIUM: 720, Size.LARGE: 1_500}[self]
