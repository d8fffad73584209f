"""Playing a layout without a guess, as far as that goes. The kernel does the same, faster."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import networkx as nx

from mswp import kernel
from mswp.board import Board
from mswp.budgets import budgets
from mswp.cells import CellIndex, frozen
from mswp.errors import Undecided
from mswp.explain.difficulty import solve_by_steps
from mswp.game import Game
from mswp.generator.template import BoardTemplate
from mswp.inference import counting
from mswp.inference.constraints import Forced
from mswp.inference.engines import Engine
from mswp.inference.layered_graph import Budget, layered_graph
from mswp.inference.problem import Problem, components
from mswp.limits import Deadline
from mswp.solver.forced_play import Player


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
    graph = frozen(nx.from_dict_of_lists(dict(enumerate(cells.neighbours))))
    return lambda mines, first: _play(Board(graph, mines, [first]), deadline)


def step_prover(template: BoardTemplate, most: int, deadline: Deadline) -> Prover:
    """A prover that takes steps of at most so many clues."""

    def play(mines: Sequence[int], first: int) -> Attempt:
        result = solve_by_steps(template.board(mines, [first]), most, deadline)
        if result.difficulty is not None:
            return Attempt(0, False, [], b"")
        neighbours, proved = template.cells.neighbours, result.proved
        unknown = bytes(i not in proved for i in range(len(neighbours)))
        beside = {j for i, mine in proved.items() if not mine for j in neighbours[i] if unknown[j]}
        return Attempt(unknown.count(1), False, sorted(beside), unknown)

    return play


def _play(board: Board, deadline: Deadline) -> Attempt:
    """The board's cells are their own indices."""
    player, too_wide = Player(Game(board), Engine("count", _count), deadline), False
    try:
        won = player.over or any(player.over for _ in player.forced_moves())
    except Undecided:
        deadline.check()
        won, too_wide = False, True
    if won:
        return Attempt(0, False, [], b"")
    unknown = bytes(i not in player.deducer.proved for i in board.graph)
    return Attempt(unknown.count(1), too_wide, sorted(player.deducer.propagator.keys), unknown)


def _count(problem: Problem, deadline: Deadline) -> Forced:
    """Counting, on a small budget: another layout is cheaper than a wide count."""
    for component in components(problem.constraints):
        layered_graph(component, Budget(budgets().prover_count, deadline))
    return counting.forced(problem, deadline)
