"""What stands around the cells: their names, the edges of a board that wraps, and the legend."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import mswp
from mswp_plugins.pictures.faces import Face
from mswp_plugins.pictures.placing import Plan
from mswp_plugins.pictures.scene import Scene, name_of

_MARGIN = 16
_RULER = 20
_LETTER = 7.2  # the mean width of a letter of the caption, in a wide font
_LEGEND_ROW = 30
_LEGEND_WIDTH = 260
_NAME = 12


class Label(NamedTuple):
    x: float
    y: float
    text: str


class Seam(NamedTuple):
    """An arrow along a side. It is glued to the one with as many `heads`, tip to tip."""

    x: float
    y: float
    length: float
    angle: int
    heads: int


class Frame:
    """The measures of a picture, in the coordinates of its plan."""

    def __init__(self, scene: Scene, plan: Plan) -> None:
        self._graph, self._plan = scene.graph, plan
        self._shape = mswp.lattice(scene.graph) if plan.tile != "disc" else None
        xs, ys = zip(*plan.centres.values() or [(0, 0)], strict=True)
        dx, dy = plan.reach
        self._box = left, top, right, bottom = (
            min(xs) - dx,
            min(ys) - dy,
            max(xs) + dx,
            max(ys) + dy,
        )
        self.seams = list(self._seams())
        self._gap = gap = 8 if self.seams else 0
        self.labels = list(self._labels())
        self.left = left - _MARGIN - (_RULER + gap if self._shape else 0)
        self.top = top - _MARGIN - gap - (_RULER - 6 if plan.tile != "disc" else 0)
        self.caption = Label(left, bottom + gap + 20, scene.caption)
        room = max(right + gap - left, _LETTER * len(self.caption.text))
        room = max(room, _LEGEND_WIDTH * bool(scene.legend))
        self.legend = list(_flow(scene.legend, left, self.caption.y + _LEGEND_ROW, room))
        ends = [label.x + 32 + _LETTER * len(label.text) for label, _ in self.legend]
        last = self.legend[-1][0].y + 12 if self.legend else self.caption.y + 6
        self.width = round(max([left + room, *ends]) + _MARGIN - self.left)
        self.height = round(last + _MARGIN - self.top)

    def _labels(self) -> Iterator[Label]:
        centres = self._plan.centres
        left, top, _, _ = self._box
        if self._plan.tile == "disc":
            for cell, (x, y) in centres.items():
                yield Label(x, y + 23, name_of(cell, _NAME))
        elif self._shape:
            columns: dict[int, float] = {}
            for (column, _), (x, _) in centres.items():
                columns[column] = min(x, columns.get(column, x))
            rows = {row: y for (_, row), (_, y) in centres.items()}
            yield from (Label(x, top - self._gap - 9, str(n)) for n, x in columns.items())
            yield from (Label(left - self._gap - 12, y, str(n)) for n, y in rows.items())
        else:
            yield from self._corners()

    def _corners(self) -> Iterator[Label]:
        """Name the first cell of each block of tiles, such as a layer of a cube."""
        centres, (dx, dy) = self._plan.centres, self._plan.reach
        taken = set(centres.values())
        around = [(-2 * dx, 0), (-2 * dx, -2 * dy), (0, -2 * dy), (2 * dx, -2 * dy)]
        for cell, (x, y) in centres.items():
            free = taken.isdisjoint((x + across, y + down) for across, down in around)
            if free and self._plan.tile == "square":
                yield Label(x, y - dy - 8, name_of(cell, _NAME // 2 + 1))

    def _seams(self) -> Iterator[Seam]:
        if not self._shape:
            return
        _, width, height = self._shape
        left, top, right, bottom = self._box
        columns = [[(x, y) for y in range(height)] for x in range(width)]
        if way := _wraps(self._graph, columns):
            yield Seam(left - 5, (top + bottom) / 2, bottom - top, 90, 1)
            yield Seam(right + 5, (top + bottom) / 2, bottom - top, 90 * way, 1)
        if way := _wraps(self._graph, list(zip(*columns, strict=True))):
            yield Seam((left + right) / 2, top - 5, right - left, 0, 2)
            yield Seam((left + right) / 2, bottom + 5, right - left, 90 - 90 * way, 2)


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


def _flow(
    legend: dict[str, Face], left: float, y: float, room: float
) -> Iterator[tuple[Label, Face]]:
    x = left
    for text, face in legend.items():
        width = 32 + _LETTER * len(text)
        if x > left and x + width > left + room:
            x, y = left, y + _LEGEND_ROW
        yield Label(x, y, text), face
        x += width + 12
