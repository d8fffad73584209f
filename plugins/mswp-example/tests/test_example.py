"""The plugin keeps mswp's contracts, and once installed it works in the command line."""

import json
import os
import subprocess
import sys

import pytest

from mswp import testing

BOARD = "⬜⬛⬛💣\n⬛⬛⬛⬛\n⬛💣⬛⬛\n"


@pytest.fixture(autouse=True)
def installed_plugins(monkeypatch):
    monkeypatch.delitem(os.environ, "MSWP_NO_PLUGINS", raising=False)


def mswp(*arguments, input=None, status=0):
    command = [sys.executable, "-m", "mswp", *map(str, arguments)]
    done = subprocess.run(command, input=input, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def test_the_contracts_hold():
    testing.check_topology("dartboard")
    testing.check_parser("emoji", BOARD.encode())
    testing.check_output("emoji", parser="emoji")
    testing.check_strategy("lonely")
    testing.check_rule("parity")
    testing.check_rule("apart")


def test_the_entry_point_is_found():
    listed = mswp("plugins")
    assert all(name in listed for name in ("mswp-example", "dartboard", "emoji", "lonely"))


def test_a_dartboard_is_dealt_solved_and_drawn(tmp_path):
    board = tmp_path / "darts.txt"
    mswp("generate", "dartboard:8x3/4", "--no-guess", "--seed", 1, "-o", board)
    assert mswp("solve", board, "--no-guess").endswith("game won\n")
    assert "</svg>" in mswp("convert", board, "--format", "svg")


def test_the_clue_and_the_law_are_dealt_and_solved():
    rules = ["--variant", "apart", "--variant", "parity"]
    board = mswp("generate", "dartboard:8x3/4", *rules, "--no-guess", "--seed", 1)
    assert mswp("solve", "-", "--no-guess", input=board).endswith("game won\n")


def test_emoji_is_known_by_its_content_and_written_by_its_suffix(tmp_path):
    rows = mswp("convert", "-", input=BOARD)
    assert rows == "R H H M\nH H H H\nH M H H\n"
    mswp("convert", "-", "-o", tmp_path / "chat.emoji", input=rows)
    assert (tmp_path / "chat.emoji").read_text(encoding="utf-8") == BOARD


def test_a_wrong_sign_is_located():
    assert ":2:3: 'x' is no cell" in mswp("convert", "-", input="⬜⬛⬛\n⬛⬛x\n", status=2)


def test_the_strategy_guesses_a_corner_first():
    moves = mswp("solve", "-", "--strategy", "lonely", input="- H H\nH M H\nH H H\n")
    assert moves.startswith("guess reveal 2 0\n")


def test_the_topology_and_the_strategy_reach_the_workers():
    options = ["--strategy", "lonely", "--games", 200, "--seed", 1, "--format", "json"]
    alone, shared = (
        json.loads(mswp("simulate", "dartboard:6x2/2", "--jobs", jobs, *options))["strategies"][0]
        for jobs in (1, 2)
    )
    assert 0 < alone["wins"] == shared["wins"] < 200
