"""`keep_mines`: the level stays as it is, and gets only the givens that it needs."""

from dataclasses import replace

import networkx as nx
import pytest

import mswp
from mswp.generator import Impossible

LEVELS = [
    ("7x6/10", None),
    ("hex:6x6/9", None),
    ("torus:5x5/7", None),
    ("5x5/10", "quad"),
    ("5x5/10", "connected"),
    ("5x5/8", "liar"),
    ("4x4/5", "2E"),
]


def is_won(board):
    return mswp.solve(board, guess=False, engine="auto").outcome == "won"


def hiding(board, cell):
    return board.__replace__(revealed=board.revealed - {cell})


@pytest.mark.parametrize(("spec", "variant"), LEVELS)
def test_a_level_is_kept_and_needs_each_added_given(spec, variant):
    for level in mswp.generate(spec, variant=variant, start="safe", count=3, seed=1):
        made = mswp.generate(level, keep_mines=True, no_guess=True, seed=2)
        [board], [added] = made, made.added
        assert board == level.__replace__(revealed=level.revealed.union(added))
        assert is_won(board)
        assert not any(is_won(hiding(board, cell)) for cell in added)


@pytest.mark.parametrize("difficulty", [1, 2])
def test_a_level_of_a_chosen_difficulty_is_harder_without_any_added_given(difficulty):
    [level] = mswp.generate("9x9/20", seed=3)
    made = mswp.generate(level, keep_mines=True, difficulty=difficulty, seed=1)
    assert (made[0].mines, mswp.rate(made[0]).difficulty) == (level.mines, difficulty)
    for cell in made.added[0]:
        assert mswp.rate(hiding(made[0], cell)).difficulty not in range(difficulty + 1)


def test_a_puzzle_keeps_the_givens_and_known_mines_of_its_level():
    [level] = mswp.generate("5x5/7", start="safe", seed=1)
    level = level.__replace__(known=[min(level.mines)])
    made = mswp.generate(level, keep_mines=True, puzzle=True, count=3, seed=1)
    assert len(set(made.added)) == 3
    for puzzle, added in zip(made, made.added, strict=True):
        assert (set(puzzle.numbers), puzzle.known) == (level.revealed.union(added), level.known)
        assert set(mswp.analyse(puzzle).mines) | puzzle.known == level.mines
        for cell in added:
            fewer = {other: n for other, n in puzzle.numbers.items() if other != cell}
            assert mswp.analyse(replace(puzzle, numbers=fewer), layouts=True).layouts > 1


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({}, "the mine 3 is not proved"),
        ({"difficulty": 1}, "the mine 3 is not proved"),
        ({"puzzle": True}, "several layouts fit"),
    ],
)
def test_a_mine_that_no_clue_sees_is_impossible_without_the_total(terms, cause):
    level = mswp.Board(nx.path_graph(4), [2, 3], total_hidden=True)
    with pytest.raises(Impossible, match=cause):
        mswp.generate(level, keep_mines=True, **terms)


def test_the_command_names_the_cells_or_the_reason(run):
    result = run("generate", "-", "--keep-mines", "--seed", 1, input="R H\nM H\n")
    [added] = mswp.load(result.stdout.encode()).revealed - {(0, 0)} - {(1, 1)}
    assert f"revealed ({added[0]} {added[1]})" in result.stderr
    result = run("generate", "-", "--keep-mines", "--difficulty", 3, input="R H H M\n")
    assert (result.exit_code, "already has difficulty 1" in result.stderr) == (1, True)
    assert "no mines to keep" in run("generate", "9x9/10", "--keep-mines").stderr
