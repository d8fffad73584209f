"""Other programs' formats, mostly on one 4x3 board."""

import pytest

import mswp
from mswp.game import as_board

GRID = mswp.topology("4x3")
MINES = {(3, 0), (1, 2)}
NUMBERS = {(0, 0): 0, (1, 0): 0, (2, 0): 1, (0, 1): 1, (1, 1): 1, (2, 1): 2}
MINE = b"4x3x2\n001?\n112H\nHFHH\n"


@pytest.mark.parametrize(
    "data",
    [
        bytes.fromhex("04 03 00 02 03 00 01 02"),
        b"04 03 00 02 01 02 03 00\n",
        b"0x04, 0x03, 0x00, 0x02,\n0x01, 0x02, 0x03, 0x00",
        "?b=43&m=210",
        "?m=210&b=0403",
        "https://example.org/#/game/board-editor?b=43&m=210",
        "https://example.org/?x=1&amp;b=43&amp;m=210#top",
        "4x3:u104",
        b"...*\n....\n.*..\n",
        b". . . *\n. . . .\n. * . .\n",
        b"3 4\n...*\n....\n.*..\n0 0\n",
    ],
)
def test_a_layout_is_known_by_its_content(data):
    assert mswp.load(data) == mswp.Board(GRID, MINES)


@pytest.mark.parametrize(
    "text",
    [
        "4x3n2:0,0,u104",
        "4x3n2:0,0,m4df",
        "4x3a:0,0,m4DF",
        "https://example.org/puzzles/js/mines.html#4x3n2:0,0,m4df",
        "https://example.org/mines.html#4x3%3A0%2C0%2Cm4df",
        b'# a deck\n"4x3n2:0,0,u104", # the first\r\n',
    ],
)
def test_a_game_id_reveals_its_start(text):
    assert mswp.load(text) == mswp.Board(GRID, MINES, {(0, 0)})


def test_a_masked_id_from_mines_needs_no_guess():
    board = mswp.load("9x9:4,4,m00b7d48a3e0231c419200")
    assert board.total == 35
    assert mswp.solve(board, engine="count", guess=False).outcome == "won"


def test_a_deck_shares_its_graphs_and_is_read_as_it_is_used():
    deck = mswp.load_all(b"4x3:u104\n2x2:u8\n4x3:u801\n4x3:u802\n4x3:u80z\n")
    first, _, third, fourth = (next(deck) for _ in range(4))
    assert first.graph is third.graph is fourth.graph
    assert fourth.mines == {(0, 0), (2, 2)}
    with pytest.raises(mswp.ParseError, match=r"^input:5: 'z' in the layout"):
        next(deck)


def test_what_is_written_is_what_the_programs_write():
    board = mswp.Board(GRID, MINES)
    assert mswp.render(board, "mbf").hex(" ") == "04 03 00 02 03 00 01 02"
    assert mswp.render(board, "link") == "?b=43&m=210\n"
    assert mswp.render(board, "stars") == "...*\n....\n.*..\n"
    assert mswp.render(mswp.Board(GRID, MINES, {(0, 0)}), "tatham") == "4x3n2:0,0,u104\n"
    assert mswp.render(mswp.Board(mswp.topology("expert")), "link").startswith("?b=3&")
    assert mswp.render(mswp.Board(mswp.topology("10x2")), "link") == "?b=1002&m=0000\n"


def test_a_mine_file_is_a_position_that_can_be_played():
    position = mswp.load(MINE + b"Made by some program\n")
    assert position == mswp.Position(GRID, NUMBERS, 2, {(1, 2)})
    assert as_board(position, "it") == mswp.Board(GRID, MINES, NUMBERS)
    assert mswp.analyse(position).probabilities[3, 0] == pytest.approx(0.5)


def test_a_mine_file_keeps_the_mines_under_its_hidden_cells():
    assert mswp.render(mswp.load(MINE), "mine").encode() == MINE


