"""The laws of both 14 Minesweeper Variants games. Cells off the board count as safe."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import mswp
from mswp_plugins.rules.offsets import (
    BLOCK,
    KNIGHT,
    RING,
    SIDES,
    Cell,
    beside,
    by_sides,
    coloured,
    columns,
    placements,
    reached,
    rows,
    segments,
)

_LINES = RING[1:5]
_STRAIGHT = [(1, 0), (0, 1)]
_DIAGONAL = [(1, 1), (1, -1)]


def connected(graph: Any) -> list[mswp.Form]:
    """The mines are one group of neighbours. On a grid, touching at a corner is enough.

    For example, three mines on a diagonal are one group, but two with a safe cell between them need
    other mines to join them.
    """
    return [mswp.Connected(graph)]


def quad(graph: Any) -> list[mswp.Form]:
    """Every 2×2 block holds a mine."""
    return [mswp.Sum(block, allows={1, 2, 3, 4}) for block in placements(graph, BLOCK)]


def triplet(graph: Any) -> list[mswp.Form]:
    """No three mines are in a line, straight or diagonal."""
    return [mswp.Sum(line, allows={0, 1, 2}) for line in segments(graph, 3, _LINES)]


def in_triplet(graph: Any) -> list[mswp.Form]:
    """Every mine is in a line of three mines, straight or diagonal."""
    return [_in_a_line(graph, cell) for cell in graph]


def dual(graph: Any) -> list[mswp.Form]:
    """Every mine shares a side with exactly one other.

    For example, two mines side by side are allowed, but three in a row are not.
    """
    return [_if_mine(cell, beside(graph, cell), {1}) for cell in graph]


def outside(graph: Any) -> list[mswp.Form]:
    """The safe cells are one group by their sides, and each group of mines reaches the edge.

    For example, a ring of mines around a safe cell is not allowed, and neither is a lone mine in
    the middle.
    """
    sides = by_sides(graph)
    return [mswp.Connected(sides, safe=True), mswp.Connected(sides, anchors=_edge(graph))]


def snake(graph: Any) -> Iterator[mswp.Form]:
    """The mines are one path by their sides, which never branches, closes or lies beside itself.

    For example, an L is allowed, but a T and a 2×2 block are not.
    """
    if len(graph) < graph.graph["width"] * graph.graph["height"]:
        raise mswp.Error("the law 'snake' needs a grid without holes")
    yield from (_if_mine(cell, beside(graph, cell), {1, 2}) for cell in graph)
    yield mswp.Connected(by_sides(graph))
    # A path that closed would be a 2×2 block, or would cut safe cells off from the edge.
    yield from (mswp.Sum(block, allows={0, 1, 2, 3}) for block in placements(graph, BLOCK))
    yield mswp.Connected(graph, safe=True, anchors=_edge(graph))


def balance(graph: Any, total: int | None) -> list[mswp.Form]:
    """All rows and columns hold equally many mines."""
    width, height = graph.graph["width"], graph.graph["height"]
    if width != height:
        raise mswp.Error(f"the law 'balance' needs a square grid, not {width}x{height}")
    lines = rows(graph) + columns(graph)
    if total is None:
        return [_equally_many(one, other) for one, other in pairwise(lines)]
    each, spare = divmod(total, width)
    return [mswp.Sum(line, allows=set() if spare else {each}) for line in lines]


def battleship(graph: Any, longest: int = 4) -> Iterator[mswp.Form]:
    """Mines form straight ships of 1 to {longest} cells, which do not touch even at a corner."""
    if not 1 <= longest <= 100:
        raise mswp.Error("its option `longest` must be from 1 to 100")
    yield from (mswp.Sum(pair, allows={0, 1}) for pair in segments(graph, 2, _DIAGONAL))
    for line in segments(graph, longest + 1, _STRAIGHT):
        yield mswp.Sum(line, allows=range(longest + 1))


def anti_knight(graph: Any) -> list[mswp.Form]:
    """No two mines are a knight's move apart."""
    return [mswp.Sum(pair, allows={0, 1}) for pair in segments(graph, 2, KNIGHT[:4])]


def no_row_pair(graph: Any) -> list[mswp.Form]:
    """No two mines are beside each other in a row."""
    return [mswp.Sum(pair, allows={0, 1}) for pair in segments(graph, 2, [(1, 0)])]


def unary(graph: Any) -> list[mswp.Form]:
    """No two mines share a side."""
    return [mswp.Sum(pair, allows={0, 1}) for pair in by_sides(graph).edges]


def row_pair(graph: Any) -> list[mswp.Form]:
    """Every mine has another beside it in its row."""
    return [_if_mine(cell, reached(graph, cell, [(-1, 0), (1, 0)]), {1, 2}) for cell in graph]


