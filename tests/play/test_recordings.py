"""Other programs' recordings. The tests write their own, in version 3 of the evf format."""

import struct
import sys
from random import Random

import pytest

import mswp
from mswp_plugins.recordings import videos

MOVE, LEFT, LEFT_UP, RIGHT, RIGHT_UP = range(1, 6)
PRESSES = {
    "left": [LEFT, LEFT_UP],
    "right": [RIGHT, RIGHT_UP],
    "both": [LEFT, RIGHT, LEFT_UP, RIGHT_UP],
    "right first": [RIGHT, LEFT, LEFT_UP, RIGHT_UP],
}
ROWS = ["...*", "....", ".*.."]


def evf(clicks, rows=ROWS):
    """Each click is a second after the last."""
    cells = "".join(rows)
    bits = cells.replace(".", "0").replace("*", "1") + "0" * (-len(cells) % 8)
    data = struct.pack(">5BHBHH", 3, 0, 0, len(rows), len(rows[0]), cells.count("*"), 16, 0, 3)
    data += (1000 * (len(clicks) - 1)).to_bytes(3) + b"\0\0\0\0" + b"1\0" + b"2\0" + b"\0\0"
    data += int(bits, 2).to_bytes(len(bits) // 8)
    for second, (how, x, y) in enumerate(clicks):
        for event in [*[MOVE] * bool(second), *PRESSES[how]]:
            data += bytes([event]) + (1000 * second).to_bytes(3)
            data += struct.pack(">HH", 16 * x + 8, 16 * y + 8)
    return data + b"\xff"


WON = [("left", 0, 0), ("right", 1, 2), ("left", 0, 0), ("both", 1, 1), ("left", 3, 1)]
WON += [("right first", 0, 0), ("left", 3, 2)]


def test_a_recording_is_reviewed_and_is_a_board_elsewhere(tmp_path):
    (file := tmp_path / "game.evf").write_bytes(evf(WON))
    review = mswp.review(file)
    actions = ["reveal", "mark", "reveal", "chord", "reveal", "chord", "reveal"]
    assert [move.click.action for move in review.moves] == actions
    verdicts = ["first", "flag", "wasted", "proved", "proved", "wasted", "proved"]
    assert [move.verdict for move in review.moves] == verdicts
    assert (review.won, review.bbbv, review.seconds) == (True, 3, 6)
    assert mswp.load(file) == mswp.load(b"H H H M\nH H H H\nH M H H")


def test_a_chord_on_a_wrong_flag_loses():
    review = mswp.review(evf([("left", 0, 0), ("right", 0, 2), ("both", 0, 1)]), parser="evf")
    last = review.moves[-1]
    assert (review.outcome, last.guess, last.move.cell) == ("lost", True, (1, 2))


def test_an_opening_stops_at_a_flag_as_it_did_for_the_player(caplog):
    clicks = [("right", 2, 0), ("left", 0, 0), ("left", 4, 0)]
    review = mswp.review(evf(clicks, [".....*."]), parser="evf")
    assert [len(move.move.opened) for move in review.moves] == [0, 2, 1]
    assert (review.moves[-1].verdict, review.bbbv_solved) == ("needless", 0)
    assert "neither win nor lose" in caplog.text


@pytest.mark.parametrize("kind", ["avf", "rmv", "evf", "mvf"])
def test_a_damaged_file_gives_one_error(kind, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for data in (evf(WON)[:-12], b"\0" + Random(0).randbytes(300), b"text"):
        (file := tmp_path / f"game.{kind}").write_bytes(data)
        result = run("review", file)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert f"this {kind} recording is damaged" in result.stderr
        assert list(tmp_path.iterdir()) == [file]


def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(videos, "SECONDS", 1e-4)
    with pytest.raises(mswp.ParseError, match="not read within"):
        mswp.review(evf(WON), parser="evf")


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    with pytest.raises(mswp.ParseError, match=r"pip install 'mswp-solver\[recordings\]'"):
        mswp.review(evf(WON), parser="evf")
