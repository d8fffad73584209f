"""Each predicate holds where it should, and fails where it should."""

from dataclasses import replace

import networkx as nx
import pytest

import enumeration
import mswp
from mswp.spec import rules
from mswp.spec.rules import State

PATH = [(1,), (0, 2), (1, 3), (2,)]
CELLS = range(4)
START = State(PATH, frozenset({3}))
OPEN = replace(START, numbers={0: 0, 1: 0, 2: 1})
LOST = replace(START, exploded=frozenset({3}))
INVARIANTS = rules.GRAPH_INVARIANTS + rules.INVARIANTS


@pytest.mark.parametrize(
    ("state", "broken"),
    [
        (START, None),
        (OPEN, None),
        (LOST, None),
        (replace(OPEN, marks={3}), None),
        (replace(START, neighbours=[(1,), (2,), (1, 3), (2,)]), rules.symmetric),
        (replace(START, neighbours=[(0, 1), *PATH[1:]]), rules.loop_free),
        (replace(OPEN, marks={2}), rules.marks_hidden),
        (replace(LOST, marks={3}), rules.marks_hidden),
        (replace(START, marks={0, 3}), rules.marks_within_total),
        (replace(START, numbers={2: 2}), rules.numbers_true),
        (replace(START, mines=frozenset({2, 3}), numbers={3: 1}), rules.numbers_true),
        (replace(START, numbers={0: 0, 1: 0}), rules.zeros_spread),
    ],
)
def test_a_state_breaks_only_the_invariant_that_it_should(state, broken):
    failing = [rule for rule in INVARIANTS if not rule(state, CELLS)]
    assert failing == ([broken] if broken else [])


@pytest.mark.parametrize(
    ("rule", "old", "new", "cell", "holds"),
    [
        (rules.board_kept, START, OPEN, 0, True),
        (rules.board_kept, START, replace(START, mines=frozenset({0})), 0, False),
        (rules.reveals_kept, START, OPEN, 0, True),
        (rules.reveals_kept, OPEN, START, 0, False),
        (rules.reveals_kept, LOST, START, 0, False),
        (rules.end_kept, LOST, replace(LOST, marks={0}), 0, False),
        (rules.end_kept, replace(START, marks={3}), START, 3, False),
        (rules.opens_exactly, replace(START, marks={1}), OPEN, 0, True),
        (rules.opens_exactly, START, LOST, 3, True),
        (rules.opens_exactly, START, START, 3, False),
        (rules.opens_exactly, START, OPEN, 2, False),
        (rules.opens_exactly, OPEN, OPEN, 0, False),
        (rules.opens_exactly, START, replace(OPEN, marks={3}), 0, False),
        (rules.adds_one_mark, START, replace(START, marks={1}), 1, True),
        (rules.adds_one_mark, START, replace(START, marks={2}), 1, False),
        (rules.adds_one_mark, START, replace(OPEN, marks={3}), 3, False),
        (rules.takes_one_mark, replace(START, marks={1}), START, 1, True),
        (rules.takes_one_mark, START, replace(START, marks={1}), 1, False),
    ],
)
def test_postconditions(rule, old, new, cell, holds):
    assert rule(old, new, cell) == holds


def test_safe_and_won():
    assert rules.safe(OPEN) and not rules.safe(LOST)
    assert rules.won(replace(START, marks={3})) and rules.won(State(PATH, frozenset()))
    assert not rules.won(OPEN) and not rules.won(replace(START, marks={0}))


def test_the_total_decides_cells_far_from_any_number():
    graph = nx.path_graph(4)
    assert rules.forced(mswp.Position(graph, {1: 1}, 1)) == {3: False}
    assert rules.forced(mswp.Position(graph, {1: 1}, 2)) == {3: True}
    assert rules.forced(mswp.Position(graph, {1: 1})) == {}
    assert not rules.consistent(mswp.Position(graph, {1: 1}, 3))


def test_marks_are_no_evidence():
    assert rules.forced(mswp.Position(nx.path_graph(3), {1: 1}, 1, marks=[0])) == {}


@pytest.mark.parametrize("seed", range(30))
def test_consistent_agrees_with_the_analysis(seed):
    position = enumeration.random_position(seed, 8)
    assert rules.consistent(position) == mswp.analyse(position).consistent


def test_the_manual_gives_every_predicate(boards):
    page = (boards.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    groups = [INVARIANTS, *rules.PRECONDITIONS.values(), *rules.POSTCONDITIONS.values()]
    assert [rule for group in groups for rule in group if f"`{rule.__name__}`" not in page] == []
