"""Small drawings for frames. Each fits a circle of radius 1, and heads to the right."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from games.printing.marks import BLACK, Outline, Point, Shape, Stamp, circle, rounded_box, star
from games.printing.themes import WHITE, Bit


class _Layer(NamedTuple):
    outline: Outline
    # Of its line, in the motif's own units. With none, it is filled.
    thickness: float = 0
    # In place of the theme's.
    colour: str = ""


class Placed(NamedTuple):
    bit: Bit
    centre: Point
    radius: float
    # Clockwise, in radians.
    turn: float = 0
    is_mirrored: bool = False


def motif_stamps(motifs: Iterable[Placed]) -> list[Stamp]:
    """One shape for each pen, so that a frame of a hundred motifs is a few stamps."""
    pens: dict[tuple[bool, str, float], Outline] = defaultdict(tuple)
    for each in motifs:
        is_hollow = each.bit.colour == WHITE
        for outline, thickness, own in _motifs()[each.bit.motif]:
            colour = WHITE if is_hollow else own or each.bit.colour
            pen = bool(own), colour, round(thickness * each.radius, 2)
            scale = cmath.rect(each.radius, each.turn)
            pens[pen] += _moved(outline, scale, complex(*each.centre), each.is_mirrored)
    return [((0, 0), _shape(pens[pen], *pen[1:])) for pen in sorted(pens)]


def _shape(outline: Outline, colour: str, thickness: float) -> Shape:
    """White stands for no colour, which leaves black lines to colour in."""
    if thickness:
        return Shape(outline, BLACK if colour == WHITE else colour, thickness, round_ends=True)
    return Shape(outline, BLACK if colour == WHITE else None, fill=colour)


def _moved(outline: Outline, scale: complex, to: complex = 0, mirrored: bool = False) -> Outline:
    """A complex `scale` turns as well."""

    def point(x: float, y: float) -> Point:
        moved = complex(x, y) * scale
        return to.real + (-moved.real if mirrored else moved.real), to.imag + moved.imag

    return tuple((letter, tuple(point(*each) for each in points)) for letter, points in outline)


def _path(steps: str) -> Outline:
    """As in SVG, with a space before each letter and number."""
    outline: list[tuple[str, tuple[Point, ...]]] = []
    for word in steps.split():
        if word.isalpha():
            outline.append((word, ()))
        else:
            x, y = map(float, word.split(","))
            outline[-1] = outline[-1][0], (*outline[-1][1], (x, y))
    return tuple(outline)


def _round(outline: Outline, times: int) -> Outline:
    return sum((_moved(outline, cmath.rect(1, math.tau * n / times)) for n in range(times)), ())


def _web() -> Outline:
    """It fills the corner whose point is at the top left."""
    spokes = [cmath.rect(2, math.pi / 2 * n / 4) for n in range(5)]
    outline: Outline = ()
    for spoke in spokes:
        outline += _moved(_path("M 0,0 L 1,0"), spoke, -1 - 1j)
    for reach in (0.24, 0.46, 0.68, 0.9):
        for start, end in pairwise(spokes):
            sag = _path("M 0,0 C .3,.2 .7,.2 1,0")
            outline += _moved(sag, (end - start) * reach, start * reach - 1 - 1j)
    return outline


@cache
def _motifs() -> dict[str, list[_Layer]]:
    leaf = _path("M 0,0 C .25,-.3 .7,-.26 1,0 C .7,.26 .25,.3 0,0 Z")
    wing = _path(
        "M 0,-.18 L .07,-.18 L .15,-.4 L .2,-.1 C .4,-.05 .55,-.2 .6,-.42 C .85,-.3 1,-.05 1,.2 "
        "C .85,.05 .7,.08 .62,.28 C .45,.12 .25,.18 0,.5 Z"
    )
    spray = _moved(leaf, -0.5 - 0.12j, -0.5 - 0.06j)
    for x, y, size in (
        (-0.42, -0.04, 0.46),
        (-0.1, 0.03, 0.52),
        (0.24, 0.06, 0.56),
        (0.6, 0.05, 0.5),
    ):
        spray += _moved(leaf, cmath.rect(size, -2.3), complex(x, y))
        spray += _moved(leaf, cmath.rect(size, 2.5), complex(x + 0.1, y))
    pair = _moved(leaf, cmath.rect(1.2, -0.85), -0.7) + _moved(leaf, cmath.rect(1.2, 0.85), -0.2)
    heart = "M 0,.9 C -1.5,-.1 -.7,-1.25 0,-.45 C .7,-1.25 1.5,-.1 0,.9 Z"
    moon = "M .3,-.95 C -1.3,-.9 -1.3,.9 .3,.95 C -.5,.55 -.5,-.55 .3,-.95 Z"
    arm = "M 0,0 L 0,-.94 M -.24,-.76 L 0,-.52 L .24,-.76"
    streamer = "M -.85,0 C -.5,-.8 -.3,.1 -.25,.15 C 0,.7 .15,-.1 .25,-.2 C .45,-.5 .6,.4 .85,.1"
    gem = "M .33,-.42 L .13,-.66 L .23,-.8 L .43,-.8 L .53,-.66 Z"
    return {
        "bat": [_Layer(wing + _moved(wing, 1, mirrored=True))],
        "binding": [
            _Layer(circle(0, 0.62, 0.26)),
            _Layer(_path("M 0,.6 C -.5,.2 -.5,-.85 0,-.85 C .25,-.85 .35,-.6 .35,-.4"), 0.16),
        ],
        "dot": [_Layer(circle(0, 0, 1))],
        "flag": [_Layer(_path("M -.72,-.68 L .72,-.68 L 0,.9 Z"))],
        "flower": [
            _Layer(_round(circle(0, -0.6, 0.39), 5)),
            _Layer(circle(0, 0, 0.33), colour="#ffd23f"),
        ],
        "heart": [_Layer(_path(heart))],
        "leaves": [_Layer(pair)],
        "moon": [_Layer(_path(moon))],
        "rings": [
            _Layer(circle(-0.33, 0.2, 0.56) + circle(0.33, 0.2, 0.56), 0.075),
            _Layer(_path(gem), 0.05),
        ],
        "snowflake": [_Layer(_round(_path(arm), 6), 0.11)],
        "sprig": [_Layer(spray), _Layer(_path("M 1,0 C .4,.12 -.1,.06 -.55,-.07"), 0.03)],
        "square": [_Layer(rounded_box(-0.7, -0.7, 1.4, 1.4, 0.2))],
        "star": [_Layer(star(0, 0.05, 0.95))],
        "streamer": [_Layer(_path(streamer), 0.2)],
        "strip": [_Layer(rounded_box(-0.85, -0.3, 1.7, 0.6, 0.1))],
        "triangle": [_Layer(_path("M 0,-.85 L .85,.6 L -.85,.6 Z"))],
        "web": [_Layer(_web(), 0.018)],
    }
