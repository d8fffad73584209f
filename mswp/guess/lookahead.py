"""The strategy `best`, which lives in the kernel."""

from __future__ import annotations

import math
from random import Random
from typing import TYPE_CHECKING

from mswp import kernel
from mswp.cells import Cell, cells_of
from mswp.errors import Error
from mswp.guess.plain import Odds, safest
from mswp.native import native_graph
from mswp.position import Position, shown_of

if TYPE_CHECKING:
    from mswp.kernel import _native


def best(position: Position, analysis: Odds, rng: Random) -> Cell:
    """The cell that wins most often: it looks ahead and searches endgames. Needs the kernel."""
    cell = search(position).cell
    return cells_of(position.graph).nodes[cell] if cell >= 0 else safest(position, analysis, rng)


def require_kernel() -> None:
    if not kernel.AVAILABLE:
        raise Error(
            "the strategy 'best' needs the C++ kernel: install mswp again with a C++ compiler "
            "present, or use 'safest'"
        )


def search(position: Position, thorough: bool = False, seconds: float = math.inf) -> _native.Advice:
    """The kernel's advice for a consistent position whose total is known."""
    require_kernel()
    from mswp.kernel import _native

    assert position.total is not None
    graph = native_graph(cells_of(position.graph))
    return _native.advise(graph, shown_of(position), position.total, thorough, seconds)
