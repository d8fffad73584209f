"""`mswp replay`."""

import json
import shutil
from pathlib import Path

import pytest

import mswp

SAFEST = ("--strategy", "safest")


@pytest.fixture(autouse=True)
def folder(boards, tmp_path, monkeypatch):
    shutil.copytree(boards, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def deck():
    graph = mswp.topology("4x3")
    mswp.save([mswp.Board(graph, [(n, 2), (3, 0)]) for n in range(3)], "deck.jsonl")
    return "deck.jsonl"


@pytest.mark.parametrize("flags", [(), ("--explain",), ("--no-guess",), ("--format", "json")])
@pytest.mark.parametrize("board", ["small.txt", "kaye.txt"])
def test_it_accepts_what_solve_prints(run, board, flags):
    result = run("replay", board, "-", input=run("solve", board, *SAFEST, *flags).stdout)
    assert result.exit_code == 0 and "standard input: ok" in result.stdout


def test_it_accepts_the_default_strategy(run):
    assert run("replay", "small.txt", "-", input=run("solve", "small.txt").stdout).exit_code == 0


def test_a_class_gets_a_summary_line_for_each_file(run):
    run("solve", "small.txt", *SAFEST, "-o", "good.txt")
    Path("peek.txt").write_text("mark 2 0\nmark 2 1\nmark 3 0\ngame won\n")
    result = run("replay", "small.txt", "good.txt", "peek.txt")
    assert result.exit_code == 1
    assert "peek.txt:2: mark 2 1: not forced" in result.stdout
    assert result.stdout.splitlines()[-2:] == [
        "good.txt: ok; won; 6 proved, 1 fair guess",
        "peek.txt: 3 faults; won; 3 not forced",
    ]


def test_an_unreadable_file_does_not_stop_the_rest(run):
    run("solve", "small.txt", *SAFEST, "-o", "good.txt")
    result = run("replay", "small.txt", "absent.txt", "good.txt", "--format", "json")
    absent, good = json.loads(result.stdout)["files"]
    assert result.exit_code == 2 and "absent.txt" in result.stderr
    assert absent["error"] and not good["error"] and good["games"][0]["outcome"] == "won"


def test_the_json_form(run):
    run("replay", "small.txt", "-", "-o", "out.json", input="guess reveal 2 0\ngame won\n")
    move = {"line": 1, "action": "reveal", "cell": "2 0", "guess": True, "verdict": "fair"}
    move |= {"why": None, "risk": 0.25, "safest": 0.25, "exact": True}
    ending = {"line": 2, "claim": "won", "verdict": "wrong", "why": "the game is lost"}
    game = {"board": 1, "outcome": "lost", "swapped": False, "ending": ending, "moves": [move]}
    counts = {"faults": 1, "undecided": 0}
    file = {"name": "standard input", "error": None, **counts, "games": [game]}
    assert json.loads(Path("out.json").read_text()) == {**counts, "files": [file]}


def test_a_time_limit_gives_status_3_and_no_fault(run):
    moves = run("solve", "kaye.txt", *SAFEST).stdout
    result = run("replay", "kaye.txt", "-", "--time-limit", 1e-9, input=moves)
    assert result.exit_code == 3 and "not forced" not in result.stdout


def test_the_topology_changes_the_verdicts(run):
    moves = run("solve", "small.txt", "--topology", "hex", *SAFEST).stdout
    assert run("replay", "small.txt", "-", "--topology", "hex", input=moves).exit_code == 0
    assert run("replay", "small.txt", "-", input=moves).exit_code == 1


@pytest.mark.parametrize("board", ["small.txt", "./kaye.txt", "moved/kaye.txt"])
def test_a_board_finds_its_game_among_others(run, board):
    Path("moved").mkdir()
    shutil.copy("kaye.txt", "moved")
    moves = run("solve", "small.txt", "kaye.txt", "--explain", *SAFEST).stdout
    result = run("replay", board, "-", input=moves)
    assert result.exit_code == 0 and "skipped 1 game on other boards" in result.stderr


@pytest.mark.parametrize("form", ["headers", "no headers", "renamed", "json", "among others"])
def test_a_deck_is_judged_board_by_board(run, deck, form):
    extra = {"json": ("--format", "json"), "among others": ("small.txt",)}.get(form, ())
    lines = run("solve", deck, *SAFEST, *extra).stdout.splitlines(keepends=True)
    moves = "".join(line for line in lines if form != "no headers" or line[0] != "#")
    moves = moves.replace(deck, "other.jsonl") if form == "renamed" else moves
    result = run("replay", deck, "-", "--format", "json", input=moves)
    assert result.exit_code == 0
    assert [game["board"] for game in json.loads(result.stdout)["files"][0]["games"]] == [1, 2, 3]


def test_a_board_left_out_of_a_deck_is_a_fault(run, deck):
    moves = run("solve", deck, *SAFEST).stdout.partition(f"# board {deck}:3")[0]
    result = run("replay", deck, "-", input=moves)
    assert result.exit_code == 1 and "board 3: the last line is missing" in result.stdout


def test_games_that_cannot_be_paired_are_an_error(run, deck):
    result = run("replay", deck, "-", input="game stuck\ngame stuck\n")
    assert result.exit_code == 2 and "2 games for 3 boards" in result.stderr


def test_control_characters_stay_text(run):
    Path("a\x07.txt").write_text("reveal 1\x07 \x1b]0\n")
    result = run("replay", "small.txt", "a\x07.txt")
    assert "no such cell" in result.stdout
    assert result.stdout.replace("\n", "").isprintable()


def test_standard_input_serves_one_file(run):
    assert "only one file" in run("replay", "-", "-", input="H M").stderr
