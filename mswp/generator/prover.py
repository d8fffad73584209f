"""Playing a layout without a guess, as far as that goes. The kernel does the same, faster."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import networkx as nx

from mswp import kernel
from mswp.cells import CellIndex
from mswp.errors import Undecided
from mswp.explain.difficulty import solve_by_steps
from mswp.generator.template import BoardTemplate
from mswp.inference import counting
from mswp.inference.deducer import Deducer
from mswp.inference.engines import Engine
from mswp.inference.layered_graph import Budget, layered_graph
from mswp.inference.problem import Forced, Problem, components
from mswp.limits import Deadline
from mswp.position import Position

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


def prover(cells: CellIndex, deadline: Deadline) -> Prover:
    if native := kernel.prover(cells, deadline):
        return lambda mines, first: Attempt(*native(mines, first))
    start = Position(nx.from_dict_of_lists(dict(enumerate(cells.neighbours))))
    return lambda mines, first: _play(start, frozenset(mines), first, deadline)


def step_prover(blank: BoardTemplate, most: int, deadline: Deadline) -> Prover:
    """A prover that takes steps of at most so many clues."""

    def play(mines: Sequence[int], first: int) -> Attempt:
        climbed = solve_by_steps(blank.board(mines, [first]), most, deadline)
        if climbed.difficulty is not None:
            return Attempt(0, False, [], b"")
        neighbours, proved = blank.cells.neighbours, climbed.proved
        unknown = bytes(i not in proved for i in range(len(neighbours)))
        beside = {j for i, mine in proved.items() if not mine for j in neighbours[i] if unknown[j]}
        return Attempt(unknown.count(1), False, sorted(beside), unknown)

    return play


def _play(start: Position, mines: frozenset[int], first: int, deadline: Deadline) -> Attempt:
    """The mines only answer reveals. The knowledge sees the numbers and the total."""
    knowledge = Deducer(replace(start, total=len(mines)), Engine("count", _count), deadline)
    cells, found, too_wide = knowledge.cells, {first: False}, False
    while found:
        deadline.check()
        safe = [i for i, mine in found.items() if not mine]
        knowledge.see({cells.nodes[i]: len(mines.intersection(cells.neighbours[i])) for i in safe})
        if len(knowledge.revealed) + len(mines) == len(cells.nodes):
            return Attempt(0, False, [], b"")
        try:
            found = knowledge.learn()
        except Undecided:
            deadline.check()
            found, too_wide = {}, True
    unknown = bytes(i not in knowledge.proved for i in range(len(cells.nodes)))
    return Attempt(unknown.count(1), too_wide, sorted(knowledge.frontier.keys), unknown)


def _count(problem: Problem, deadline: Deadline) -> Forced:
    """Counting, on a small budget: another layout is cheaper than a wide count."""
    for component in components(problem.constraints):
        layered_graph(component, Budget(_SWEEP_WORK, deadline))
    return counting.forced(problem, deadline)
