"""The strategy `best`, which lives in the kernel."""

from random import Random

from mswp import kernel
from mswp.cells import Cell, cells_of
from mswp.errors import Error
from mswp.guess.plain import Odds, safest
from mswp.limits import NEVER, Deadline
from mswp.position import Position, shown_of

CLASSIC_ONLY = "the strategy 'best' plays classic boards only: use 'safest' under a variant"


def best(position: Position, analysis: Odds, rng: Random) -> Cell:
    """The cell that wins most often: it looks ahead and searches endgames. Needs the kernel."""
    return best_guesses(position, analysis, rng, NEVER)[0]


def best_guesses(position: Position, analysis: Odds, rng: Random, deadline: Deadline) -> list[Cell]:
    """The guess of `best`, and those after it that no number can change or make needless."""
    require_kernel()
    if not position.classic:
        raise Error(CLASSIC_ONLY)
    cells = cells_of(position.graph)
    found = kernel.advise(cells, shown_of(position), position.total, deadline)
    if found is None or found.cell < 0:
        deadline.check()
        return [safest(position, analysis, rng)]
    return [cells.nodes[i] for i in (found.cell, *found.then)]


def require_kernel() -> None:
    if not kernel.plays("best"):
        raise Error(
            "the strategy 'best' needs the C++ kernel: install mswp again with a C++ compiler "
            "present, or use 'safest'"
        )
