"""Game IDs and saved games, as the real Mines reads and writes them."""

import pytest

import mswp

GRID = mswp.topology("4x4")
BOARD = mswp.Board(GRID, {(3, 0), (1, 3)}, {(0, 0)})


def saved(*moves, position=None):
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("GAME", "Mines"),
        ("PARAMS", "9x9n10"),
        ("CPARAMS", "4x4n2"),
        ("DESC", "0,0,u1004"),
        ("STATEPOS", str(position or len(moves) + 1)),
        *(("MOVE", move) for move in moves),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields).encode()


@pytest.mark.parametrize(
    "text", ["4x4n2:0,0,1004", "4n2:0,0,u1004", "4:0,0,1004", "4x4aX0Y0:0,0,u1004"]
)
def test_the_marker_and_the_second_side_are_optional(text):
    assert mswp.load(text) == BOARD


def test_an_unknown_parameter_is_refused_by_name():
    with pytest.raises(mswp.ParseError, match="the parameter 'w2'"):
        mswp.load("4x4n2w2:u1004")


@pytest.mark.parametrize(("mines", "head"), [(0, "4x4:"), (7, "4x4n7:"), (8, "4x4:")])
def test_a_count_that_the_game_would_refuse_is_not_written(mines, head):
    board = mswp.Board(GRID, list(GRID)[:mines])
    assert (text := mswp.render(board, "tatham")).startswith(head)
    assert mswp.load(text.encode()) == board


def test_what_another_program_would_refuse_gets_a_note(caplog):
    mswp.render(mswp.Board(mswp.topology("100x1")), "link")
    assert not caplog.messages
    mswp.render(mswp.Board(mswp.topology("101x1")), "link")
    mswp.render(mswp.Board(mswp.topology("3x3")), "tatham")
    assert ["above 100" in caplog.messages[0], "fewer than 10" in caplog.messages[1]] == [True] * 2


def test_a_saved_game_is_read_as_it_stood(caplog):
    assert mswp.load(saved()) == mswp.load(saved("O3,3", position=1)) == BOARD
    assert mswp.load(saved("O3,3", "O3,0")).revealed == {(0, 0), (3, 3)}
    assert "hits a mine" in caplog.text
    flagged = mswp.load(saved("F3,0;F3,1", "F3,1"))
    assert (flagged.marks, flagged.total) == ({(3, 0)}, 2)
    assert mswp.solve(flagged).outcome in ("won", "lost")


def test_an_opening_stops_at_a_flag():
    def row(*moves):
        old, new = b"5:4x4n2\nDESC    :9:0,0,u1004", b"5:8x1n1\nDESC    :7:0,0,u40"
        return mswp.load(saved(*moves).replace(old, new))

    flagged = row("F5,0", "O7,0")
    assert (flagged.numbers, flagged.marks) == ({(0, 0): 1, (6, 0): 0, (7, 0): 0}, {(5, 0)})
    assert row("F5,0", "O7,0", "F5,0").numbers == flagged.numbers
    assert row("F5,0", "O7,0", "F5,0", "O5,0").revealed == {(0, 0), (5, 0), (7, 0)}


def test_a_flag_from_before_the_first_click_stops_its_opening():
    data = saved("F1,1", "O0,0").replace(b"STATEPOS", b"PRIVDESC:5:u1004\nSTATEPOS")
    assert mswp.load(data).marks == {(1, 1)}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved().replace(b"Mines", b"Loopy"), "a saved game of 'Loopy'"),
        (saved()[:-20], "is damaged"),
        (saved("O9,9"), "not a move on this board"),
        (saved(position=3), "lacks some of its moves"),
    ],
)
def test_a_faulty_saved_game_is_refused(data, message):
    with pytest.raises(mswp.ParseError, match=message):
        mswp.load(data)
