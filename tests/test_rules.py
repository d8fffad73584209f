"""Each predicate holds where it should, and fails where it should."""

from dataclasses import replace

import networkx as nx
import pytest

import enumeration
import mswp
from mswp import predicates
from mswp.predicates import State

PATH = [(1,), (0, 2), (1, 3), (2,)]
CELLS = range(4)
START = State(PATH, frozenset({3}))
OPEN = replace(START, numbers={0: 0, 1: 0, 2: 1})
LOST = replace(START, exploded=frozenset({3}))
INVARIANTS = predicates.GRAPH_INVARIANTS + predicates.INVARIANTS


@pytest.mark.parametrize(
    ("state", "broken"),
    [
        (START, None),
        (OPEN, None),
        (LOST, None),
        (replace(OPEN, marks={3}), None),
        (replace(START, neighbours=[(1,), (2,), (1, 3), (2,)]), predicates.symmetric),
        (replace(START, neighbours=[(0, 1), *PATH[1:]]), predicates.loop_free),
        (replace(OPEN, marks={2}), predicates.marks_hidden),
        (replace(LOST, marks={3}), predicates.marks_hidden),
        (replace(START, marks={0, 3}), predicates.marks_within_total),
        (replace(START, numbers={2: 2}), predicates.numbers_true),
        (replace(START, mines=frozenset({2, 3}), numbers={3: 1}), predicates.numbers_true),
        (replace(START, numbers={0: 0, 1: 0}), predicates.zeros_spread),
    ],
)
def test_a_state_breaks_only_the_invariant_that_it_should(state, broken):
    failing = [rule for rule in INVARIANTS if not rule(state, CELLS)]
    assert failing == ([broken] if broken else [])


@pytest.mark.parametrize(
    ("rule", "old", "new", "cell", "holds"),
    [
        (predicates.board_kept, START, OPEN, 0, True),
        (predicates.board_kept, START, replace(START, mines=frozenset({0})), 0, False),
        (predicates.reveals_kept, START, OPEN, 0, True),
        (predicates.reveals_kept, OPEN, START, 0, False),
        (predicates.reveals_kept, LOST, START, 0, False),
        (predicates.end_kept, LOST, replace(LOST, marks={0}), 0, False),
        (predicates.end_kept, replace(START, marks={3}), START, 3, False),
        (predicates.opens_exactly, replace(START, marks={1}), OPEN, 0, True),
        (predicates.opens_exactly, START, LOST, 3, True),
        (predicates.opens_exactly, START, START, 3, False),
        (predicates.opens_exactly, START, OPEN, 2, False),
        (predicates.opens_exactly, OPEN, OPEN, 0, False),
        (predicates.opens_exactly, START, replace(OPEN, marks={3}), 0, False),
        (predicates.adds_one_mark, START, replace(START, marks={1}), 1, True),
        (predicates.adds_one_mark, START, replace(START, marks={2}), 1, False),
        (predicates.adds_one_mark, START, replace(OPEN, marks={3}), 3, False),
        (predicates.takes_one_mark, replace(START, marks={1}), START, 1, True),
        (predicates.takes_one_mark, START, replace(START, marks={1}), 1, False),
    ],
)
def test_postconditions(rule, old, new, cell, holds):
    assert rule(old, new, cell) == holds


def test_safe_and_won():
    assert predicates.safe(OPEN) and not predicates.safe(LOST)
    assert predicates.won(replace(START, marks={3})) and predicates.won(State(PATH, frozenset()))
    assert not predicates.won(OPEN) and not predicates.won(replace(START, marks={0}))


def test_the_total_decides_cells_far_from_any_number():
    graph = nx.path_graph(4)
    assert predicates.forced(mswp.Position(graph, {1: 1}, 1)) == {3: False}
    assert predicates.forced(mswp.Position(graph, {1: 1}, 2)) == {3: True}
    assert predicates.forced(mswp.Position(graph, {1: 1})) == {}
    assert not predicates.consistent(mswp.Position(graph, {1: 1}, 3))


def test_marks_are_no_evidence():
    assert predicates.forced(mswp.Position(nx.path_graph(3), {1: 1}, 1, marks=[0])) == {}


@pytest.mark.parametrize("seed", range(30))
def test_consistent_agrees_with_the_analysis(seed):
    position = enumeration.random_position(seed, 8)
    assert predicates.consistent(position) == mswp.analyse(position).consistent


def test_the_manual_gives_every_predicate(boards):
    page = (boards.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    groups = [INVARIANTS, *predicates.PRECONDITIONS.values(), *predicates.POSTCONDITIONS.values()]
    assert [rule for group in groups for rule in group if f"`{rule.__name__}`" not in page] == []
