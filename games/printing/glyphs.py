"""Turns typst's SVG of a label into one path, which a browser draws many times faster."""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

_SVG = "{http://www.w3.org/2000/svg}"
_HREF = "{http://www.w3.org/1999/xlink}href"
# typst starts each glyph here, and gives every later step relative to the one before.
_ORIGIN = "M 0 0"
_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")
_NEEDLESS_SPACE = re.compile(r"(?<=[a-zA-Z]) | (?=-)")


def merge_glyphs(svg: str, colour: str) -> str:
    root = fromstring(svg)
    outlines = {f"#{glyph.get('id')}": _outline(glyph) for glyph in root.iter(f"{_SVG}symbol")}
    if None in outlines.values():
        # Colour emoji, or a colour font from an admin's own folder.
        return svg[svg.index(">") + 1 : svg.rindex("</svg>")]
    steps = (f"M{_units(x)} {_units(y)}{outlines[name]}" for name, x, y in _placed(root, 0, 0))
    return f'<path transform="scale(.01 -.01)" fill="{colour}" d="{"".join(steps)}"/>'


def _outline(glyph: Element) -> str | None:
    if len(glyph) == 1 and glyph[0].keys() == ["d"] and glyph[0].attrib["d"].startswith(_ORIGIN):
        return _shortened(glyph[0].attrib["d"].removeprefix(_ORIGIN))
    return None


@lru_cache(maxsize=2_000)
def _shortened(steps: str) -> str:
    return _NEEDLESS_SPACE.sub("", _NUMBER.sub(lambda number: _units(float(number[0])), steps))


def _units(points: float) -> str:
    """Whole hundredths of a point, which are shorter to write than decimals."""
    return str(round(points * 100))


def _placed(parent: Element, x: float, y: float) -> Iterator[tuple[str, float, float]]:
    """Each glyph and its origin. As in a font, y runs upward."""
    for child in parent:
        if child.tag == f"{_SVG}use":
            yield child.attrib[_HREF], x + float(child.attrib["x"]), y + float(child.attrib["y"])
        elif child.tag == f"{_SVG}g":
            # A translation, or the matrix that flips a run of text: both end with the offset.
            numbers = [float(number) for number in _NUMBER.findall(child.get("transform", "0"))]
            across, down = numbers[-2:] if len(numbers) > 1 else (numbers[0], 0)
            yield from _placed(child, x + across, y - down)
