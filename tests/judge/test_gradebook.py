"""`replay` for a class: a row for each file, and no credit for what was not done."""

import csv
from pathlib import Path

import pytest

import mswp

WIN = "mark 1 0\ngame won\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("row.txt").write_text("R M H\n")


def gradebook(run, board, **files):
    for name, text in files.items():
        Path(name).write_text(text)
    result = run("replay", board, *files, "-o", "grades.csv")
    return result.exit_code, list(csv.DictReader(Path("grades.csv").read_text().splitlines()))


def test_each_file_gets_a_row(run):
    files = {"good": WIN, "=rash": "guess reveal 1 0\ngame won\n", "empty": ""}
    status, rows = gradebook(run, "row.txt", **files)
    keys = ("file", "status", "won", "lost", "faults", "proved", "needless", "ending")
    assert [" ".join(row[key] for key in keys) for row in rows] == [
        "good 0 1 0 0 1 0 0",
        "'=rash 1 0 1 2 0 1 1",
        "empty 2 0 0 0 0 0 0",
    ]
    assert status == 2 and "there is no move" in rows[2]["error"]


def test_giving_up_as_undecided_is_no_fault_and_no_pass(run):
    status, [row] = gradebook(run, "row.txt", idle="game undecided\n")
    assert (status, row["status"], row["faults"], row["undecided"]) == (3, "3", "0", "1")
    assert mswp.replay("row.txt", "idle").files[0].games[0].ending.verdict == "right"


@pytest.mark.parametrize("first", [WIN, "guess reveal 1 0\ngame lost\n"])
@pytest.mark.parametrize("again", ["row.txt", "row.txt:1", "./row.txt"])
def test_only_the_first_game_on_a_board_counts(run, first, again):
    status, [row] = gradebook(
        run, "row.txt", twice=f"# board row.txt\n{first}# board {again}\n{WIN}"
    )
    assert (status, row["won"], row["ending"]) == (1, str(int(first == WIN)), "1")
    assert (
        "twice:6: game won: wrong: board 1 is played again"
        in run("replay", "row.txt", "twice").stdout
    )


def test_a_repeat_does_not_stand_in_for_another_board_of_a_deck(run):
    mswp.save([mswp.load("row.txt"), mswp.load(b"H M R")], "deck.jsonl")
    status, [row] = gradebook(run, "deck.jsonl", twice=f"# board deck.jsonl:1\n{WIN}" * 2)
    assert (status, row["won"], row["faults"]) == (1, "1", "2")