def rectangles(graph: Any) -> Iterator[mswp.Form]:
    """The mines form rectangles, which are all connected through their corners."""
    # A region is a rectangle unless it turns a corner, where a 2×2 block has three of its cells.
    corners = {(x - across, y - down) for x, y in graph for across, down in BLOCK}
    blocks = (reached(graph, corner, BLOCK) for corner in sorted(corners))
    yield from (mswp.Sum(block, allows={0, 1, 2, 4}) for block in blocks if len(block) >= 3)
    yield mswp.Connected(graph)


def segment(graph: Any) -> list[mswp.Form]:
    """The mines of each row form exactly one unbroken run."""
    return [mswp.Scan(row, (0, None), _count_runs, allows=_is_one_run) for row in rows(graph)]


def groups(graph: Any, size: int = 4) -> list[mswp.Form]:
    """The mines form groups of exactly {size} cells, connected by their sides."""
    return [mswp.Regions(by_sides(graph), allows={size})]


def triominoes(graph: Any) -> list[mswp.Form]:
    """The mines form groups of exactly 3 cells, connected by their sides."""
    return groups(graph, size=3)


def flowers(graph: Any) -> list[mswp.Form]:
    """Every mine on a coloured square shares a side with exactly one other mine."""
    return [_if_mine(cell, beside(graph, cell), {1}) for cell in graph if coloured(graph, cell)]


def bridge(graph: Any) -> list[mswp.Form]:
    """The mines form paths from the left side to the right, which step one row at most."""
    return [_bridged(left, right) for left, right in pairwise(columns(graph))]


def no_three(graph: Any) -> list[mswp.Form]:
    """No three cells that adjoin in a row or a column are all mines, or all safe."""
    return [mswp.Sum(line, allows={1, 2}) for line in segments(graph, 3, _STRAIGHT)]


def zero_sum(graph: Any) -> Iterator[mswp.Form]:
    """Each row has equally many mines on its coloured and on its plain squares."""
    for row in rows(graph):
        yield mswp.Sum({cell: 1 if coloured(graph, cell) else -1 for cell in row}, allows={0})


def _if_mine(cell: Any, others: list[Any], counts: set[int]) -> mswp.Sum:
    """If the cell is a mine, the others hold one of these numbers of mines."""
    own = max(len(others), len(SIDES)) + 1  # a weight that the others together do not reach
    weights = {cell: own, **dict.fromkeys(others, 1)}
    return mswp.Sum(weights, allows=lambda n: n < own or n - own in counts)


def _equally_many(one: list[Cell], other: list[Cell]) -> mswp.Sum:
    return mswp.Sum({cell: (cell in one) - (cell in other) for cell in one + other}, allows={0})


def _count_runs(state: tuple[int, Cell | None], cell: Cell, mine: bool) -> tuple[int, Cell | None]:
    """The state is the runs so far, up to 2, and the cell that would continue the last one."""
    runs, continuing = state
    if not mine:
        return runs, None
    return min(2, runs + (cell != continuing)), (cell[0] + 1, cell[1])


def _is_one_run(state: tuple[int, Cell | None]) -> bool:
    return state[0] == 1


def _bridged(left: list[Cell], right: list[Cell]) -> mswp.Scan:
    """The kth mine of one column is within a row of the kth of the other, and none is left over.

    The cells are read row by row. The state holds the mines that still wait for their partner, or
    is None once one has waited too long.
    """

    def step(waiting: tuple[Cell, ...], cell: Cell, mine: bool) -> tuple[Cell, ...] | None:
        if waiting and waiting[0][1] < cell[1] - 1:
            return None
        if mine and waiting and waiting[0][0] != cell[0]:
            return waiting[1:]
        return (*waiting, cell) if mine else waiting

    line = sorted(left + right, key=lambda cell: cell[::-1])
    return mswp.Scan(line, (), step, until=lambda waiting: waiting is None, allows={()})


def _in_a_line(graph: Any, cell: Cell) -> mswp.Scan:
    """It takes two mines in a row along a line through the cell. None means that all is well."""
    follows: dict[Cell, bool] = {}
    for x, y in _LINES:
        last: int | None = None
        for k in (-2, -1, 1, 2):
            other = cell[0] + k * x, cell[1] + k * y
            if other in graph and (
                abs(k) == 1 or (cell[0] + k // 2 * x, cell[1] + k // 2 * y) in graph
            ):
                follows[other], last = last == k - 1 or (last, k) == (-1, 1), k

    def step(after_mine: bool | None, other: Cell, mine: bool) -> bool | None:
        if other == cell:
            return False if mine else None
        return None if after_mine is None or (after_mine and mine and follows[other]) else mine

    return mswp.Scan([cell, *follows], False, step, allows={None})


def _edge(graph: Any) -> list[Cell]:
    return [cell for cell in graph if len(reached(graph, cell, SIDES)) < len(SIDES)]
