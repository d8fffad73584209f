"""A position that is cut from a larger board, so that its sides are not the board's edges."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeAlias

from mswp.board import Board
from mswp.errors import Error, unknown_name
from mswp.plugin.registry import Plugins, registry
from mswp.plugin.topologies import build, lattice
from mswp.position import Position

Sides: TypeAlias = str | Iterable[str] | None

SIDES = ("left", "top", "right", "bottom")
WHOLE = ("none",)

# As far as a built-in cell sees, and even, since hexagons and triangles alternate.
_MARGIN = 4


def as_sides(sides: Sides) -> tuple[str, ...]:
    """The sides that are named, in the order of SIDES, or WHOLE for `none`."""
    if not isinstance(sides, Iterable | None):
        raise Error(f'the cut sides must be text such as "left top" or "all", not {sides!r:.60}')
    text = sides if isinstance(sides, str) else " ".join(map(str, sides or ()))
    words = re.findall(r"[^\s,]+", text.lower())
    for word in words:
        if word not in (*SIDES, "all", "none"):
            raise unknown_name("side", word, [*SIDES, "all", "none"])
    if "none" in words:
        if set(words) != {"none"}:
            raise Error("none means that no side is cut, so it cannot be given with a side")
        return WHOLE
    return tuple(side for side in SIDES if side in words or "all" in words)


def cut(position: Position | Board, sides: Sides = "all", *, plugins: Plugins = ()) -> Position:
    """Return a position as part of a larger board, so that numbers can count unseen mines.

    Args:
        position: A position on a lattice.
        sides: Any of `left`, `top`, `right` and `bottom`, or `all`. They add to the sides that are
            already cut, and `none` makes the position whole.
        plugins: Plugins to use besides the installed ones.

    Raises:
        Error: For a board, or a position that has a total or a variant or is not on a lattice.
    """
    if not isinstance(position, Position):
        raise Error("only a position can be cut from a larger board: a board holds all its mines")
    sides = as_sides(sides)
    if sides == WHOLE:
        return replace(position, beyond={})
    if not sides:
        return position
    if (shape := lattice(position.graph, plugins=plugins)) is None:
        raise Error("only rows of cells have sides to cut, and this position is on a graph")
    sides = as_sides([*sides, *_cut_already(position, shape.width, shape.height)])
    left, top, right, bottom = (_MARGIN * (side in sides) for side in SIDES)
    size = left + shape.width + right, top + shape.height + bottom
    larger = build(registry(plugins), shape.topology, size)
    beyond: dict[Any, Any] = {}
    cells: Any = position.graph
    for x, y in cells:
        near = {(i - left, j - top) for i, j in larger.adj.get((x + left, y + top), ())}
        inside = {(i, j) for i, j in near if 0 <= i < shape.width and 0 <= j < shape.height}
        if {cell for cell in inside if cell in cells} != set(cells[x, y]):
            raise Error(
                f"a {shape.topology} cannot be cut at the {' and '.join(sides)}, since a part of "
                "one has another shape: read the part as a grid"
            )
        beyond[x, y] = near - inside
    return replace(position, beyond=beyond)


def _cut_already(position: Position, width: int, height: int) -> list[str]:
    outside: Any = set().union(*position.beyond.values())
    if not all(isinstance(cell, tuple) and len(cell) == 2 for cell in outside):
        raise Error("this position names its own neighbours that are out of sight")
    found = [(x < 0, y < 0, x >= width, y >= height) for x, y in outside]
    return [side for i, side in enumerate(SIDES) if any(one[i] for one in found)]
