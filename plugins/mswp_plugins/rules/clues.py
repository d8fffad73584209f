"""The clues of both 14 Minesweeper Variants games that have no secret.

Cells off the board count as safe.
"""

import math
from collections.abc import Iterable, Set
from itertools import groupby
from string import ascii_uppercase
from typing import Any

import networkx as nx

import mswp
from mswp_plugins.rules.offsets import (
    CROSS,
    KNIGHT,
    RING,
    SIDES,
    Cell,
    beside,
    by_sides,
    coloured,
    columns,
    in_sight,
    reached,
    stepped,
)

MAX_LETTERS = 9


def liar(graph: Any, cell: Any, clue: mswp.Form) -> mswp.Form:
    """Each number is off by one.

    For example, a 2 has one or three mines around it.
    """
    return clue.showing(off_by_one)


def modulo(graph: Any, cell: Any, clue: mswp.Form, by: int = 3) -> mswp.Form:
    """Each number is the remainder when the true one is divided by {by}."""
    if by < 2:
        raise mswp.Error("its option `by` must be at least 2")
    return clue.showing(lambda n: n % by)


def multiple(graph: Any, cell: Cell) -> mswp.Form:
    """The mines around the cell, with one on a coloured square counting twice.

    For example, a 3 may be one mine on a coloured square and one on a plain square.
    """
    return mswp.Sum(_weights(graph, graph[cell], 2, 1))


def negation(graph: Any, cell: Cell) -> mswp.Form:
    """The difference between the mines on coloured and on plain squares around the cell.

    For example, a 1 may be two mines on coloured squares and one on a plain square, or the reverse.
    """
    return mswp.Sum(_weights(graph, graph[cell], 1, -1), shows=abs)


def cross_count(graph: Any, cell: Cell) -> mswp.Form:
    """The mines one or two steps straight up, down, left and right."""
    return mswp.Sum(reached(graph, cell, CROSS))


def mini_cross(graph: Any, cell: Cell) -> mswp.Form:
    """The mines that share a side with the cell."""
    return mswp.Sum(reached(graph, cell, SIDES))


def knight_count(graph: Any, cell: Cell) -> mswp.Form:
    """The mines a knight's move away."""
    return mswp.Sum(reached(graph, cell, KNIGHT))


def deviation(graph: Any, cell: Cell) -> mswp.Form:
    """The mines in the 3×3 block whose centre is the cell above."""
    block = reached(graph, (cell[0], cell[1] - 1), [(0, 0), *RING])
    return mswp.Sum(other for other in block if other != cell)


def multiple_liar(graph: Any, cell: Cell) -> mswp.Form:
    """The mines around the cell, with one on a coloured square counting twice, off by one."""
    return liar(graph, cell, multiple(graph, cell))


def multiple_cross(graph: Any, cell: Cell) -> mswp.Form:
    """The mines one or two steps straight away, with one on a coloured square counting twice."""
    return mswp.Sum(_weights(graph, reached(graph, cell, CROSS), 2, 1))


def multiple_negation(graph: Any, cell: Cell) -> mswp.Form:
    """The difference between twice the mines on coloured squares around it and those on plain."""
    return mswp.Sum(_weights(graph, graph[cell], 2, -1), shows=abs)


def negation_cross(graph: Any, cell: Cell) -> mswp.Form:
    """The difference between the mines on coloured and plain squares 1 or 2 steps straight away."""
    return mswp.Sum(_weights(graph, reached(graph, cell, CROSS), 1, -1), shows=abs)


def both_colours(graph: Any, cell: Cell) -> mswp.Form:
    """The mines around the cell on coloured and on plain squares, the smaller number first."""
    return mswp.Function(graph[cell], lambda mines: sorted(_by_colour(graph, mines)))


def either_colour(graph: Any, cell: Cell) -> mswp.Form:
    """The mines around the cell either on coloured squares or on plain ones."""
    return mswp.Function(graph[cell], lambda mines: set(_by_colour(graph, mines)))


def wall(graph: Any, cell: Cell) -> mswp.Form:
    """The lengths of the runs of adjoining mines in the ring around the cell.

    For example, a clue of 1 and 3 has a lone mine, and three that follow one another as you go
    round the cell, with a safe cell on each side of each run.
    """
    return mswp.Function(reached(graph, cell, RING), lambda mines: _runs(cell, mines))


def longest_wall(graph: Any, cell: Cell) -> mswp.Form:
    """The length of the longest run of adjoining mines in the ring around the cell.

    For example, three mines that follow one another as you go round the cell, and a lone one, give
    3.
    """
    return mswp.Function(reached(graph, cell, RING), lambda mines: max([0, *_runs(cell, mines)]))


