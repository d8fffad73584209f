"""The strategies that look no further than the next move."""

from collections.abc import Mapping
from random import Random
from typing import Protocol

from mswp.cells import Cell
from mswp.errors import note
from mswp.position import Position

TIE = 1e-12


class Odds(Protocol):
    """The part of an analysis that these strategies use."""

    @property
    def probabilities(self) -> Mapping[Cell, float]: ...
    @property
    def exact(self) -> bool: ...


def safest(position: Position, analysis: Odds, rng: Random) -> Cell:
    """The cell with the lowest chance of a mine."""
    chances = analysis.probabilities
    if not analysis.exact:
        note("a position was too wide to count, so a guess rests on estimated chances")
    return least_risky({cell: chances[cell] for cell in chances if cell not in position.marks})


def alike_guesses(position: Position) -> list[Cell]:
    """All the guesses of `safest`, if the open cells are alike and no number can tell anything.

    The marks must be the mines that are proved. Elsewhere there are none.
    """
    if not position.classic or position.total is None:
        return []
    cells = [cell for cell in position.hidden if cell not in position.marks]
    around = position.graph[cells[0]].keys() - position.marks
    if around <= position.numbers.keys() and all(
        position.graph[cell].keys() - position.marks == around for cell in cells
    ):
        return cells[: len(cells) - position.total + len(position.marks)]
    return []


def least_risky(chances: Mapping[Cell, float]) -> Cell:
    """The first of the cells that tie for the lowest chance."""
    lowest = min(chances.values())
    return next(cell for cell, chance in chances.items() if chance <= lowest + TIE)


def random(position: Position, analysis: Odds, rng: Random) -> Cell:
    """Any hidden cell that is not marked."""
    cells = [cell for cell in position.hidden if cell not in position.marks]
    # Python keeps `random()` alone the same in every version, and the kernel's twin follows it.
    return cells[int(rng.random() * len(cells))]