def test_a_wrong_flag_is_not_written_as_a_mine():
    flagged = mswp.Position(GRID, NUMBERS, 2, {(0, 2)})
    with pytest.raises(mswp.Error, match="both the mines and a wrong flag"):
        mswp.render(mswp.Source("game", b"").playable(flagged, MINES), "mine")


@pytest.mark.parametrize("format", ["mbf", "link", "tatham", "mine", "fourteen", "tametsi"])
def test_a_hidden_total_is_not_dropped(format):
    with pytest.raises(mswp.Error, match=f"{format} cannot hold"):
        mswp.render(mswp.Board(GRID, MINES, total_hidden=True), format)


@pytest.mark.parametrize("format", ["mbf", "link", "tatham", "mine", "fourteen"])
def test_a_level_s_text_is_not_dropped(format):
    graph = GRID.copy()
    graph.graph["text"] = "No two mines touch."
    with pytest.raises(mswp.Error, match=f"{format} cannot hold a level's text"):
        mswp.render(mswp.Board(graph, MINES), format)


@pytest.mark.parametrize(("format", "total"), [("mine", 2), ("puzzlink", None)])
def test_unread_cells_are_not_dropped(format, total):
    with pytest.raises(mswp.Error, match=f"{format} cannot hold unread cells"):
        mswp.render(mswp.Position(GRID, NUMBERS, total, unread=[(3, 0)]), format)


@pytest.mark.parametrize("data", [MINE.replace(b"x2", b"x3"), MINE.replace(b"HFHH", b"HHHF")])
def test_mines_that_do_not_fit_leave_a_position_only(data, caplog):
    with pytest.raises(mswp.Error, match="is a position"):
        as_board(mswp.load(data), "it")
    assert "each ? is read as a hidden cell" in caplog.text


def test_an_analysis_link_is_a_position():
    assert mswp.load("?analysis=aeadaaacclSmsW") == mswp.Position(GRID, NUMBERS, 2)


def test_an_analysis_link_leaves_known_mines_out_of_its_numbers():
    position = mswp.load("?analysis=agabaaac2bOb9b")  # flag 0 found 0 wrong-flag 0
    assert dict(position.numbers) == {(1, 0): 2, (3, 0): 1, (5, 0): 0}
    assert position.marks == {(0, 0), (4, 0)}


def test_a_run_of_an_analysis_link_may_have_several_digits():
    assert len(mswp.load("?analysis=anabaaabSTb").hidden) == 12


@pytest.mark.parametrize("hidden", ".xX?")
def test_minesolve_keeps_its_spaces(hidden):
    data = "  1.\n112.\n....\n".replace(".", hidden).encode()
    assert mswp.load(data) == mswp.Position(GRID, NUMBERS)


def test_a_minesolve_row_may_be_all_spaces():
    assert len(mswp.load(b"  \n11\n     \n..\n").numbers) == 4


def test_stars_may_hold_several_fields():
    boards = mswp.load_all(b"1 2\n*.\n2 1\n.\n*\n0 0\n")
    assert [board.mines for board in boards] == [{(0, 0)}, {(0, 1)}]


@pytest.mark.parametrize(
    ("data", "both"),
    [
        (b"0 1\n1 2\n", "edgelist or as rows"),
        (b"left,right\n0,1\n1,1\n0,1\n0,0\n", "edgelist or as rows"),
    ],
)
def test_two_readings_are_both_named(data, both):
    with pytest.raises(mswp.ParseError, match=f"as {both}: choose with --from"):
        mswp.load(data)
    one, other = (mswp.load(data, parser=name) for name in both.split(" or as "))
    assert one != other


@pytest.mark.parametrize("data", [b"1 ? ?\n1 ? ?\n", b"01?\n01?\n", b"1? \n1? \n", b"0 0\n0 0\n"])
def test_plain_rows_stay_rows(data):
    assert mswp.load(data) == mswp.load(data, parser="rows")


