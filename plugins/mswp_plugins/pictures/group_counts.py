"""How a group is marked: by a count at the head of its line, by its colour, or by a letter."""

import cmath
import math
from collections.abc import Sequence
from itertools import chain, count, product
from string import ascii_lowercase
from typing import Any, NamedTuple

import mswp
from mswp_plugins.pictures.geometry import Geometry

_TOLERANCE = 4  # pixels from a line
_CLEARANCE = 24  # pixels from the centre of a cell or of another count
_STEP = 31
_FARTHEST = 1e6


class Head(NamedTuple):
    """The count leans by `lean` degrees. `aim` points along its cells, if they lie in a line."""

    x: float
    y: float
    lean: float
    aim: float | None


def heads_of(groups: Sequence[mswp.Group], geometry: Geometry) -> dict[int, Head]:
    """The counts that stand beside the board, by the index of their group."""
    heads: dict[int, Head] = {}
    if geometry.unit is None or not groups:
        return heads
    centres = {cell: complex(*point) for cell, point in geometry.centres.items()}
    for i, group in enumerate(groups):
        if (given := _given_place(group.at, geometry.unit)) and group.cells:
            spot, degrees = given
            line = sorted((centres[cell] for cell in group.cells), key=lambda z: abs(z - spot))
            aim = _degrees(line[-1] - spot) if _straight([spot, *line]) else None
            heads[i] = Head(spot.real, spot.imag, degrees if abs(degrees) <= 60 else 0, aim)
    for i, group in enumerate(groups):
        if i not in heads and not group.colour and (head := _free_head(group, centres, heads)):
            heads[i] = head
    return heads


def badges_of(
    groups: Sequence[mswp.Group], colours: list[str], heads: dict[int, Head]
) -> list[str]:
    """Each group's letter: a to z, then aa. It has none if its colour or line shows its cells."""
    letters = chain.from_iterable(product(ascii_lowercase, repeat=n) for n in count(1))
    badges, coloured = [], set[Any]()
    for i, (group, colour) in enumerate(zip(groups, colours, strict=True)):
        by_colour = colour and colours.index(colour) == i and coloured.isdisjoint(group.cells)
        by_line = i in heads and heads[i].aim is not None
        badges.append("" if by_colour or by_line else "".join(next(letters)))
        if colour:
            coloured.update(group.cells)
    return badges


def _given_place(at: Any, unit: float) -> tuple[complex, float] | None:
    try:
        x, y, degrees = map(float, at)
    except (TypeError, ValueError, OverflowError):
        return None
    usable = all(abs(number) < _FARTHEST for number in (x * unit, y * unit, degrees))
    return (complex(x, y) * unit, (degrees + 180) % 360 - 180) if usable else None


def _free_head(
    group: mswp.Group, centres: dict[Any, complex], heads: dict[int, Head]
) -> Head | None:
    """A free spot at one end of a group that is all the cells on a line."""
    line = sorted((centres[cell] for cell in group.cells), key=lambda z: (round(z.imag), z.real))
    if len(line) < 2 or not _straight(line):
        return None
    if sum(_straight([line[0], z, line[-1]]) for z in centres.values()) > len(line):
        return None
    taken = [*centres.values(), *(complex(head.x, head.y) for head in heads.values())]
    for first, last in ((line[0], line[-1]), (line[-1], line[0])):
        spot = first - _STEP * (last - first) / abs(last - first)
        if all(abs(spot - other) >= _CLEARANCE for other in taken):
            return Head(spot.real, spot.imag, 0, _degrees(last - first))
    return None


def _straight(points: list[complex]) -> bool:
    first, way = points[0], points[-1] - points[0]
    return bool(way) and all(abs(((z - first) / way).imag * abs(way)) < _TOLERANCE for z in points)


def _degrees(way: complex) -> float:
    """Clockwise from pointing down."""
    return math.degrees(cmath.phase(way / 1j))
