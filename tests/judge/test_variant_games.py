"""Judging games under variants, where a move is proved by more, or by less, than numbers."""

import networkx as nx
import pytest

import mswp

PATH = nx.path_graph(6)


def verdicts(board, *lines):
    [game] = mswp.replay(board, lines).files[0].games
    return [move.verdict for move in game.moves]


@pytest.mark.parametrize("variant", ["liar", "connected", "quad wall", "checked area", "snake"])
def test_the_solvers_own_games_have_no_fault(variant):
    for board in mswp.generate("4x4/6", variant=variant, count=4, seed=1):
        [judged] = mswp.replay(board, mswp.solve(board)).files
        assert not (judged.faults or judged.undecided)


def test_a_lie_proves_less_than_a_number():
    for value, verdict in ((1, "unforced"), (3, "proved")):
        board = mswp.Board(PATH, {0, 2}, {1}, clues={1: value}, variant="liar")
        assert verdicts(board, "mark 0") == [verdict]


def test_a_group_proves_a_move_and_makes_a_guess_needless():
    board = mswp.Board(PATH, {1, 4}, groups=[mswp.Group("first", [0])])
    assert verdicts(board, "reveal 0") == ["proved"]
    assert verdicts(board, "guess reveal 3") == ["needless"]
    assert verdicts(mswp.Board(PATH, {1, 4}), "reveal 0") == ["unforced"]


def test_a_puzzle_is_judged_by_its_given_clues():
    assert verdicts(b"H 2 H 1 H", "reveal 4 0", "mark 0 0") == ["proved", "proved"]
