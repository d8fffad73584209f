"""Playing a layout without a guess, as far as that goes. The kernel has a twin of this."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from mswp import kernel
from mswp.cells import Cells
from mswp.deduce import counting
from mswp.deduce.constraints import Forced, Problem, cells_in, components, total_may_matter
from mswp.deduce.engines import Memo
from mswp.deduce.frontier import Frontier
from mswp.deduce.sweep import Budget, sweep
from mswp.errors import Undecided
from mswp.limits import Deadline

_SWEEP_WORK = 20_000


class Attempt(NamedTuple):
    """Where play stopped. All but `left` is empty after a win."""

    left: int
    """How many cells are unknown: 0 is a win."""
    too_wide: bool
    """Whether a count was given up, so that perfect play might get further."""
    frontier: Sequence[int]
    """The unknown cells next to a number, in ascending order."""
    unknown: bytes
    """For each cell, 1 if it is neither revealed nor proved a mine."""


Prover: TypeAlias = Callable[[Sequence[int], int], Attempt]
"""Takes the mines and the start cell."""


def prover(cells: Cells, deadline: Deadline) -> Prover:
    if native := kernel.prover(cells, deadline):
        return lambda mines, first: Attempt(*native(mines, first))
    return lambda mines, first: _play(cells, frozenset(mines), first, deadline)


def _play(cells: Cells, mines: frozenset[int], first: int, deadline: Deadline) -> Attempt:
    """The mines only answer reveals. The engines see the numbers and the total."""
    frontier, memo, everywhere = Frontier(), Memo(_count, deadline), range(len(cells.nodes))
    unrevealed = len(cells.nodes) - len(mines)
    too_wide = False

    def reveal(found: Forced) -> int:
        safe = [i for i, mine in found.items() if not mine]
        for i in safe:
            frontier.add(i, cells.neighbours[i], len(mines.intersection(cells.neighbours[i])))
        return len(safe)

    found = {first: False}
    while found:
        deadline.check()
        for i, mine in found.items():
            frontier.settle(i, mine)
        unrevealed -= reveal(found) + sum(reveal(easy) for _, easy in frontier.single_points())
        if not unrevealed:
            return Attempt(0, False, [], b"")
        found = {}
        for component in frontier.changed_components():
            try:
                found |= memo.forced(component)
            except Undecided:
                deadline.check()
                too_wide = True
        if not found and total_may_matter(problem := frontier.problem(everywhere, len(mines))):
            try:
                found = _count(problem, deadline)
            except Undecided:
                deadline.check()
                too_wide = True
    unknown = bytes(i not in frontier.settled for i in everywhere)
    stuck = sorted(cells_in(frontier.remaining().values()))
    return Attempt(unknown.count(1), too_wide, stuck, unknown)


def _count(problem: Problem, deadline: Deadline) -> Forced:
    """Counting, on a small budget: another layout is cheaper than a wide count."""
    for component in components(problem.constraints):
        sweep(component, Budget(_SWEEP_WORK, deadline))
    return counting.forced(problem, deadline)
