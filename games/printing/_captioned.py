"""A picture with its word beneath, in a square, on a slip or on a calling card."""

import math

from games.printing.marks import Label, Picture, Stamp
from games.printing.text import rough_width
from games.rules.pictures import is_built_in

_LINE = 1.25
# A caption shrinks to this share of its size before it takes a second line, but not below these pt.
_SHRINK, _LEAST = 0.72, 8
_MOST_FOR_WORDS = 0.62
# A drawing has a blank rim of its own, so it can overlap its box by this share on each side.
_RIM = 0.045


def captioned(picture: Picture, caption: Label | None) -> list[Stamp]:
    """`picture` has the whole box, and gives up as much of it as the caption needs."""
    width, height = picture.width, picture.height
    band = min(_caption_height(caption), height * _MOST_FOR_WORDS) if caption else 0
    if is_built_in(picture.picture):
        side = min(width, height - band)
        top, rim = (height - band - side) / 2, side * _RIM
        drawn = picture._replace(width=side + 2 * rim, height=side + 2 * rim)
        stamps: list[Stamp] = [(((width - side) / 2 - rim, top - rim), drawn)]
        bottom = top * 1.4 + side
    else:
        bottom = height - band
        stamps = [((0, 0), picture._replace(height=bottom - band * 0.06))]
    if caption:
        stamps.append(((0, bottom), caption._replace(height=band)))
    return stamps


def _caption_height(caption: Label) -> float:
    small = max(_LEAST, caption.largest * _SHRINK)
    lines = 0.9 * rough_width(caption.text) * small / caption.width
    if lines <= 1:
        return caption.largest * _LINE
    # Lines end short, where words do.
    return math.ceil(lines * 1.2) * small * _LINE
