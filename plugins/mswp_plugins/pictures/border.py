"""What is drawn around the cells: their names, and the sides of a board that wraps or is cut."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import mswp
from mswp_plugins.pictures.drawing import Drawing
from mswp_plugins.pictures.geometry import NAME_LINE, REACH, bounding_box, is_pair
from mswp_plugins.pictures.text_metrics import ems, name_of

_MARGIN = 16
_RULER = 20
_CORNER_NAME = 7
_TOOTH = 8


class Label(NamedTuple):
    x: float
    y: float
    text: str


class WrapArrow(NamedTuple):
    """An arrow along a side. That side is joined to the one with as many `heads`, tip to tip."""

    x: float
    y: float
    length: float
    angle: int
    heads: int


class CutLine(NamedTuple):
    """A zigzag along a side beyond which the board goes on."""

    x: float
    y: float
    teeth: int
    angle: int


class Border:
    """The measures of a board with all that surrounds it, in pixels.

    `left` and `top` are the picture's corner, and `box` holds the cells and the counts.
    """

    def __init__(self, drawing: Drawing) -> None:
        self._view, self._graph, self._geometry = drawing.view, drawing.graph, drawing.geometry
        tile, rulers = self._geometry.tile, not drawing.paper
        self._shape = mswp.lattice(drawing.graph) if tile in REACH else None
        self._box = self._geometry.extent
        boxes = [self._box]
        self.arrows, self.cuts = list(self._arrows()), list(self._cuts())
        gap = 8 if self.arrows or self.cuts else 0
        for i, (x, y, *_) in drawing.heads.items():
            half = max(14, 8 * ems(str(drawing.groups[i])))
            boxes.append((x - half, y - 12, x + half, y + 12))
        left, top, right, bottom = bounding_box(boxes)
        self.box = left, top, _, _ = left - gap, top - gap, right + gap, bottom + gap
        in_rows = self._shape or (tile == "flat-hex" and all(map(is_pair, self._graph)))
        self.columns, self.rows = self._rulers() if in_rows and rulers else ([], [])
        self.names = [] if in_rows or (tile != "disc" and not rulers) else list(self._names())
        self.left = left - _MARGIN - (_RULER if self.rows else 0)
        self.top = top - _MARGIN - (_RULER - 6 if rulers and tile in REACH else 0)

    def _rulers(self) -> tuple[list[Label], list[Label]]:
        columns: dict[int, float] = {}
        for (column, _), (x, _) in self._geometry.centres.items():
            columns[column] = min(x, columns.get(column, x))
        rows = {row: y for (_, row), (_, y) in self._geometry.centres.items()}
        left, top, _, _ = self.box
        return (
            [Label(x, top - 9, str(n)) for n, x in sorted(columns.items())],
            [Label(left - 12, y, str(n)) for n, y in sorted(rows.items())],
        )

    def _names(self) -> Iterator[Label]:
        """A name under each disc, or over each block of squares."""
        geometry = self._geometry
        for cell, lines in geometry.name_tags.items():
            x, y = geometry.centres[cell][0], geometry.box(cell)[3] + 7 - NAME_LINE * len(lines)
            yield from (Label(x, y + NAME_LINE * i, line) for i, line in enumerate(lines))
        if geometry.tile == "square":
            taken = set(geometry.centres.values())
            around = [(-32, 0), (-32, -32), (0, -32), (32, -32)]
            for cell, (x, y) in geometry.centres.items():
                if taken.isdisjoint((x + across, y + down) for across, down in around):
                    yield Label(x, y - 24, name_of(cell, _CORNER_NAME))

    def _cuts(self) -> Iterator[CutLine]:
        left, top, right, bottom = self._box
        across, down = int((right - left) / _TOOTH), int((bottom - top) / _TOOTH)
        sides = {
            "left": CutLine(left - 3, top, down, 90),
            "top": CutLine(right, top - 3, across, 180),
            "right": CutLine(right + 3, bottom, down, -90),
            "bottom": CutLine(left, bottom + 3, across, 0),
        }
        return (sides[side] for side in self._view.cut_sides)

    def _arrows(self) -> Iterator[WrapArrow]:
        if not self._shape:
            return
        _, width, height = self._shape
        left, top, right, bottom = self._box
        columns = [[(x, y) for y in range(height)] for x in range(width)]
        if way := _wraps(self._graph, columns):
            yield WrapArrow(left - 5, (top + bottom) / 2, bottom - top, 90, 1)
            yield WrapArrow(right + 5, (top + bottom) / 2, bottom - top, 90 * way, 1)
        if way := _wraps(self._graph, list(zip(*columns, strict=True))):
            yield WrapArrow((left + right) / 2, top - 5, right - left, 0, 2)
            yield WrapArrow((left + right) / 2, bottom + 5, right - left, 90 - 90 * way, 2)


def _wraps(graph: Any, lines: Sequence[Sequence[Any]]) -> int:
    """How the first line is joined to the last. 0 if cells just see across the board."""
    if len(lines) <= 3 or _join_direction(graph, lines[0], lines[-2]):
        return 0
    return _join_direction(graph, lines[0], lines[-1])


def _join_direction(graph: Any, side: Sequence[Any], opposite: Sequence[Any]) -> int:
    """1 if the sides are joined cell to cell, -1 if they are with a twist, and otherwise 0."""
    for way in (1, -1):
        pairs = [(a, b) for a, b in zip(side, opposite[::way], strict=True) if a in graph]
        joined = [graph.has_edge(a, b) for a, b in pairs if b in graph]
        if joined and all(joined):
            return way
    return 0
