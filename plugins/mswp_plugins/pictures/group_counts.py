"""Where the count of a group stands: at the head of its line, if it has one."""

import cmath
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import mswp
from mswp_plugins.pictures.geometry import Geometry

_STRAY = 4  # pixels from a line
_CLEAR = 24  # pixels from the centre of a cell or of another count
_STEP = 31
_FARTHEST = 1e6


class Head(NamedTuple):
    """The count leans by `lean` degrees. `aim` points along its cells, if they lie in a line."""

    x: float
    y: float
    lean: float
    aim: float | None


def heads_of(groups: Sequence[mswp.Group], plan: Geometry) -> dict[int, Head]:
    """By each group's index. The others have their counts in the legend."""
    heads: dict[int, Head] = {}
    if plan.unit is None or not groups:
        return heads
    centres = {cell: complex(*point) for cell, point in plan.centres.items()}
    for i, group in enumerate(groups):
        if (given := _given(group.at, plan.unit)) and group.cells:
            spot, degrees = given
            line = sorted((centres[cell] for cell in group.cells), key=lambda z: abs(z - spot))
            aim = _degrees(line[-1] - spot) if _straight([spot, *line]) else None
            heads[i] = Head(spot.real, spot.imag, degrees if abs(degrees) <= 60 else 0, aim)
    for i, group in enumerate(groups):
        if i not in heads and not group.colour and (head := _found(group, centres, heads)):
            heads[i] = head
    return heads


def _given(at: Any, unit: float) -> tuple[complex, float] | None:
    try:
        x, y, degrees = map(float, at)
    except (TypeError, ValueError, OverflowError):
        return None
    usable = all(abs(number) < _FARTHEST for number in (x * unit, y * unit, degrees))
    return (complex(x, y) * unit, (degrees + 180) % 360 - 180) if usable else None


def _found(group: mswp.Group, centres: dict[Any, complex], heads: dict[int, Head]) -> Head | None:
    """A free spot at one end of a group that is all the cells on a line."""
    line = sorted((centres[cell] for cell in group.cells), key=lambda z: (round(z.imag), z.real))
    if len(line) < 2 or not _straight(line):
        return None
    if sum(_straight([line[0], z, line[-1]]) for z in centres.values()) > len(line):
        return None
    taken = [*centres.values(), *(complex(head.x, head.y) for head in heads.values())]
    for first, last in ((line[0], line[-1]), (line[-1], line[0])):
        spot = first - _STEP * (last - first) / abs(last - first)
        if all(abs(spot - other) >= _CLEAR for other in taken):
            return Head(spot.real, spot.imag, 0, _degrees(last - first))
    return None


def _straight(points: list[complex]) -> bool:
    first, way = points[0], points[-1] - points[0]
    return bool(way) and all(abs(((z - first) / way).imag * abs(way)) < _STRAY for z in points)


def _degrees(way: complex) -> float:
    """Clockwise from pointing down."""
    return math.degrees(cmath.phase(way / 1j))
