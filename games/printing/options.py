"""The choices that a user has about paper."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from games.language import gettext as _
from games.language import gettext_noop, pgettext
from games.printing.themes import THEMES
from games.rules.cards import Game
from games.rules.themes import ThemeName

# Every length in this package is in points.
MM = 72 / 25.4
MARGIN = 10 * MM
PER_PAGE = (1, 2, 4, 6)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def label(self) -> str:
        return "A4" if self is Paper.A4 else pgettext("paper size", "Letter")

    @property
    def size(self) -> tuple[float, float]:
        """Width and height, upright."""
        return (210 * MM, 297 * MM) if self is Paper.A4 else (612, 792)


class Orientation(StrEnum):
    LANDSCAPE = "landscape"
    PORTRAIT = "portrait"

    @property
    def label(self) -> str:
        return _("Landscape") if self is Orientation.LANDSCAPE else _("Portrait")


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
    def label(self) -> str:
        return _(_COLOURS[self][2])

    @property
    def ink(self) -> str:
        return _COLOURS[self][0]

    @property
    def tint(self) -> str:
        return _COLOURS[self][1]


# Each ink is dark enough to survive a black-and-white copier.
_COLOURS = {
    Accent.NONE: ("#000000", "#eeeeee", gettext_noop("None")),
    Accent.RED: ("#c4161c", "#fde6e4", gettext_noop("Red")),
    Accent.ORANGE: ("#c75300", "#ffecd6", gettext_noop("Orange")),
    Accent.GREEN: ("#1c7a2e", "#e3f4e0", gettext_noop("Green")),
    Accent.TEAL: ("#00757f", "#dcf3f4", gettext_noop("Teal")),
    Accent.BLUE: ("#1a56c4", "#e2ecfd", gettext_noop("Blue")),
    Accent.PURPLE: ("#6d35b8", "#eee5fb", gettext_noop("Purple")),
    Accent.PINK: ("#c41d7f", "#fde4f1", gettext_noop("Pink")),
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
        """What was chosen, and the game's and the theme's defaults for the rest."""
        turn = Orientation.PORTRAIT if game.spec.prints_upright else Orientation.LANDSCAPE
        theme = THEMES[choices.get("theme", ThemeName.CLASSIC)]
        per_page = theme.tickets_a_page if game.spec.has_tickets else theme.cards_a_page
        usual = cls(orientation=turn, per_page=per_page or game.spec.per_page)
        return cls(
            Paper(choices.get("paper", usual.paper)),
            Orientation(choices.get("orientation", usual.orientation)),
            choices.get("per_page", usual.per_page),
            choices.get("name_line", usual.name_line),
            Accent(choices.get("accent", usual.accent)),
        )

    @property
    def paper_label(self) -> str:
        if self.orientation is Orientation.PORTRAIT:
            return _("%(paper)s portrait", paper=self.paper.label)
        return _("%(paper)s landscape", paper=self.paper.label)

    @property
    def page_size(self) -> tuple[float, float]:
        width, height = self.paper.size
        return (width, height) if self.orientation is Orientation.PORTRAIT else (height, width)
