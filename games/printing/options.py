"""The choices that a user has about paper."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from games.rules.cards import TICKETS_IN_STRIP, Game

# Every length in this package is in points.
MM = 72 / 25.4
MARGIN = 10 * MM
PER_PAGE = (1, 2, 4, 6)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        """Width and height, upright."""
        return (210 * MM, 297 * MM) if self is Paper.A4 else (612, 792)


class Orientation(StrEnum):
    LANDSCAPE = "landscape"
    PORTRAIT = "portrait"


class Accent(StrEnum):
    NONE = "none"
    RED = "red"
    ORANGE = "orange"
    GREEN = "green"
    TEAL = "teal"
    BLUE = "blue"
    PURPLE = "purple"
    PINK = "pink"

    @property
    def ink(self) -> str:
        return _COLOURS[self][0]

    @property
    def tint(self) -> str:
        return _COLOURS[self][1]


# Each ink is dark enough to survive a black-and-white copier.
_COLOURS = {
    Accent.NONE: ("#000000", "#eeeeee"),
    Accent.RED: ("#c4161c", "#fde6e4"),
    Accent.ORANGE: ("#c75300", "#ffecd6"),
    Accent.GREEN: ("#1c7a2e", "#e3f4e0"),
    Accent.TEAL: ("#00757f", "#dcf3f4"),
    Accent.BLUE: ("#1a56c4", "#e2ecfd"),
    Accent.PURPLE: ("#6d35b8", "#eee5fb"),
    Accent.PINK: ("#c41d7f", "#fde4f1"),
}


@dataclass(frozen=True)
class PrintOptions:
    paper: Paper = Paper.A4
    orientation: Orientation = Orientation.LANDSCAPE
    per_page: int = 2
    name_line: bool = False
    accent: Accent = Accent.NONE

    @classmethod
    def of(cls, game: Game, choices: Mapping[str, Any]) -> Self:
        """What was chosen, and the game's defaults for the rest."""
        usual = cls()
        if game is Game.BALL_90:
            usual = cls(orientation=Orientation.PORTRAIT, per_page=TICKETS_IN_STRIP)
        return cls(
            Paper(choices.get("paper", usual.paper)),
            Orientation(choices.get("orientation", usual.orientation)),
            choices.get("per_page", usual.per_page),
            choices.get("name_line", usual.name_line),
            Accent(choices.get("accent", usual.accent)),
        )

    @property
    def page_size(self) -> tuple[float, float]:
        width, height = self.paper.size
        return (width, height) if self.orientation is Orientation.PORTRAIT else (height, width)
