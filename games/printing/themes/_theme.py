"""What a theme can say. Its defaults are the classic card."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from games.printing.marks import BLACK, BOLD

WHITE = "#ffffff"


class Typeface(NamedTuple):
    family: str = ""
    regular: int = 500
    bold: int = BOLD
    # Its size and its width beside Noto Sans, for text that is to look as large.
    scale: float = 1
    width: float = 1


_NOTO = Typeface()


class Edge(Enum):
    """The line round a whole card."""

    NONE = auto()
    LINE = auto()
    # Two, with notched corners.
    DOUBLE = auto()
    SCALLOPS = auto()
    # Through the middle of the trim.
    STEM = auto()


class Heading(Enum):
    """What is behind a column's heading."""

    BALLS = auto()
    TABS = auto()
    PENNANTS = auto()
    NOTHING = auto()


class Bit(NamedTuple):
    """One of `_motifs`, in a colour. At a size of 1 it is as wide as the frame."""

    motif: str
    colour: str
    size: float = 1


@dataclass(frozen=True)
class Theme:
    title_type: Typeface = _NOTO
    body_type: Typeface = _NOTO
    # How much larger the type is, and the size in pt below which a preview warns.
    magnified: float = 1
    readable: int = 7
    # Unless the user chooses. With none, it is the game's usual number.
    cards_a_page: int = 0
    tickets_a_page: int = 0

    # For the title and the lines. It, and each of `colours`, reads on white and on any tint.
    ink: str = BLACK
    # The free square's.
    tint: str = "#eeeeee"
    # Of the columns' headings, in turn.
    colours: tuple[str, ...] = (BLACK,)
    # The squares' lines and fills, in turn. `weave` is the step for a column and for a row.
    lines: tuple[str, ...] = (BLACK,)
    fills: tuple[str, ...] = (WHITE,)
    weave: tuple[int, int] = (1, 1)
    line_weight: float = 1
    # As a share of a square. With tiles, each square has an outline of its own.
    rounding: float = 0.117
    has_tiles: bool = False
    heading: Heading = Heading.BALLS

    # The frame's width, as a share of the card's shorter side.
    frame: float = 0
    edge: Edge = Edge.NONE
    edge_colour: str = BLACK
    # Repeated all round the frame, `spacing` times its width apart.
    trim: tuple[Bit, ...] = ()
    spacing: float = 1.4
    is_scattered: bool = False
    # Hung across the top, and in its two corners.
    garland: tuple[Bit, ...] = ()
    corner: Bit | None = None
    # On each side of the title, and in the free square: built-in pictures or motifs.
    ornaments: tuple[str | Bit, ...] = ()
    emblem: str | Bit | None = None

    # For screens: the dark ground, the accent that reads on it, and a built-in picture.
    night: str = ""
    glow: str = ""
    badge: str = ""

    @property
    def has_pictures(self) -> bool:
        return any(isinstance(each, str) for each in (*self.ornaments, self.emblem))

    def in_one_colour(self, ink: str, tint: str, bright: str) -> Self:
        """`bright` fills its motifs."""

        def recoloured(bits: tuple[Bit, ...]) -> tuple[Bit, ...]:
            return tuple(bit._replace(colour=bright) for bit in bits)

        def ornament(each: str | Bit) -> str | Bit:
            return each if isinstance(each, str) else each._replace(colour=bright)

        return replace(
            self,
            ink=ink,
            tint=tint,
            colours=(ink,),
            lines=(ink,),
            fills=(WHITE,)
            if bright == WHITE
            else (WHITE, mixed(tint, WHITE, 0.4))[: len(self.fills)],
            edge_colour=ink,
            trim=recoloured(self.trim),
            garland=recoloured(self.garland),
            corner=self.corner and self.corner._replace(colour=bright),
            ornaments=tuple(map(ornament, self.ornaments)),
            emblem=self.emblem and ornament(self.emblem),
        )


def mixed(colour: str, other: str, share: float) -> str:
    """`share` is how much of the other there is, from 0 to 1."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
