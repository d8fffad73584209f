"""Every small board, once."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import TypeVar

import networkx as nx

from mswp.board import Board
from mswp.cells import Graph, cells_of, frozen
from mswp.errors import Error

T = TypeVar("T")

NAMES = "abcdefg"  # letters, so that no cell is taken for a number


def check_cells(cells: int) -> None:
    if not 1 <= cells <= len(NAMES):
        raise Error(f"the atlas has the graphs of 1 to {len(NAMES)} cells, not of {cells}")


@cache
def _atlas() -> list[Graph]:
    return nx.graph_atlas_g()


@cache
def graphs(cells: int) -> list[Graph]:
    """Every graph of exactly this many cells, up to renaming them. Fewest edges come first."""
    found = []
    for numbered in _atlas():
        if len(numbered) == cells:
            graph: Graph = nx.empty_graph(NAMES[:cells])
            graph.add_edges_from((NAMES[i], NAMES[j]) for i, j in numbered.edges)
            found.append(frozen(graph))
    return found


def boards(graph: Graph) -> Iterator[tuple[Board, int]]:
    """One layout of each class that the graph's symmetries make, and the size of its class."""
    cells = cells_of(graph)
    edges = {(i, j) for i, near in enumerate(cells.neighbours) for j in near}
    symmetries = [
        image
        for image in permutations(range(len(graph)))
        if all((image[i], image[j]) in edges for i, j in edges)
    ]
    seen: set[frozenset[int]] = set()
    for mines in subsets(range(len(graph))):
        if frozenset(mines) not in seen:
            alike = {frozenset(image[i] for i in mines) for image in symmetries}
            seen |= alike
            yield Board(graph, [cells.nodes[i] for i in mines]), len(alike)


def starts(board: Board) -> Iterator[Board]:
    """The board with each set of its safe cells revealed, from none to all."""
    for revealed in subsets([cell for cell in board.graph if cell not in board.mines]):
        yield Board(board.graph, board.mines, revealed)


def subsets(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    """Smallest first."""
    for size in range(len(items) + 1):
        yield from combinations(items, size)
