"""The model checker covers what it says, passes the real thing, and catches planted faults."""

from itertools import product

import pytest

import mswp
from mswp import predicates
from mswp.game import Inspector
from mswp.inference import counting, deducer, engines
from mswp.inference.problem import Problem
from mswp.solver import forced_play
from mswp.verify import small_boards
from mswp.verify.model_check import DROPPABLE, check
from mswp.verify.state_space import Explorer


def test_everything_holds_on_four_cells(either):
    result = check(4).as_dict()
    assert result["passed"] and result["engines"] == ["cpsat", "count"]
    assert [row["graphs"] for row in result["covered"]] == [1, 2, 4, 11]
    # Graphs with some nodes singled out, as many as there are graphs with loops allowed.
    assert [row["boards"] for row in result["covered"]] == [2, 6, 20, 90]
    for row in result["covered"]:
        assert row["layouts"] == row["graphs"] * 2 ** row["cells"]
        assert row["moves"] == row["states"] * 3 * row["cells"]
        assert row["games"] >= 2 * row["boards"]


def test_every_state_in_play_that_the_invariants_allow_is_reached():
    for board, _ in (
        pair for graph in small_boards.graphs(3) for pair in small_boards.boards(graph)
    ):
        reached = [state for *_, state in Explorer(board)]
        blank = reached[0]
        for kinds in product(["hidden", "marked", "revealed"], repeat=3):
            state = blank.copy()
            for i, kind in enumerate(kinds):
                if kind == "revealed":
                    state.numbers[i] = len(blank.mines.intersection(blank.neighbours[i]))
                state.marks |= {i} if kind == "marked" else set()
            allowed = all(rule(state, range(3)) for rule in predicates.INVARIANTS)
            assert reached.count(state) == allowed


@pytest.mark.parametrize(
    ("dropped", "broken", "cells", "moves"),
    [
        ("in-play", "end-kept", 1, ("reveal a",)),
        ("hidden", "marks-hidden", 2, ("reveal b", "mark b")),
        ("unmarked", "marks-hidden", 2, ("mark a", "reveal a")),
        ("marked", "takes-one-mark", 1, ("unmark a",)),
        ("mark-left", "marks-within-total", 2, ("mark b", "mark a")),
    ],
)
def test_each_precondition_is_needed(dropped, broken, cells, moves):
    found = check(4, without=dropped).counterexample
    assert (broken in found.claim, len(found.start.graph), found.moves) == (True, cells, moves)


def test_dropping_a_precondition_leaves_the_real_game_alone():
    assert all(check(2, without=name).counterexample for name in DROPPABLE)
    assert check(2).counterexample is None


def test_a_reveal_that_does_not_spread_is_caught(monkeypatch):
    def open_alone(self, i):
        self._state.numbers[i] = len(self._state.mines.intersection(self._state.neighbours[i]))
        return [i]

    monkeypatch.setattr(mswp.Game, "_spread", open_alone)
    assert "zeros-spread" in check(4).counterexample.claim


@pytest.mark.parametrize(
    ("fault", "claim"),
    [
        ("marks a revealed cell", "marks-hidden"),
        ("refuses everything", "A legal move is refused"),
        ("marks and then refuses", "A refusal changes the game"),
        ("crashes", "raises ZeroDivisionError"),
    ],
)
def test_a_faulty_mark_is_caught(monkeypatch, fault, claim):
    def mark(self, cell):
        i, state = self._cells.index[cell], self._state
        if fault == "marks a revealed cell" and i in state.numbers and predicates.in_play(state, i):
            return state.marks.add(i)
        if fault == "refuses everything":
            raise mswp.IllegalMove("no")
        if fault == "marks and then refuses" and state.exploded:
            state.marks.add(i)
        return state.marks.add(self._admit("mark", cell) // (fault != "crashes"))

    monkeypatch.setattr(mswp.Game, "mark", mark)
    assert claim in check(3).counterexample.claim


def test_an_engine_that_ignores_the_total_is_caught(monkeypatch):
    def careless(problem, deadline):
        return counting.forced(Problem(problem.constraints), deadline)

    monkeypatch.setitem(engines.COMPLETE, "count", careless)
    found = check(4).counterexample
    assert found.claim == "The engine count is incomplete."
    assert predicates.forced(found.start)


def test_an_engine_that_jumps_to_conclusions_is_caught(monkeypatch):
    def hasty(problem, deadline):
        return dict.fromkeys(problem.free, False) | counting.forced(problem, deadline)

    monkeypatch.setitem(engines.COMPLETE, "cpsat", hasty)
    assert check(4).counterexample.claim == "The engine cpsat is unsound."


def test_a_solver_that_skips_the_total_is_caught(monkeypatch, with_kernel):
    """The kernel keeps the analysis right, which would else be caught first: they share a loop."""
    monkeypatch.setattr(deducer, "total_may_matter", lambda problem: False)
    assert "stops while a cell is forced" in check(4).counterexample.claim


def test_a_solver_that_peeks_is_caught(monkeypatch):
    def peek(self, found):
        state = Inspector(self.game).state
        return act(self, dict.fromkeys(state.mines - state.marks, True))

    act = forced_play.Player._act
    monkeypatch.setattr(forced_play.Player, "_act", peek)
    assert "last move is not forced" in check(4).counterexample.claim


def test_a_check_that_runs_out_of_time_has_not_passed():
    assert check(6, time_limit=1e-9).as_dict()["passed"] is None
