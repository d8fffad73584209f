"""Engines, games without a guess, first cells, densities and shapes that take a seed."""

import csv
import json

import pytest

import mswp
from mswp import kernel


@pytest.fixture
def logged(tmp_path):
    def logged(source, **options):
        options = {"games": 25, "seed": 3, "jobs": 1, "strategy": "safest"} | options
        report = mswp.simulate(source, log=tmp_path / "log.csv", overwrite=True, **options)
        return report, list(csv.DictReader((tmp_path / "log.csv").read_text().splitlines()))

    return logged


def cleared(board, solution):
    safe = len(board.graph) - board.total
    return 1 if solution.outcome == "won" else len(solution.position.numbers) / safe


@pytest.mark.parametrize("guess", [True, False])
@pytest.mark.parametrize("engine", ["cpsat", "count", "single-point"])
def test_each_game_goes_as_solve_plays_it(either, logged, engine, guess):
    report, rows = logged("6x6/6", engine=engine, guess=guess, strategy="random", games=15)
    for row in rows:
        board = report.board(int(row["game"]))
        options = {"strategy": "random", "seed": int(row["seed"]), "guess": guess}
        solution = mswp.solve(board, engine=engine.replace("cpsat", "count"), **options)
        assert row["outcome"] == solution.outcome.replace("undecided", "stuck")
        assert int(row["guesses"]) == solution.guesses
        assert float(row["cleared"]) == pytest.approx(cleared(board, solution), abs=1e-5)
    assert {row["outcome"] for row in rows} == {"won", "lost" if guess else "stuck"}
    assert report.strategies[0].undecided == 0


def test_deduction_alone_wins_the_games_that_took_no_guess(logged):
    _, rows = logged("7x7/8", strategy=None, games=40)
    perfect, own = logged("7x7/8", strategy=None, games=40, guess=False)
    assert [row["outcome"] == "won" for row in own] == [row["guesses"] == "0" for row in rows]
    simple, _ = logged("7x7/8", strategy=None, games=40, guess=False, engine="single-point")
    assert 0 < simple.strategies[0].wins < perfect.strategies[0].wins


@pytest.mark.parametrize("start", ["safe", "opening", "any"])
def test_a_first_cell_is_the_same_in_python_and_the_kernel(with_kernel, monkeypatch, logged, start):
    report, fast = logged("5x5/6", first="2 1", start=start)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert logged("5x5/6", first=(2, 1), start=start)[1] == fast
    assert {row["start"] for row in fast} == {report.first} == {"2 1"}


@pytest.mark.parametrize(
    "arguments", [["30x16/20%"], ["expert", "--mines", "20%"], ["30x16/1", "--mines", "96"]]
)
def test_a_report_names_the_board_and_the_mines(run, arguments):
    arguments = ["simulate", *arguments, "--games", 1, "--jobs", 1, "--no-guess"]
    found = json.loads(run(*arguments, "--format", "json").stdout)
    assert (found["board"], found["cells"], found["mines"]) == ("grid:30x16", 480, 96)
    assert (
        "1 game on grid:30x16 with 96 mines, safe start, auto engine, no guess"
        in run(*arguments).stdout
    )


def test_a_density_is_rounded_to_the_nearest_mine_in_every_command():
    totals = [mswp.generate(f"5x2/{share}%")[0].total for share in (0, 14.9, 15, 25, 100)]
    assert totals == [0, 1, 2, 3, 10]


def test_a_shape_that_takes_a_seed_is_fresh_for_each_game(logged):
    report, rows = logged("regular:16,degree=3/3", games=12)
    boards = [report.board(game) for game in range(12)]
    assert len({frozenset(board.graph.edges) for board in boards}) == 12
    for board, row in zip(boards, rows, strict=True):
        assert board.graph.edges == mswp.topology(f"regular:16,degree=3,seed={row['seed']}").edges
        assert mswp.solve(board, strategy="safest").outcome == row["outcome"]
    assert logged("regular:16,degree=3/3", games=12, jobs=2)[1] == rows


def test_a_seed_in_the_spec_keeps_one_graph():
    report = mswp.simulate("regular:16,degree=3,seed=5/3", games=0)
    assert report.board(0).graph.edges == report.board(1).graph.edges


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["9x9/101%"], "at most 100%"),
        (["9x9", "--mines", "0.2"], "neither whole mines nor a density"),
        (["9x9", "--mines", "10%..20"], "neither whole mines nor a density"),
        (["9x9", "--mines", "10-20"], "10..40:5"),
        (["9x9/20..10"], "is empty"),
        (["9x9/1..5:0"], "is empty"),
        (["3x3/5..10"], "no first cell leaves room for 9 mines"),
        (["beginner", "--first", "9 9"], "not a cell of the board"),
        (["3x3/2", "--first", "1 1", "--start", "opening"], "does not leave room"),
        (["4x3n2:0,0,u104", "--first", "0 0"], "keep their own starts"),
        (["beginner", "--resume"], "name it with --log"),
        (["9x9/5,6", "--deal", "0", "--seed", "1"], "one number of mines"),
        (["beginner", "--player", "no-such-program x"], "there is no program no-such-program"),
        (["beginner", "--player", " "], "a player is a command"),
        (["beginner", "--player", "true", "--no-guess"], "does not apply to an outside"),
        (["beginner", "--player", "true", "--engine", "count"], "has no --engine"),
    ],
)
def test_a_senseless_option_is_one_clear_error(run, arguments, message):
    result = run("simulate", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
