"""`mswp model`."""

import json

import pytest

import mswp
from mswp.verify.example_search import GOALS
from mswp.verify.model_check import DROPPABLE


def test_check_prints_what_it_covered(run):
    result = run("model", "check", "--cells", 2)
    assert result.exit_code == 0
    assert result.stdout.splitlines()[3].split()[:5] == ["all", "3", "10", "8", "43"]
    assert "sound and complete" in result.stdout


def test_a_counterexample_is_a_board_with_status_1(run):
    result = run("model", "check", "--without", "hidden")
    assert result.exit_code == 1 and "# Moves: reveal b, mark b" in result.stdout
    assert mswp.load(result.stdout.encode()).mines == {"a"}


def test_check_has_a_json_form(run):
    data = json.loads(run("model", "check", "--without", "marked", "--format", "json").stdout)
    assert data["passed"] is False and data["counterexample"]["moves"] == ["unmark a"]


def test_too_few_cells_for_a_counterexample_is_said(run):
    result = run("model", "check", "--cells", 1, "--without", "mark-left")
    assert "try more cells" in result.stdout and "sound" not in result.stdout


def test_a_time_limit_gives_status_3(run):
    result = run("model", "check", "--cells", 6, "--time-limit", 1e-9)
    assert result.exit_code == 3 and "Undecided" in result.stdout


@pytest.mark.parametrize("name", ["board.txt", "board.json", "board.graphml"])
@pytest.mark.parametrize("goal", ["won", "lost"])
def test_replay_reads_a_play(run, tmp_path, goal, name):
    board, moves = tmp_path / name, tmp_path / "moves.txt"
    assert run("model", "find", goal, "-o", board, "--moves", moves).exit_code == 0
    assert f"ok; {goal};" in run("replay", board, moves).stdout


@pytest.mark.parametrize(("goal", "status"), [("consistent", 0), ("inconsistent", 1)])
def test_analyse_reads_a_position(run, goal, status):
    assert run("analyse", "-", input=run("model", "find", goal).stdout).exit_code == status


def test_no_example_gives_status_1(run):
    result = run("model", "find", "symmetric", "--violate", "--cells", 1)
    assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check --cells 8", "1<=x<=7"),
        ("check --without hiden", "did you mean 'hidden'"),
        ("find wno", "did you mean 'won'"),
        ("find won --violate", "only an invariant"),
        ("find consistent --moves -", "only a play"),
    ],
)
def test_bad_usage_names_its_cause(run, arguments, cause):
    result = run("model", *arguments.split())
    assert result.exit_code == 2 and cause in result.stderr


@pytest.mark.parametrize(("command", "names"), [("check", DROPPABLE), ("find", GOALS)])
def test_the_help_lists_every_name(run, command, names):
    text = "".join(run("model", command, "--help").stdout.split())
    assert [name for name in names if name not in text] == []
