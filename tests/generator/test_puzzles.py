"""Pencil puzzles: one layout, no clue to spare, and solved by their given clues alone."""

from dataclasses import replace
from itertools import islice

import networkx as nx
import pytest

import enumeration
import mswp
from mswp import kernel, predicates
from mswp.budgets import Budgets
from mswp.errors import Undecided
from mswp.explain.difficulty import solve_by_steps
from mswp.generator import Impossible
from mswp.limits import NEVER
from mswp.solver.puzzles import puzzle_board


def without(position, cell):
    numbers = {other: n for other, n in position.numbers.items() if other != cell}
    clues = {other: clue for other, clue in position.clues.items() if other != cell}
    return replace(position, numbers=numbers, clues=clues)


def is_minimal(puzzle, count):
    fewer = (without(puzzle, cell) for cell in [*puzzle.numbers, *puzzle.clues])
    return count(puzzle) == 1 and all(count(position) > 1 for position in fewer)


@pytest.mark.parametrize("hide_total", [False, True])
@pytest.mark.parametrize(
    ("source", "variant"),
    [
        ("4x3", None),
        ("hex:4x3", "connected"),
        (nx.petersen_graph(), None),
        ("4x3", "liar"),
        ("4x3", "quad eyesight number"),
        ("4x3", "groups(size=2) region-area"),
        ("4x3", "outside"),
    ],
)
def test_enumeration_finds_one_layout_and_more_without_any_clue(source, variant, hide_total):
    terms = {"variant": variant, "puzzle": True, "hide_total": hide_total, "seed": 1}
    for puzzle in mswp.generate(source, mines=4, count=2, **terms):
        assert (puzzle.total, puzzle.variant) == (None if hide_total else 4, mswp.variant(variant))
        assert is_minimal(puzzle, lambda position: len([*islice(predicates.layouts(position), 2)]))
        solution = mswp.solve(puzzle, guess=False)
        assert (solution.outcome, solution.start.total) == ("won", puzzle.total)
        assert [solution.position.marks] == list(predicates.layouts(puzzle))


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_a_puzzle_of_a_chosen_difficulty_has_no_clue_to_spare_either(difficulty):
    for puzzle in mswp.generate("7x7/12", puzzle=True, difficulty=difficulty, count=3, seed=1):
        assert is_minimal(puzzle, lambda position: mswp.analyse(position, layouts=True).layouts)
        assert solve_by_steps(puzzle_board(puzzle, NEVER), puzzle=puzzle).difficulty == difficulty


@pytest.mark.parametrize(
    ("spec", "variant"),
    [("9x9/16", None), ("4x4/6", "2G' 2A"), ("4x4/6", "snake"), ("4x4/5", "2L"), ("4x4/5", "2E")],
)
def test_a_seed_gives_the_same_puzzle_through_cpsat(spec, variant, monkeypatch):
    made = mswp.generate(spec, variant=variant, puzzle=True, seed=1)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert mswp.generate(spec, variant=variant, puzzle=True, seed=1) == made


@pytest.mark.parametrize("variant", [None, "liar"])
def test_a_puzzle_is_minimal_when_the_total_is_left_to_a_count(variant):
    with Budgets(searched_total=0).applied():
        puzzles = mswp.generate("6x6/9", variant=variant, puzzle=True, count=4, seed=1)
    for puzzle in puzzles:
        assert is_minimal(puzzle, lambda position: mswp.analyse(position, layouts=True).layouts)


def test_a_puzzle_keeps_to_its_budget_unless_there_is_a_time_limit():
    with Budgets(searched_total=0, puzzle_counts=10).applied():
        with pytest.raises(Undecided, match="give a time limit"):
            mswp.generate("5x5/5", puzzle=True, seed=1)
        assert mswp.generate("5x5/5", puzzle=True, seed=1, time_limit=600)


def test_a_total_that_the_regions_cannot_add_up_to_is_impossible():
    with pytest.raises(Impossible, match="no layout of 41 mines"):
        mswp.generate("16x16/41", variant="2G")


def test_a_position_is_played_exactly_if_one_layout_fits_it():
    played = 0
    for seed in range(300):
        position = enumeration.random_position(seed, most=9)
        layouts, board = enumeration.layouts(position), puzzle_board(position, NEVER)
        assert (board and [board.mines]) == (layouts if len(layouts) == 1 else None)
        played += board is not None
    assert 30 < played < 270


def test_the_solver_is_shown_neither_new_numbers_nor_a_missing_total():
    puzzle = mswp.load(b"H 1 H 1 H 2 H")
    solution = mswp.solve(puzzle, explain=True)
    assert (solution.outcome, solution.guesses) == ("won", 0)
    assert (solution.position.numbers, solution.position.total) == (puzzle.numbers, None)
    assert not any(move.reason.total for move in solution)


def test_a_position_that_marks_all_its_mines_still_shows_its_numbers():
    graph = nx.path_graph(5)
    solution = mswp.solve(mswp.Position(graph, {0: 0}, 1, [3]))
    assert solution.position.numbers[2] == 1


@pytest.mark.parametrize(
    ("terms", "cause"),
    [({"puzzle": True, "start": "safe"}, "no start cell"), ({"hide_total": True}, "only a puzzle")],
)
def test_options_that_do_not_go_together(terms, cause):
    with pytest.raises(mswp.Error, match=cause):
        mswp.generate("4x4/3", **terms)


@pytest.mark.parametrize(("format", "total"), [("rows", 6), ("puzzlink", None)])
def test_the_command_writes_a_puzzle_that_solve_wins(run, format, total):
    written = run("generate", "5x5/6", "--puzzle", "--format", format, "--seed", 1).stdout
    assert mswp.load(written.encode()).total == total
    assert run("solve", "-", "--no-guess", input=written).stdout.endswith("game won\n")
