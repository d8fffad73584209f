"""The strategies `best` and `deep`, which live in the kernel."""

from random import Random

from mswp import kernel
from mswp.cells import Cell, cells_of
from mswp.errors import Error
from mswp.limits import NEVER, Deadline
from mswp.position import Position, numbers_by_index
from mswp.solver.strategies.simple import Odds, safest


def best(position: Position, analysis: Odds, rng: Random) -> Cell:
    """The cell that wins most often: it looks ahead and searches endgames. Needs the kernel."""
    return guesses("best", position, analysis, rng, NEVER)[0]


def deep(position: Position, analysis: Odds, rng: Random) -> Cell:
    """Like `best`, but it takes several times as long to win a little more. Needs the kernel."""
    return guesses("deep", position, analysis, rng, NEVER)[0]


def name_of(strategy: object) -> str | None:
    """The name of a strategy's function, if it is one of these two."""
    return "best" if strategy is best else "deep" if strategy is deep else None


def guesses(
    name: str, position: Position, analysis: Odds, rng: Random, deadline: Deadline
) -> list[Cell]:
    """The strategy's guess, and those after it that no number can change or make needless."""
    check_usable(name, position.classic)
    cells = cells_of(position.graph)
    found = kernel.advise(cells, numbers_by_index(position), position.total, deadline, name)
    if found is None or found.cell < 0:
        deadline.check()
        return [safest(position, analysis, rng)]
    return [cells.nodes[i] for i in (found.cell, *found.then)]


def can_look_ahead(position: Position) -> bool:
    """Under a variant, or beside an unread cell, it is not known what a hidden cell would show."""
    return position.classic and not position.unread


def check_usable(name: str, classic: bool) -> None:
    if not kernel.plays(name):
        raise Error(
            f"the strategy {name!r} needs the C++ kernel: install mswp again with a C++ compiler "
            "present, or use 'safest'"
        )
    if not classic:
        raise Error(
            f"the strategy {name!r} plays classic boards only: use 'safest' under a variant"
        )