@pytest.mark.parametrize(
    ("parser", "data", "message"),
    [
        ("mbf", b"\4\3\0\2\3\0", " an mbf board with 2 mines has 8 bytes, but this has 6"),
        ("mbf", b"\4\3\0\2\3\0\3\0", " the mine at 3 0 is given twice"),
        ("mbf", b"\4\3\0\1\4\0", " the mine at 4 0 is off the 4x3 board"),
        ("mbf", b"\0\3\0\0", " the size 0x3 has no cells"),
        ("mbf", b"04 03 00 1", "1:10: hex text needs two digits"),
        (None, b"4x3x2\n001?\n112\nHFHH", "3:4: this row has 3 cells"),
        (None, b"4x3x2\n001?\n1129\nHFHH", "3:4: '9' is not a cell"),
        (None, b"4x3x2\n001?\n", "1: the file has 1 row, but this line says 3"),
        (None, b"?b=43&m=21", "1: m= has 2 digits, but 4x3 needs 3"),
        (None, b"?b=43&m=211", "1: m= puts a mine past the last cell"),
        (None, b"?b=43&m=21z", "1: 'z' is not allowed in m="),
        (None, b"?b=4&m=210", "1: b=4 is not a size"),
        (None, b"?b=43", "1: '?b=43' is not a whole link"),
        (None, b"?analysis=aeadaaacclSms", "1: analysis= is cut short"),
        (None, b"?analysis=aeadaaacclSmsWWWWWWWWWWWWWWW", "1: analysis= holds too many cells"),
        (None, b"9x9n10#12345", "1: this ID holds a random seed and no layout"),
        (None, b"9x9:r10,u,abcdef", "1: this ID holds a random seed and no layout"),
        (None, b"4x3:0,0,u10", "1: the layout has 2 digits, but 4x3 needs 3"),
        (None, b"4x3n3:0,0,u104", "1: the ID says n3, but its layout has 2 mines"),
        (None, b"4x3:4,0,u104", "1: the start cell 4,0 is off the board"),
        (None, b"4x3:3,0,u104", "1: the cell 3 0 is both revealed and a mine"),
        (None, b"3x1:u1", "1: the layout does not hold exactly 3 cells"),
        ("stars", b"..*\n.o.\n", "2:2: 'o' is not a cell"),
        (None, b"..*\n..\n", "2: this row has 2 cells, but the field is 3 wide"),
        (None, b"2 3\n..*\n", "1: the field has 1 row, but this line says 2"),
        (None, b"1 3\n..*\n...\n", "3: the field above is full"),
        ("minesolve", b"1. \n.. \n", " every row ends in a space"),
        ("minesolve", b" 1.\n.1\n", "2:3: this row has 2 cells, but the first has 3"),
    ],
)
def test_a_fault_is_named_with_its_place(parser, data, message):
    with pytest.raises(mswp.ParseError) as caught:
        mswp.load(data, parser=parser)
    assert str(caught.value).startswith(f"input:{message}")


@pytest.mark.parametrize("hidden", [".", "x", "X", ".x", ".?"])
@pytest.mark.parametrize("zero", " 0")
def test_minesolve_positions_of_real_games_are_known_by_their_content(hidden, zero):
    for spec in "3x3/1", "5x2/1", "6x1/1", "8x8/10":
        for board in mswp.generate(spec, count=5, seed=1, start="opening"):
            numbers, (_, width, height) = (
                mswp.Game(board).position.numbers,
                mswp.lattice(board.graph),
            )
            signs = {cell: hidden[-(sum(cell) % 2)] for cell in board.graph}
            signs |= {cell: str(number or zero) for cell, number in numbers.items()}
            text = "".join("".join(signs[x, y] for x in range(width)) + "\n" for y in range(height))
            position = mswp.load(text.encode())
            assert (position.numbers, len(position.graph)) == (numbers, width * height), text
            assert not position.marks


def test_crosses_that_must_all_be_mines_are_a_position_that_can_be_played():
    position = mswp.load(b"  1x\n1121\n1x1 \n")
    assert (set(position.hidden), as_board(position, "it").mines) == (MINES, MINES)
