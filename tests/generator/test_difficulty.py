"""Boards whose hardest step has a chosen size."""

from itertools import combinations

import pytest

import mswp
from mswp.errors import Undecided
from mswp.explain.difficulty import solve_by_steps
from mswp.generator import makers
from mswp.play import first_session


def won_by_steps(board, most):
    """By brute force: each step tries every choice of `most` clues on every layout of its cells."""
    graph, mines = board.graph, board.mines
    known = set(mswp.Game(board).position.numbers)
    while mines - known:
        scopes = {frozenset(graph[cell]) - known for cell in known - mines}
        scopes = (scopes | {frozenset(graph) - known}) - {frozenset()}
        choices = combinations(scopes, min(most, len(scopes)))
        if not (found := next(filter(None, (decided(some, mines) for some in choices)), None)):
            return False
        known |= found
    return True


def decided(scopes, mines):
    cells = frozenset().union(*scopes)
    layouts = (set(some) for n in range(len(mines) + 1) for some in combinations(cells, n))
    fitting = [one for one in layouts if all(len(one & s) == len(mines & s) for s in scopes)]
    return {cell for cell in cells if len({cell in one for one in fitting}) == 1}


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_brute_force_finds_the_difficulty_that_was_asked_for(difficulty):
    for board in mswp.generate("4x4/4", difficulty=difficulty, count=2, seed=1):
        assert len(board.revealed) == 1
        assert won_by_steps(board, difficulty)
        assert not won_by_steps(board, difficulty - 1)


@pytest.mark.parametrize("variant", ["liar", "quad", "connected wall"])
def test_a_variant_at_a_chosen_difficulty(variant):
    [board] = mswp.generate("5x5/9", variant=variant, difficulty=2, seed=1)
    assert solve_by_steps(board).difficulty == 2
    assert mswp.solve(board, guess=False).outcome == "won"


def test_boards_that_are_all_too_hard_are_repaired(monkeypatch):
    monkeypatch.setattr(makers, "_TOO_HARD", 1)
    boards = mswp.generate("9x9/18", difficulty=1, first=(4, 4), start="opening", count=3, seed=1)
    assert boards.repaired and not boards.uniform
    for board in boards:
        assert board.mines.isdisjoint(board.graph[4, 4])
        assert mswp.solve(board, engine="single-point", guess=False).outcome == "won"


def test_a_difficulty_out_of_reach_ends_the_search(monkeypatch):
    monkeypatch.setattr(makers, "_MOST_TRIES", 50)
    with pytest.raises(Undecided, match="difficulty 9"):
        mswp.generate("3x3/1", difficulty=9)
    with pytest.raises(mswp.Error, match="at least 1"):
        mswp.generate("3x3/1", difficulty=0)


def test_play_deals_at_the_difficulty():
    current = first_session("6x6/7", difficulty=2, seed=1)
    current.dig((2, 2))
    [board] = mswp.generate("6x6/7", no_guess=True, difficulty=2, first=(2, 2), seed=1)
    assert current.position == mswp.Game(board).position
