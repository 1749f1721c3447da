"""The top of one card, for choosing a theme."""

from games.printing.design import CardDesign, PrintedSet
from games.printing.marks import Document, Group
from games.printing.options import Accent
from games.rules.cards import Squares

_RIM = 10
_SHOWN = 200


def thumbnail(printed: PrintedSet, accent: Accent, number: int, squares: Squares) -> Document:
    """Its shape is the same for any paper, so it is typeset once."""
    width, height = (300, _SHOWN - _RIM) if printed.grid.spec.has_tickets else (300, 370)
    design = CardDesign(printed, width, height, name_line=False, accent=accent)
    left, top = design.inset
    origin = _RIM + left, _RIM + top + (height - design.height) / 2
    stamps = [each for each in design.stamps(number, squares) if each[0][1] + top < _SHOWN]
    return Document(printed.name, (width + 2 * _RIM, _RIM + _SHOWN), [[Group("", origin, stamps)]])
