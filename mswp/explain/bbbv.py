"""How many reveals clear a board."""

from collections.abc import Iterable
from typing import NamedTuple

import networkx as nx

from mswp.board import Board
from mswp.cells import Cell, cells_of


class ClickCounts(NamedTuple):
    bbbv: int
    """3BV: the fewest reveals that clear the board from blank."""
    openings: int
    """The groups of 0s, each of which opens at one reveal."""
    islands: int
    """The connected groups of safe cells that no opening reveals."""


def count_clicks(board: Board, revealed: Iterable[Cell] = ()) -> ClickCounts:
    """What is left to do once some cells are `revealed`.

    Under a variant, a 0 is any clue that proves all its cells safe.
    """
    cells = cells_of(board.graph)
    index, clues = cells.index, board.clues
    mines = set(map(index.__getitem__, board.mines))
    opens: dict[int, tuple[int, ...]] = {}
    for i, cell in enumerate(cells.nodes):
        if i in mines:
            continue
        if cell in clues:
            if opened := clues[cell].opens(board.graph, cell):
                opens[i] = tuple(map(index.__getitem__, opened))
        elif mines.isdisjoint(cells.neighbours[i]):
            opens[i] = cells.neighbours[i]
    # Among mixed clues, one 0 may open another that does not open it.
    zeros = nx.from_dict_of_lists(
        {i: [j for j in near if j in opens] for i, near in opens.items()}, nx.DiGraph
    )
    parts, done = nx.condensation(nx.DiGraph(zeros)), set(map(index.__getitem__, revealed))
    openings = sum(
        not (entries or parts.nodes[part]["members"] <= done) for part, entries in parts.in_degree
    )
    alone = set(range(len(cells.nodes))).difference(mines, done, opens, *opens.values())
    shores = nx.from_dict_of_lists({i: alone.intersection(cells.neighbours[i]) for i in alone})
    return ClickCounts(openings + len(alone), openings, nx.number_connected_components(shores))
