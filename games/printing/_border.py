"""A theme's frame round a whole card: its edge, trim, garland and corners."""

import math
from collections.abc import Iterator
from itertools import cycle, pairwise

from games.printing._motifs import Placed, motif_stamps
from games.printing.marks import Outline, Point, Shape, Stamp, line, moved, rounded_box
from games.printing.themes import WHITE, Edge, Theme, mixed

_THINNEST, _THICKEST = 6, 24
# Between the frame and the card, as a share of the frame's width.
_GAP = 0.3
# The golden angle, whose multiples never settle into a pattern.
_SCATTER = 2.4


class Border:
    """What it frames has its corner at (0, 0), so the frame starts at minus `left` and `top`."""

    def __init__(self, theme: Theme, width: float, height: float) -> None:
        self._theme = theme
        self._width = width
        self._band = band = theme.frame and min(
            _THICKEST, max(_THINNEST, min(width, height) * theme.frame)
        )
        self._drop = band * max((bit.size for bit in theme.garland), default=0)
        self.left = band * (1 + _GAP)
        self.top = max(self.left, self._drop * 1.25)
        self.bottom = band * (1 + _GAP / 3)
        # For what it frames.
        self.room = width - 2 * self.left, height - self.top - self.bottom

    def stamps(self, inner_height: float) -> list[Stamp]:
        if not self._band:
            return []
        height = self.top + inner_height + self.bottom
        edge: list[Stamp] = [((0, 0), shape) for shape in self._edge(height)]
        motifs = motif_stamps([*self._trim(height), *self._garland(), *self._corners()])
        return moved(edge + motifs, -self.left, -self.top)

    def _edge(self, height: float) -> Iterator[Shape]:
        band, width, colour = self._band, self._width, self._theme.edge_colour
        weight = max(0.8, band * 0.085)

        def box(inset: float, radius: float, top: float = 0) -> Outline:
            return rounded_box(
                inset, inset + top, width - 2 * inset, height - 2 * inset - top, radius
            )

        match self._theme.edge:
            case Edge.LINE:
                yield Shape(box(weight, band * 0.6, top=self._drop * 0.25), colour, weight)
            case Edge.STEM:
                yield Shape(box(band / 2, band * 0.3), colour, weight * 0.7)
            case Edge.DOUBLE:
                yield Shape(_notched(width, height, weight, band * 0.8), colour, weight)
                yield Shape(_notched(width, height, band * 0.3, band * 0.8), colour, weight * 0.35)
            case Edge.SCALLOPS:
                fill = mixed(colour, WHITE, 0.78 if self._theme.fills != (WHITE,) else 1)
                yield Shape(_scallops(width, height, band * 0.5), colour, weight * 0.7, fill)
                yield Shape(box(band * 0.75, band * 0.6), colour, weight * 0.6, WHITE, dash=3)
            case Edge.NONE if self._drop:
                string = (line(a, b) for a, b in pairwise(self._string(60)))
                yield Shape(sum(string, ()), self._theme.ink, weight * 0.45, round_ends=True)

    def _trim(self, height: float) -> Iterator[Placed]:
        theme, band = self._theme, self._band
        # A garland or a corner has its part of the frame to itself.
        taken = band * theme.corner.size if theme.corner else 0
        bits = cycle(theme.trim)
        for step, (x, y, heading) in enumerate(
            _round_box(self._width, height, band / 2, band * theme.spacing)
        ):
            bit = next(bits, None)
            if (
                not bit
                or y < self._drop * 1.4
                or math.hypot(min(x, self._width - x), y) < taken * 1.08
            ):
                continue
            radius = band * bit.size / 2 * 0.96
            turn = heading if theme.edge is Edge.STEM else 0.3 * math.sin(step * _SCATTER)
            if theme.is_scattered:
                aside = (band * 0.48 - radius) * math.sin(step * _SCATTER * 3)
                x, y = x - aside * math.sin(heading), y + aside * math.cos(heading)
                turn *= 1 if theme.corner else 5
            yield Placed(bit, (x, y), radius, turn)

    def _string(self, pieces: int) -> list[Point]:
        """Two swags, or a straight line where the card has an edge to hang things on."""
        sag = self._drop * 0.38 if self._theme.edge is Edge.NONE else 0
        shares = (n / pieces for n in range(pieces + 1))
        return [(1 + (self._width - 2) * t, 1 + sag * abs(math.sin(math.tau * t))) for t in shares]

    def _garland(self) -> Iterator[Placed]:
        if not self._drop:
            return
        radius = self._drop / 2
        spans = list(pairwise(self._string(2 * round(self._width / self._drop / 2))))
        is_hung = self._theme.edge is Edge.NONE
        for bit, ((x, y), (to_x, to_y)) in zip(
            cycle(self._theme.garland), spans if is_hung else spans[1:-1]
        ):
            turn, below = math.atan2(to_y - y, to_x - x), radius * (0.68 if is_hung else 0.95)
            centre = (
                (x + to_x) / 2 - below * math.sin(turn),
                (y + to_y) / 2 + below * math.cos(turn),
            )
            yield Placed(bit, centre, radius, turn)

    def _corners(self) -> Iterator[Placed]:
        if bit := self._theme.corner:
            radius = self._band * bit.size / 2
            yield Placed(bit, (radius + 1, radius + 1), radius)
            yield Placed(bit, (self._width - radius - 1, radius + 1), radius, is_mirrored=True)


def _round_box(
    width: float, height: float, inset: float, step: float
) -> Iterator[tuple[float, float, float]]:
    """Even steps clockwise round a box, with one on each corner, and the heading at each."""
    right, bottom = width - inset, height - inset
    corners = [(inset, inset), (right, inset), (right, bottom), (inset, bottom), (inset, inset)]
    for (x, y), (to_x, to_y) in pairwise(corners):
        count = max(1, round(math.hypot(to_x - x, to_y - y) / step))
        for n in range(count):
            yield (
                x + (to_x - x) * n / count,
                y + (to_y - y) * n / count,
                math.atan2(to_y - y, to_x - x),
            )


def _scallops(width: float, height: float, depth: float) -> Outline:
    points = [(x, y) for x, y, _heading in _round_box(width, height, depth, depth * 2.2)]
    outline: Outline = (("M", (points[0],)),)
    for (x, y), (to_x, to_y) in pairwise([*points, points[0]]):
        out = depth * 1.15 / math.hypot(to_x - x, to_y - y)
        across, down = (to_y - y) * out, (x - to_x) * out
        outline += (("C", ((x + across, y + down), (to_x + across, to_y + down), (to_x, to_y))),)
    return (*outline, ("Z", ()))


def _notched(width: float, height: float, inset: float, notch: float) -> Outline:
    """A box with a quarter circle bitten from each corner."""
    near, far, bend = inset, inset + notch, inset + notch * 0.55
    quarter = ((near, far), (bend, far), (far, bend), (far, near))
    outline: Outline = ()
    for right, low in ((False, False), (True, False), (True, True), (False, True)):
        points = [(width - x if right else x, height - y if low else y) for x, y in quarter]
        first, *curve = points[::-1] if right != low else points
        outline += (("L" if outline else "M", (first,)), ("C", tuple(curve)))
    return (*outline, ("Z", ()))