def partition(graph: Any, cell: Cell) -> mswp.Form:
    """The number of runs of adjoining mines in the ring around the cell.

    For example, three mines that follow one another as you go round the cell, and a lone one, give
    2.
    """
    return mswp.Function(reached(graph, cell, RING), lambda mines: len(_runs(cell, mines)))


def eyesight(graph: Any, cell: Cell) -> mswp.Form:
    """The safe cells in sight up, down, left and right, with the cell itself.

    For example, a cell with mines on three sides, and two safe cells before a mine on the fourth,
    shows 3.
    """
    return _sight(graph, cell, start=1, sideways=1)


def eyesight_difference(graph: Any, cell: Cell) -> mswp.Form:
    """How many more safe cells are in sight along the arrow than across it."""
    return _sight(graph, cell, start=0, sideways=-1)


def product(graph: Any, cell: Cell) -> mswp.Form:
    """The product of the distances to the two nearest mines."""
    square = {(x, y): (x - cell[0]) ** 2 + (y - cell[1]) ** 2 for x, y in graph if (x, y) != cell}
    return mswp.Scan(
        sorted(square, key=square.__getitem__),
        (),
        lambda found, other, mine: (*found, square[other]) if mine else found,
        until=lambda found: len(found) == 2,
        shows=lambda found: {math.prod(found)} if len(found) == 2 else set(),
    )


def region_area(graph: Any, cell: Any) -> mswp.Form:
    """The total size of the groups of mines, connected by sides, that share a side with it."""
    others = nx.restricted_view(by_sides(graph), [cell], [])
    return mswp.Regions(others, touching=beside(graph, cell))


def self_reference(graph: Any, cell: Cell) -> mswp.Form:
    """The letter of a column (A is 0) with a mine in the row numbered by the cell's count."""
    lettered = zip(ascii_uppercase, columns(graph)[:MAX_LETTERS], strict=False)
    return mswp.Cases({letter: _has_mine_at_count(graph, cell, line) for letter, line in lettered})


def off_by_one(number: int) -> set[int]:
    """What a liar may show. It shows no negative number for one that is not negative."""
    return {1} if number == 0 else {number - 1, number + 1}


def with_arrow(difference: int) -> str:
    """How `eyesight-difference` is drawn."""
    return f"{abs(difference)}{'↕' if difference > 0 else '↔'}" if difference else "0"


def square_root(square: int) -> str:
    """How `product` is drawn: 8 as 2√2."""
    whole = max((n for n in range(1, math.isqrt(square) + 1) if square % n**2 == 0), default=1)
    if (rest := square // whole**2) == 1:
        return str(whole)
    return f"√{rest}" if whole == 1 else f"{whole}√{rest}"


def _weights(graph: Any, cells: Iterable[Cell], on_colour: int, on_plain: int) -> dict[Cell, int]:
    return {cell: on_colour if coloured(graph, cell) else on_plain for cell in cells}


def _by_colour(graph: Any, mines: Set[Cell]) -> tuple[int, int]:
    on_colour = sum(coloured(graph, mine) for mine in mines)
    return on_colour, len(mines) - on_colour


def _runs(cell: Cell, mines: Set[Cell]) -> tuple[int, ...]:
    ring = [near in mines for near in stepped(cell, RING)]
    gap = 0 if all(ring) else ring.index(False)
    return tuple(sorted(len([*run]) for mine, run in groupby(ring[gap:] + ring[:gap]) if mine))


def _sight(graph: Any, cell: Cell, start: int, sideways: int) -> mswp.Scan:
    """Each safe cell in sight adds 1, or `sideways` if it is in the cell's row."""
    line = [other for side in SIDES for other in in_sight(graph, cell, side)]
    nearest = set(stepped(cell, SIDES))

    def look(state: tuple[int, bool], other: Cell, mine: bool) -> tuple[int, bool]:
        seen, clear = state
        if mine or not (clear or other in nearest):
            return seen, False
        return seen + (sideways if other[1] == cell[1] else 1), True

    return mswp.Scan(line, (start, False), look, shows=lambda state: state[0])


def _has_mine_at_count(graph: Any, cell: Cell, column: list[Cell]) -> mswp.Scan:
    """Neighbours are read first. The state is their count, and the column's rows with a mine."""

    def step(state: tuple[int, frozenset[int]], other: Cell, mine: bool) -> object:
        count, mined_rows = state
        is_near = other in graph[cell]
        if mine and other in column and (is_near or other[1] == count):
            mined_rows |= {other[1]}
        return count + (mine and is_near), mined_rows

    line = dict.fromkeys([*graph[cell], *column[:MAX_LETTERS]])
    return mswp.Scan(line, (0, frozenset()), step, allows=lambda state: state[0] in state[1])
