"""The squares' lines and fills: one ruled box, or a tile for each square."""

from collections import defaultdict

from games.printing._geometry import Geometry
from games.printing.marks import Outline, Shape, Stamp, line, rounded_box
from games.printing.themes import WHITE, Theme


def grid_lines(card: Geometry, theme: Theme) -> list[Stamp]:
    boxes: dict[tuple[str, str], Outline] = defaultdict(tuple)
    for position in range(card.grid.rows * card.grid.columns):
        row, column = divmod(position, card.grid.columns)
        turn = column * theme.weave[0] + row * theme.weave[1]
        # A ticket has its blanks tinted instead.
        fill = WHITE if card.grid.spec.has_tickets else theme.fills[turn % len(theme.fills)]
        boxes[theme.lines[turn % len(theme.lines)], fill] += tile(
            card, theme, *card.square_corner(position)
        )
    if theme.has_tiles:
        weight = card.border * 0.55 * theme.line_weight
        shapes = [Shape(outline, ink, weight, fill) for (ink, fill), outline in boxes.items()]
    else:
        shapes = [
            Shape(outline, fill=fill) for (_, fill), outline in boxes.items() if fill != WHITE
        ]
        shapes += _rules(card, theme)
    return [((0, 0), shape) for shape in shapes]


def tile(card: Geometry, theme: Theme, x: float, y: float, inset: float = 0) -> Outline:
    """The square whose corner is given, less the gap between tiles."""
    inset += card.gap
    radius = min(card.square_width, card.square_height) * theme.rounding if theme.has_tiles else 0
    width, height = card.square_width - 2 * inset, card.square_height - 2 * inset
    return rounded_box(x + inset, y + inset, width, height, max(0, radius - inset + card.gap))


def _rules(card: Geometry, theme: Theme) -> list[Shape]:
    grid, left, top, ink = card.grid, card.left, card.top, theme.lines[0]
    width, height = card.square_width * grid.columns, card.square_height * grid.rows
    xs = [left + card.square_width * column for column in range(1, grid.columns)]
    ys = [top + card.square_height * row for row in range(1, grid.rows)]
    rules = [line((x, top), (x, top + height)) for x in xs]
    rules += [line((left, y), (left + width, y)) for y in ys]
    border = rounded_box(left, top, width, height, card.padding * 1.8 if theme.rounding else 0)
    thin = card.border * 0.36 * max(1, theme.line_weight)
    thick = card.border * min(1, theme.line_weight)
    return [Shape(sum(rules, ()), ink, thin), Shape(border, ink, thick)]
