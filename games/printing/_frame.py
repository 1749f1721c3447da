"""A card's lines: those between its squares, and those round them."""

from games.printing._geometry import Geometry
from games.printing.marks import Shape, Stamp, line, rounded_box
from games.printing.options import Accent


def grid_lines(card: Geometry, accent: Accent) -> list[Stamp]:
    grid, left, top = card.grid, card.left, card.top
    width, height = card.square_width * grid.columns, card.square_height * grid.rows
    xs = [left + card.square_width * column for column in range(1, grid.columns)]
    ys = [top + card.square_height * row for row in range(1, grid.rows)]
    rules = [line((x, top), (x, top + height)) for x in xs]
    rules += [line((left, y), (left + width, y)) for y in ys]
    border = rounded_box(left, top, width, height, card.padding * 1.8)
    return [
        ((0, 0), Shape(sum(rules, ()), stroke=accent.ink, thickness=card.border * 0.36)),
        ((0, 0), Shape(border, stroke=accent.ink, thickness=card.border)),
    ]
