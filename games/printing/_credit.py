"""The line at the foot of a page that the built-in pictures' licence asks for."""

from games.language import gettext as _
from games.printing._printed import PrintedSet
from games.printing.marks import GREY, Group, Label, Page
from games.printing.options import MARGIN
from games.printing.themes import THEMES
from games.rules.pictures import Ink, Show, is_built_in

_HEIGHT = 11


class Credit:
    """A set has it on every page or on none, so that all its cards are one size."""

    def __init__(
        self, printed: PrintedSet, page_size: tuple[float, float], *, of_cards: bool = False
    ) -> None:
        hidden = of_cards and printed.show is Show.WORDS
        pictures = [printed.free_picture, printed.extras.logo] if hidden else printed.pictures
        is_due = any(map(is_built_in, pictures)) or (
            printed.ink is Ink.COLOUR and printed.has_emoji
        )
        is_due |= of_cards and THEMES[printed.theme].has_pictures
        self.height = _HEIGHT if is_due else 0
        width, height = page_size
        text = _("Pictures by OpenMoji (openmoji.org), under CC BY-SA 4.0")
        label = Label(
            text, width - 2 * MARGIN, _HEIGHT - 2, 7, weight=400, align="left", colour=GREY
        )
        group = Group("", (MARGIN, height - MARGIN - _HEIGHT), [((0, 2), label)])
        self.groups: Page = [group] if is_due else []
