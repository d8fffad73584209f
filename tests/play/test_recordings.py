"""Other programs' recordings. The tests write their own, in version 3 of the evf format."""

import struct
import sys
from datetime import datetime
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


def evf(clicks, rows=ROWS, won=False, question_marks=False, mode=0, program=""):
    """Each click is a second after the last."""
    cells = "".join(rows)
    bits = cells.replace(".", "0").replace("*", "1") + "0" * (-len(cells) % 8)
    data = bytes([3, 0x80 if won else 0, 0 if question_marks else 0x80, len(rows), len(rows[0])])
    data += struct.pack(">HBHH", cells.count("*"), 16, mode, 3)
    data += (1000 * (len(clicks) - 1)).to_bytes(3)
    for text in (program, "Ann", "", "", "1700000000000000", "1700000009000000", "", ""):
        data += text.encode() + b"\0"
    data += int(bits, 2).to_bytes(len(bits) // 8)
    for second, (how, x, y) in enumerate(clicks):
        for event in [*[MOVE] * bool(second), *PRESSES[how]]:
            data += bytes([event]) + (1000 * second).to_bytes(3)
            data += struct.pack(">HH", 16 * x + 8, 16 * y + 8)
    return data + b"\xff"


WON = [("left", 0, 0), ("right", 1, 2), ("left", 0, 0), ("both", 1, 1), ("left", 3, 1)]
WON += [("right first", 0, 0), ("left", 3, 2)]


def test_a_recording_is_reviewed_and_is_a_board_elsewhere(tmp_path):
    (file := tmp_path / "game.evf").write_bytes(evf(WON, won=True))
    review = mswp.review(file)
    actions = ["reveal", "mark", "reveal", "chord", "reveal", "chord", "reveal"]
    assert [move.click.action for move in review.moves] == actions
    verdicts = ["first", "flag", "wasted", "proved", "proved", "wasted", "proved"]
    assert [move.verdict for move in review.moves] == verdicts
    assert (review.won, review.bbbv, review.seconds) == (True, 3, 6)
    assert mswp.load(file).mines == {(3, 0), (1, 2)}


def read(data, parser=videos.evf):
    return parser(mswp.Source("game", data))


def test_the_player_and_the_zini_are_read():
    game = read(evf(WON, won=True))
    assert (game.player, game.zini) == ("Ann", 3)


def test_a_game_starts_at_the_first_click_that_opened_a_cell():
    game = read(evf([("right", 3, 0), ("left", 3, 0), ("left", 0, 0), ("left", 3, 1)]))
    assert (game.board.revealed, game.start.revealed) == (set(), {(0, 0)})
    assert read(evf([("left", 3, 0)])).start.revealed == set()


QUESTIONED = [("left", 0, 0), ("right", 3, 0), ("right", 3, 0), ("right", 3, 0), ("left", 3, 0)]


@pytest.mark.parametrize(
    ("question_marks", "actions", "outcome"),
    [
        (True, ["mark", "unmark", "unmark"], "lost"),
        (False, ["mark", "unmark", "mark"], "unfinished"),
    ],
)
def test_right_clicks_go_through_a_question_mark(question_marks, actions, outcome):
    review = mswp.review(evf(QUESTIONED, question_marks=question_marks), parser="evf")
    assert ([move.click.action for move in review.moves[1:4]], review.outcome) == (actions, outcome)


def test_meta_minesweeper_s_own_files_do_not_mean_that_question_marks_were_on():
    game = read(evf([*QUESTIONED, ("left", 1, 2)], question_marks=True, program="元3.2"))
    assert (game.clicks[3].action, game.clicks[-1].opened) == ("mark", ((1, 2),))


def avf(clicks, question_marks):
    """The board ROWS, as Arbiter records it."""
    data = bytes([52, 0, 0, 0, 0, 6, 3, 2, 0, 2, 1, 4, 3, 2, *[7] * 12])
    data += bytes([17 if question_marks else 127, 60])
    data += b"[3|W4H3M2|5.6.2021.11:10:39:1234|5.11:10:44:1234|HS|B3T5.00]"
    codes = {LEFT: 3, LEFT_UP: 5, RIGHT: 9, RIGHT_UP: 17}
    for second, (how, x, y) in enumerate(clicks, 1):
        for event in PRESSES[how]:
            data += bytes([codes[event], 0, second, 16 * x + 8, 0, 0, 0, 16 * y + 8])
    return (
        data
        + bytes(8)
        + b"cs="
        + bytes(16)
        + b"\rRealTime: 4.00\rSkin: 1\rAnn\rMinesweeper Arbiter 0.52.3"
    )


@pytest.mark.parametrize(("question_marks", "outcome"), [(True, "lost"), (False, "unfinished")])
def test_arbiter_s_question_marks_and_date(question_marks, outcome):
    game = read(avf(QUESTIONED, question_marks), videos.avf)
    assert mswp.review(game).outcome == outcome
    assert (game.player, game.date.replace(microsecond=0)) == (
        "Ann",
        datetime(2021, 6, 5, 11, 10, 39),
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (evf(WON[:-1], won=True), "says that the game was won, but its clicks do not win"),
        (evf(WON, won=False), "says that the game was not won, but its clicks win"),
        (evf(WON, won=True, mode=11), "recursive chords"),
        (evf([("right", 0, 0)]), "no click in this recording opens a cell"),
    ],
    ids=range(4),
)
def test_a_game_that_cannot_be_replayed_is_refused(data, message):
    with pytest.raises(mswp.ParseError, match=message):
        read(data)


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
