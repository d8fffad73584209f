"""The rules of Hexcells."""

from collections.abc import Set
from typing import Any

import networkx as nx

import mswp
from mswp_plugins.rules.offsets import reached

# In a level file, a cell is `(x, y)` with rows half a cell apart.
_WITHIN_TWO = [
    (x, y)
    for y in range(-4, 5)
    for x in range(-2, 3)
    if (x + y) % 2 == 0 and 0 < abs(x) + abs(y) <= 4
]


def runs(graph: Any, cell: Any) -> mswp.Form:
    """The mines around the cell: {3} if they form one run, and -3- if they form several."""
    around = list(graph[cell])
    links = {near: set(graph[near]).intersection(around) for near in around}

    def shown(mines: Set[Any]) -> str:
        run = list(mines)[:1]
        for mine in run:
            run += (links[mine] & mines).difference(run)
        return f"{{{len(mines)}}}" if len(run) == len(mines) else f"-{len(mines)}-"

    return mswp.Function(around, shown)


def area(graph: Any, cell: Any) -> mswp.Form:
    """On a mine: the other mines within two steps."""
    if graph.graph.get("coordinates") == "hexcells":  # where a step may pass over a missing cell
        return mswp.Sum(reached(graph, cell, _WITHIN_TWO))
    return mswp.Sum(nx.ego_graph(graph, cell, 2, center=False))


def checked(graph: Any) -> list[mswp.Sum]:
    """A wrong mark loses, and a right one becomes a known mine."""
    return []
