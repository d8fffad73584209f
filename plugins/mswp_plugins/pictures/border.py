"""What stands around the cells: their names, and the sides of a board that wraps or is cut."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import mswp
from mswp_plugins.pictures.geometry import NAME_LINE, REACH, around, is_pair
from mswp_plugins.pictures.scene import Scene
from mswp_plugins.pictures.text_metrics import ems, name_of
from mswp_plugins.results.rules import cut_sides

_MARGIN = 16
_RULER = 20
_CORNER_NAME = 7
_TOOTH = 8


class Label(NamedTuple):
    x: float
    y: float
    text: str


class WrapArrow(NamedTuple):
    """An arrow along a side. It is glued to the one with as many `heads`, tip to tip."""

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
    """The measures of a board with all that surrounds it, in the coordinates of its plan.

    `left` and `top` are the picture's corner, and `box` holds the cells and the counts.
    """

    def __init__(self, scene: Scene, rulers: bool = True) -> None:
        self._scene, self._graph, self._plan = scene, scene.graph, scene.plan
        tile = self._plan.tile
        self._shape = mswp.lattice(scene.graph) if tile in REACH else None
        self._box = self._plan.extent
        boxes = [self._box]
        self.seams, self.tears = list(self._seams()), list(self._tears())
        gap = 8 if self.seams or self.tears else 0
        for i, (x, y, *_) in scene.markings.heads.items():
            half = max(14, 8 * ems(str(scene.position.groups[i])))
            boxes.append((x - half, y - 12, x + half, y + 12))
        left, top, right, bottom = around(boxes)
        self.box = left, top, _, _ = left - gap, top - gap, right + gap, bottom + gap
        in_rows = self._shape or (tile == "flat-hex" and all(map(is_pair, self._graph)))
        self.columns, self.rows = self._rulers() if in_rows and rulers else ([], [])
        self.names = [] if in_rows or (tile != "disc" and not rulers) else list(self._names())
        self.left = left - _MARGIN - _RULER * bool(self.rows)
        self.top = top - _MARGIN - (_RULER - 6) * bool(rulers and tile in REACH)

    def _rulers(self) -> tuple[list[Label], list[Label]]:
        columns: dict[int, float] = {}
        for (column, _), (x, _) in self._plan.centres.items():
            columns[column] = min(x, columns.get(column, x))
        rows = {row: y for (_, row), (_, y) in self._plan.centres.items()}
        left, top, _, _ = self.box
        return (
            [Label(x, top - 9, str(n)) for n, x in sorted(columns.items())],
            [Label(left - 12, y, str(n)) for n, y in sorted(rows.items())],
        )

    def _names(self) -> Iterator[Label]:
        """Under each disc, or over each block of squares."""
        plan = self._plan
        for cell, lines in plan.name_tags.items():
            x, y = plan.centres[cell][0], plan.box(cell)[3] + 7 - NAME_LINE * len(lines)
            yield from (Label(x, y + NAME_LINE * i, line) for i, line in enumerate(lines))
        if plan.tile == "square":
            taken = set(plan.centres.values())
            around = [(-32, 0), (-32, -32), (0, -32), (32, -32)]
            for cell, (x, y) in plan.centres.items():
                if taken.isdisjoint((x + across, y + down) for across, down in around):
                    yield Label(x, y - 24, name_of(cell, _CORNER_NAME))

    def _tears(self) -> Iterator[CutLine]:
        left, top, right, bottom = self._box
        across, down = int((right - left) / _TOOTH), int((bottom - top) / _TOOTH)
        sides = {
            "left": CutLine(left - 3, top, down, 90),
            "top": CutLine(right, top - 3, across, 180),
            "right": CutLine(right + 3, bottom, down, -90),
            "bottom": CutLine(left, bottom + 3, across, 0),
        }
        return (sides[side] for side in cut_sides(self._scene.position))

    def _seams(self) -> Iterator[WrapArrow]:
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
    """How the first line is glued to the last, unless its cells just see across the board."""
    if len(lines) <= 3 or _glued(graph, lines[0], lines[-2]):
        return 0
    return _glued(graph, lines[0], lines[-1])


def _glued(graph: Any, side: Sequence[Any], opposite: Sequence[Any]) -> int:
    """1 if the sides are joined cell to cell, -1 if they are with a twist, and otherwise 0."""
    for way in (1, -1):
        pairs = [(a, b) for a, b in zip(side, opposite[::way], strict=True) if a in graph]
        joined = [graph.has_edge(a, b) for a, b in pairs if b in graph]
        if joined and all(joined):
            return way
    return 0
