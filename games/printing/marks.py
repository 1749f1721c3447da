"""Pages as plain values, which the PDF and the browser's sheet both draw.

Lengths are in points, from the top left. A mark is made once and stamped wherever it recurs.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from games.rules.pictures import Ink

BLACK = "#000000"
GREY = "#555555"
BOLD = 750

Point = tuple[float, float]
# One step of a path, as in SVG: M, L, C or Z, and its points.
Step = tuple[str, tuple[Point, ...]]
Outline = tuple[Step, ...]

# How far along its tangent a Bézier control point lies, for a quarter circle of radius 1.
_ARC = 0.5523


class Label(NamedTuple):
    """Text to be set as large as its box allows, up to `largest`."""

    text: str
    width: float
    height: float
    largest: float
    language: str = "en"
    weight: int = 500
    align: Literal["center", "left", "right", "start"] = "center"
    colour: str = BLACK
    colour_emoji: bool = False
    # Whether it shrinks as far as it must, rather than split a word.
    whole_words: bool = False
    # A theme's, which has all of the text. With none, it is set in Noto.
    font: str = ""


class Picture(NamedTuple):
    """A drawing or a photo, as large as its box allows, in the middle of it."""

    picture: str
    width: float
    height: float
    ink: Ink = Ink.COLOUR
    # Its text alternative. An ornament has none.
    text: str = ""


@dataclass(frozen=True, eq=False)
class Shape:
    outline: Outline
    stroke: str | None = None
    thickness: float = 0.5
    fill: str | None = None
    dash: float = 0
    round_ends: bool = False


Mark = Label | Picture | Shape
Stamp = tuple[Point, Mark]


class Group(NamedTuple):
    """Stamps that belong together, such as a card. `name` is for screen readers."""

    name: str
    origin: Point
    stamps: list[Stamp]


Page = list[Group]


@dataclass(frozen=True)
class Document:
    title: str
    page_size: tuple[float, float]
    pages: list[Page]

    def marks(self) -> list[Mark]:
        """Each different mark, once."""
        return list({mark: None for _, mark in self.stamps_by_id.values()})

    @cached_property
    def stamps_by_id(self) -> dict[int, Stamp]:
        """Cards share their stamps, and an identity is many times quicker to hash than a label."""
        stamps = [*chain.from_iterable(group.stamps for page in self.pages for group in page)]
        return dict(zip(map(id, stamps), stamps, strict=True))


def moved(stamps: list[Stamp], across: float, down: float) -> list[Stamp]:
    return [((x + across, y + down), mark) for (x, y), mark in stamps]


def line(start: Point, end: Point) -> Outline:
    return (("M", (start,)), ("L", (end,)))


def rounded_box(x: float, y: float, width: float, height: float, radius: float) -> Outline:
    right, bottom, bend = x + width, y + height, radius * (1 - _ARC)
    return (
        ("M", ((x + radius, y),)),
        ("L", ((right - radius, y),)),
        ("C", ((right - bend, y), (right, y + bend), (right, y + radius))),
        ("L", ((right, bottom - radius),)),
        ("C", ((right, bottom - bend), (right - bend, bottom), (right - radius, bottom))),
        ("L", ((x + radius, bottom),)),
        ("C", ((x + bend, bottom), (x, bottom - bend), (x, bottom - radius))),
        ("L", ((x, y + radius),)),
        ("C", ((x, y + bend), (x + bend, y), (x + radius, y))),
        ("Z", ()),
    )


def circle(x: float, y: float, radius: float) -> Outline:
    return rounded_box(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def star(x: float, y: float, radius: float) -> Outline:
    first, *others = (
        (x + reach * math.sin(turn * math.pi / 5), y - reach * math.cos(turn * math.pi / 5))
        for turn, reach in enumerate([radius, radius * 0.46] * 5)
    )
    return (("M", (first,)), *(("L", (point,)) for point in others), ("Z", ()))


def cut_lines(outline: Outline) -> Shape:
    return Shape(outline, stroke="#999999", thickness=0.4, dash=3)


def short(length: float) -> str:
    """A length as a file gives it."""
    return f"{round(length, 2) + 0:g}"
