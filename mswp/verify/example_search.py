"""`mswp model find`: the smallest example of a play, a position or an invariant."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeAlias

import networkx as nx

from mswp import predicates
from mswp.cells import Graph
from mswp.errors import Error, unknown_name
from mswp.game import Inspector
from mswp.limits import Deadline
from mswp.position import Position
from mswp.predicates import State
from mswp.solver.player import solve
from mswp.solver.strategies.simple import safest
from mswp.verify import small_boards
from mswp.verify.example import Example, listed
from mswp.verify.small_boards import NAMES
from mswp.verify.state_space import Explorer, broken, checked_game

Found: TypeAlias = Iterator[tuple[bool, Example]]
"""Examples, and whether each is telling. An empty board satisfies most rules, and shows nothing."""

# When an invariant has something to say about a state.
_AT_STAKE: dict[Callable[..., bool], Callable[[State], object]] = {
    predicates.symmetric: lambda state: any(state.neighbours),
    predicates.loop_free: lambda state: any(state.neighbours),
    predicates.marks_hidden: lambda state: state.marks and state.numbers,
    predicates.marks_within_total: lambda state: state.marks and not predicates.won(state),
    predicates.numbers_true: lambda state: any(state.numbers.values()),
    predicates.zeros_spread: lambda state: 0 in state.numbers.values() and state.mines,
    predicates.reveals_kept: lambda state: state.numbers and state.marks,
}
INVARIANTS = {predicates.name(rule): rule for rule in _AT_STAKE}
GOALS = ("won", "lost", "consistent", "inconsistent", *INVARIANTS)

_TELLING_FROM = 4  # cells, at which every goal has a telling example


def find(
    goal: str, *, violate: bool = False, cells: int | None = None, time_limit: float | None = None
) -> Example | None:
    """An example with exactly this many cells, or else with as few as make it telling."""
    if (goal := goal.lower().replace("_", "-")) not in GOALS:
        raise unknown_name("goal", goal, GOALS)
    search: Callable[[Graph], Found]
    if goal in INVARIANTS:
        search = partial(_violating if violate else _satisfying, INVARIANTS[goal])
    elif violate:
        raise Error(f"only an invariant can be violated: {', '.join(INVARIANTS)}")
    else:
        search = partial(_plays if goal in ("won", "lost") else _positions, goal)
    if cells is not None:
        small_boards.check_cells(cells)
    plain, deadline = None, Deadline(time_limit)
    for size in [cells] if cells else range(1, _TELLING_FROM + 1):
        for graph in filter(nx.is_connected, small_boards.graphs(size)):
            deadline.check()
            for telling, example in search(graph):
                if telling:
                    return example
                plain = plain or example
                deadline.check()
    return plain


def _plays(outcome: str, graph: Graph) -> Found:
    """Perfect play, so that `replay` finds no fault in it."""
    for board, _ in small_boards.boards(graph):
        solution = solve(board, engine="count", strategy=safest)
        if solution.outcome == outcome:
            moves = (*map(str, solution), f"game {outcome}")
            telling = outcome == "lost" or solution.guesses > 0
            yield telling, Example(f"A game that perfect play has {outcome}.", board, moves)


def _positions(goal: str, graph: Graph) -> Found:
    for shown in small_boards.subsets(list(graph)):
        hidden = len(graph) - len(shown)
        # A telling position has no number and no total that is impossible on its own.
        room = [len(graph[cell].keys() - set(shown)) for cell in shown]
        for total, *numbers in product(range(hidden + 2), *(range(1, n + 1) for n in room)):
            position = Position(graph, dict(zip(shown, numbers, strict=True)), total)
            if predicates.consistent(position) == (goal == "consistent"):
                layouts = [f"Mines that fit: {listed(m)}" for m in predicates.layouts(position)]
                telling = len(layouts) != 1 and 0 < max(numbers, default=0) <= total <= hidden
                yield telling, Example(f"This position is {goal}.", position, (), tuple(layouts))


def _satisfying(rule: Callable[..., bool], graph: Graph) -> Found:
    for board, _ in small_boards.boards(graph):
        for start, moves, state in Explorer(board):
            first = Inspector(checked_game()(start)).state
            if predicates.safe(state) and rule not in _breaches(first, state):
                claim = f"This satisfies {predicates.name(rule)}: {rule.__doc__}"
                details = (f"State: {_described(state)}",)
                yield bool(_AT_STAKE[rule](state)), Example(claim, start, moves, details)


def _violating(rule: Callable[..., bool], graph: Graph) -> Found:
    """No legal play gets there, so take a state that one reaches and tamper with it."""
    for board, _ in small_boards.boards(graph):
        for *_, state in Explorer(board):
            for other in _tampered(state):
                if rule in (breaches := _breaches(state, other)):
                    details = f"Legal:   {_described(state)}", f"Illegal: {_described(other)}"
                    yield breaches == [rule], Example(broken(rule), None, details=details)


def _breaches(old: State, new: State) -> list[Callable[..., bool]]:
    cells = range(len(new.neighbours))
    found: list[Callable[..., bool]] = [
        rule for rule in predicates.GRAPH_INVARIANTS + predicates.INVARIANTS if not rule(new, cells)
    ]
    return found if predicates.reveals_kept(old, new, 0) else [*found, predicates.reveals_kept]


def _tampered(state: State) -> Iterator[State]:
    """The state with one mark, number or one-way link more or less."""
    cells = range(len(state.neighbours))
    for i in cells:
        yield replace(state, marks=state.marks ^ {i})
        yield replace(state, numbers={j: n for j, n in state.numbers.items() if j != i})
        for number in (0, 1):
            yield replace(state, numbers=state.numbers | {i: number})
    for i, j in product(cells, cells):
        rows = [
            sorted({*near} ^ {j}) if k == i else near for k, near in enumerate(state.neighbours)
        ]
        yield replace(state, neighbours=rows)


def _described(state: State) -> str:
    parts = {
        "cells": NAMES[: len(state.neighbours)],
        "neighbours": [
            f"{NAMES[i]}>{NAMES[j]}" for i, near in enumerate(state.neighbours) for j in near
        ],
        "mines": [NAMES[i] for i in state.mines],
        "revealed": [f"{NAMES[i]}={n}" for i, n in state.numbers.items()]
        + [f"{NAMES[i]}=mine" for i in state.exploded],
        "marks": [NAMES[i] for i in state.marks],
    }
    return "; ".join(f"{label} {listed(items)}" for label, items in parts.items())
