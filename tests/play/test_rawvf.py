"""Recorded games in RAWVF."""

from datetime import datetime

import pytest

import mswp
from mswp_plugins.recordings.rawvf import parse

HEADERS = "RawVF_Version: Rev6.1\nPlayer: Ann\nWidth: 4\nHeight: 3\nMines: 2\n"
BOARD = "Board:\n000*\n0000\n0*00\nEvents:\n"
OPENED = ["lc 1 1", "mv 1 1", "lr 1 1", "rc 2 3", "rr 2 3"]


def rawvf(events, headers=""):
    """Each event is a second after the last."""
    lines = []
    for second, event in enumerate(events):
        _, column, row = event.split()
        lines.append(f"{second}.00 {event} ({int(column) * 16 - 8} {int(row) * 16 - 8})\n")
    return (HEADERS + headers + BOARD + "".join(lines)).encode()


def clicks(data):
    return [move.click for move in mswp.review(data, playouts=0).moves]


def test_a_game_is_reviewed():
    review = mswp.review(rawvf(["lr 1 1", "lc 3 3", "lr 3 3", "lc 4 1", "lr 4 1", "rc 4 3"]))
    assert [move.click.cell for move in review.moves] == [(0, 0), (2, 2), (3, 0)]
    assert (review.outcome, review.seconds, review.board.mines) == ("lost", 4, {(3, 0), (1, 2)})


@pytest.mark.parametrize(
    ("buttons", "headers"),
    [
        ("lc rc lr rr", ""),
        ("lc rc rr lr", ""),
        ("rc lc lr rr", ""),
        ("rc lc rr lr", ""),
        ("mc mr", ""),
        ("sc lr", ""),
        ("lc lr", "SuperClick: On\n"),
    ],
)
def test_each_way_to_chord_is_one_click(buttons, headers):
    _, _, chord = clicks(rawvf(OPENED + [f"{name} 2 2" for name in buttons.split()], headers))
    assert (chord.action, chord.cell, chord.opened) == ("chord", (1, 1), ((0, 2), (2, 2)))


def test_a_chord_on_a_zero_opens_the_cell_that_a_flag_held_back():
    events = ["rc 3 1", "rr 3 1", "lc 1 1", "lr 1 1", "rc 3 1", "rr 3 1", "mc 2 1", "mr 2 1"]
    assert clicks(rawvf(events))[-1].opened == ((2, 0),)


@pytest.mark.parametrize(("headers", "third"), [("Marks: On\n", "unmark"), ("", "mark")])
def test_question_marks(headers, third):
    assert clicks(rawvf(OPENED + ["rc 2 3", "rr 2 3"] * 2, headers))[-1].action == third


def test_a_stated_square_size_makes_the_pixel_decide():
    data = rawvf([], "SquareSize: 64\n") + b"0.0 lc 2 2 (130 190)\n0.0 lr 2 2 (130 190) (l)\n"
    assert clicks(data)[0].cell == (2, 2)


@pytest.mark.parametrize("stamp", ["1622891439", "5.6.2021.11:10:39:9659", "2021-06-05 11:10:39"])
def test_the_player_and_the_date(stamp):
    game = parse(mswp.Source("game", rawvf(OPENED, f"Timestamp: {stamp}\nTime: 7,5\n")))
    assert (game.player, game.seconds, game.zini) == ("Ann", 7.5, None)
    assert game.date == datetime(2021, 6, 5, 11, 10, 39)


def test_other_commands_start_from_the_first_click(run, tmp_path):
    (file := tmp_path / "game.rawvf").write_bytes(rawvf(OPENED))
    started = mswp.load(b"R H H M\nH H H H\nH M H H")
    recording = mswp.load_recording(file)
    assert mswp.rate(recording) == mswp.rate(started)
    assert run("rate", file).stdout == f"{mswp.rate(started)}\n"
    assert mswp.solve(recording, guess=False).outcome == "won"
    assert run("solve", file, "--no-guess").stdout.endswith("game won\n")


def test_load_and_convert_give_the_bare_mines(run, tmp_path):
    (file := tmp_path / "game.rawvf").write_bytes(rawvf(OPENED))
    assert run("convert", file, "-o", tmp_path / "x.mbf").exit_code == 0
    bare = mswp.load(b"H H H M\nH H H H\nH M H H")
    assert mswp.load(file) == mswp.load(tmp_path / "x.mbf") == bare


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (rawvf(OPENED, "Status: won\n"), "was won, but its clicks do not win"),
        (rawvf(OPENED) + b"5.00 won\n", "was won, but its clicks do not win"),
        (rawvf(OPENED, "SuperFlag: On\n"), "input:6: this game was played with SuperFlag"),
        (rawvf(OPENED)[:-5], "input:15: cannot read '4.00 rr 2 3 \\(24'"),
        (rawvf(OPENED).replace(b"0000\n", b""), "input:4: this line says 3, but the board"),
        (rawvf(OPENED).replace(b"0000", b"00x0"), "input:8: 'x' is not a cell"),
        (rawvf(OPENED) * 2, "holds one game"),
        (rawvf([]), "no click in this recording opens a cell"),
    ],
    ids=range(8),
)
def test_a_fault_is_named(data, message):
    with pytest.raises(mswp.ParseError, match=message):
        mswp.review(data)
