"""Cells with outlines of their own. A point is a complex number here."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple, TypeAlias

Corners: TypeAlias = Sequence[complex]

_FARTHEST = 1e15
_SAMPLES = [(i + 0.5) / 9 for i in range(9)]


class Shape(NamedTuple):
    """An outline, with a circle within it in which the cell's content goes."""

    corners: Corners
    middle: complex
    radius: float


def shapes_of(graph: Any) -> dict[Any, Shape]:
    """The shape of each cell whose `polygon` can be drawn."""
    given = {cell: _corners(own) for cell, own in graph.nodes(data="polygon") if own is not None}
    found = {corners: _shape(corners) for corners in set(given.values()) if corners}
    return {cell: found[own] for cell, own in given.items() if own and found[own].radius}


def _corners(polygon: Any) -> tuple[complex, ...] | None:
    """A node's `polygon`, or None if it is not three or more pairs that enclose something."""
    try:
        given = [complex(float(x), float(y)) for x, y in polygon]
        if not all(abs(corner) < _FARTHEST for corner in given):
            return None
    except (TypeError, ValueError, OverflowError):
        return None
    corners = tuple(a for a, b in _sides(given) if a != b)
    area = sum(_cross(a, b) for a, b in _sides(corners))
    return None if abs(area) < 1e-18 else corners if area > 0 else corners[::-1]


def _shape(corners: Corners) -> Shape:
    """The outline with a large inner circle, round the centre of mass if it is convex."""
    sides = list(_sides(corners))
    weights = [_cross(a, b) for a, b in sides]
    spots = [sum((a + b) * w for (a, b), w in zip(sides, weights, strict=True)) / sum(weights) / 3]
    if any(_cross(b - a, c - b) < -1e-9 for (a, b), (_, c) in _sides_in_pairs(sides)):
        xs, ys = [z.real for z in corners], [z.imag for z in corners]
        spots += [
            complex(min(xs) + u * (max(xs) - min(xs)), min(ys) + v * (max(ys) - min(ys)))
            for u, v in product(_SAMPLES, repeat=2)
        ]
    shapes = [Shape(corners, z, min(_distance(z, a, b) for a, b in sides)) for z in spots]
    inside = [shape for shape in shapes if shape.radius and _contains(sides, shape.middle)]
    return max(inside or shapes, key=lambda shape: round(shape.radius, 9))


def inset(corners: Corners, gap: float) -> list[complex]:
    """The outline with each side moved inwards, which leaves a gap between tiles."""
    moved = []
    for (a, b), (_, c) in _sides_in_pairs(list(_sides(corners))):
        one, other = (b - a) / abs(b - a), (c - b) / abs(c - b)
        bend = max(1 + (one * other.conjugate()).real, 0.15)  # a needle's tip stays near
        moved.append(b + 1j * (one + other) * gap / bend)
    return moved


def _sides(corners: Corners) -> Iterator[tuple[complex, complex]]:
    return zip(corners, [*corners[1:], *corners[:1]], strict=True)


def _sides_in_pairs(sides: list[tuple[complex, complex]]) -> Iterator[tuple[Corners, Corners]]:
    return zip([*sides[-1:], *sides[:-1]], sides, strict=True)


def _cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


def _distance(point: complex, a: complex, b: complex) -> float:
    along = min(max(((point - a) / (b - a)).real, 0), 1)
    return abs(a + along * (b - a) - point)


def _contains(sides: list[tuple[complex, complex]], point: complex) -> bool:
    return abs(sum(cmath.phase((b - point) / (a - point)) for a, b in sides)) > math.pi
