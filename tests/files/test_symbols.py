"""Rows in other people's symbols. Most are one 5x3 board, or its position after a first click."""

# ruff: noqa: E501
import pytest

import mswp
from files import alphabets

GRID = mswp.topology("5x3")
MINES = {(4, 0), (3, 2)}
BOARD = mswp.Board(GRID, MINES)
NUMBERS = dict(mswp.Game(mswp.Board(GRID, MINES, {(0, 0)})).position.numbers)
POSITION = mswp.Position(GRID, NUMBERS)
COUNTED = mswp.Position(GRID, NUMBERS, 2)
FLAGGED = mswp.Position(GRID, NUMBERS, None, {(3, 2)})
PUZZLE = mswp.Position(mswp.topology("4x3"), {(0, 0): 2, (3, 2): 3})

FORMS = {
    "hashes": ("0 0 0 1 #\n0 0 1 2 #\n0 0 1 # #\n", POSITION),
    "hashes and comments": ("# mine\n0001#  # the top\n0012#\n001##\n", POSITION),
    "hashes and a flag": ("0001#\n0012#\n001F#\n", FLAGGED),
    "dots and crosses": ("...1x\n..12x\n..1xx\n", POSITION),
    "spaced dots": (". . . 1 ?\n. . 1 2 ?\n. . 1 ? ?\n", POSITION),
    "spaced blanks": ("      1 x\n    1 2 x\n    1 x x\n", POSITION),
    "hidden stars": ("0001*\n0012*\n001**\n", POSITION),
    "our H and dots": ("...1H\n..12H\n..1HH\n", POSITION),
    "empty fields": ("0,0,0,1,\n0,0,1,2,\n0,0,1,,\n", POSITION),
    "last separators": ("0;0;0;1;x;\n0;0;1;2;x;\n0;0;1;x;x;\n", POSITION),
    "json": ("[[0,0,0,1,-1],[0,0,1,2,-1],[0,0,1,-1,-1]]", POSITION),
    "nulls": ("[[0,0,0,1,null],[0,0,1,2,null],[0,0,1,null,null]]", POSITION),
    "strings": ('[\n "0001?",\n "0012?",\n "001??"\n]', POSITION),
    "an object": ('{"mines": 2, "grid": ["0001.", "0012.", "001.."]}', COUNTED),
    "numpy": ("[[ 0.  0.  0.  1. -1.]\n [ 0.  0.  1.  2. -1.]\n [ 0.  0.  1. -1. -1.]]", POSITION),
    "an array": ("array([[0,0,0,1,10],\n [0,0,1,2,10],\n [0,0,1,11,10]], dtype=int8)", FLAGGED),
    "markdown": ("| | | | | |\n|-|-|--|-|-|\n|0|0|0|1|?|\n|0|0|1|2|?|\n|0|0|1|?|?|\n", POSITION),
    "a frame": ("┌─────┐\n│   1░│\n│  12░│\n│  1░░│\n└─────┘\n", POSITION),
    "labels": ("    1 2 3 4 5\na | 0 0 0 1 ?\nb | 0 0 1 2 ?\nc | 0 0 1 ? ?\n", POSITION),
    "ruled labels": ("   0 1 2 3 4\n  ----------\n0| 0 0 0 1 -\n1| 0 0 1 2 -\n2| 0 0 1 - -\n", POSITION),
    "a quotation": ("> 0001x\n> 0012x\n> 001xx\n", POSITION),
    "joined labels": ("  01234\n0 0001-\n1 0012-\n2 001--\n", POSITION),
    "a spreadsheet": (",0,1,2,3,4\n0,0,0,0,1,x\n1,0,0,1,2,x\n2,0,0,1,x,x\n", POSITION),
    "a total": ("2\n0 0 0 1 x\n0 0 1 2 x\n0 0 1 ! x\n", mswp.Position(GRID, NUMBERS, 2, {(3, 2)})),
    "mines left": ("Mines left: 1\n0001_\n0012_\n001P_\n", mswp.Position(GRID, NUMBERS, 2, {(3, 2)})),
    "emoji": ("⬜⬜⬜1️⃣🟦\n⬜⬜1️⃣2️⃣🟦\n⬜⬜1️⃣🚩🟦\n", FLAGGED),
    "a star for a flag": ("0001?\n0012?\n001*?\n", FLAGGED),
    "a star among dots": ("0001.\n0012.\n001*.\n", FLAGGED),
    "a star beside H": ("|0|0|0|1|H|\n|0|0|1|2|H|\n|0|0|1|*|H|\n", mswp.Position(GRID, NUMBERS, known={(3, 2)})),
    "bars and blanks": (" | | |1|#\n | |1|2|#\n | |1|#|#\n", POSITION),
    "labels on both sides": ("    0 1 2 3 4\n2 | 0 0 0 1   | 2\n1 | 0 0 1 2   | 1\n0 | 0 0 1     | 0\n", POSITION),
    "dashes between rows": ("-----------\n| | | | |X|\n-----------\n| | | | | |\n-----------\n| | | |X| |\n", BOARD),
    "a commented answer": ("0001#\n0012#\n001##\n\n# answer:\n# 0001*\n# 0012#\n# 001*#\n", POSITION),
    "a size above hashes": ("2 3\n#|1|0\n#|1|0\n", mswp.Position(mswp.topology("3x2"), {(1, 0): 1, (2, 0): 0, (1, 1): 1, (2, 1): 0})),
    "a size above hashes and blanks": ("3 3\n#|1| \n#|2|1\n#|#|#\n", mswp.Position(mswp.topology("3x3"), {(1, 0): 1, (2, 0): 0, (1, 1): 2, (2, 1): 1})),
    "a margin in a spreadsheet": (",,,,,,\n,0,0,0,1,x,\n,0,0,1,2,x,\n,0,0,1,x,x,\n", POSITION),
    "no number": ("0001S\n0012#\n001##\n", mswp.Position(GRID, NUMBERS, clues={(4, 0): None})),
    "a view": ("# V1\n\nrows: 3\ncolumns: 5\nmines: 2\nmode: easy\n\n[view]\n0001U\n0012U\n001UU", COUNTED),
    "a header": ("symbols: hidden=q zero=z\nzzz1q\nzz12q\nzz1qq\n", POSITION),
    "hidden zeros": ("2, 0, 0, 0\n0, 0, 0, 0\n0, 0, 0, 3\n", PUZZLE),
    "a line for each side": ("# pencil\n3\n4\n2...\n....\n...3\n", PUZZLE),
    "a pencil puzzle": ("3 4 5\n2 . . .\n. . . .\n. . . 3\n", mswp.Position(PUZZLE.graph, PUZZLE.numbers, 5)),
    "zeros and ones": ("00001\n00000\n00010\n", BOARD),
    "nines": ("0,0,0,1,9\n0,0,1,2,2\n0,0,1,9,1\n", BOARD),
    "solved": ("...1X\n..122\n..1X1\n", BOARD),
    "spaces and stars": ("    *\n     \n   * \n", BOARD),
    "dots and hashes": ("....#\n.....\n...#.\n", BOARD),
    "letters": ('[["E","E","E","E","M"],["E","E","E","E","E"],["E","E","E","M","E"]]', BOARD),
    "stars under three numbers": ("3 5 2\n. . . . *\n. . . . .\n. . . * .\n", BOARD),
    "stars with the width first": ("5 3\n....*\n.....\n...*.\n", BOARD),
    "a start cell": ("3 5\n1 1\n0 0 0 0 1\n0 0 0 0 0\n0 0 0 1 0\n", BOARD),
    "our letters in a table": ("| H | H | H | H | M |\n| H | H | H | H | H |\n| H | H | H | M | H |", BOARD),
    "spoilers": (
        ":zero:||:zero:||||:zero:||||:one:||||:bomb:||\n"
        "||:zero:||||:zero:||||:one:||||:two:||||:two:||\n"
        "||:zero:||||:zero:||||:one:||||:bomb:||||:one:||\n",
        mswp.Board(GRID, MINES, {(0, 0)}),
    ),
}  # fmt: skip


@pytest.mark.parametrize("form", FORMS)
def test_a_form_is_read_unaided_and_the_note_gives_symbols_that_do_the_same(form, caplog):
    text, value = FORMS[form]
    assert mswp.load(text.encode()) == value
    offers = alphabets.offers(caplog.text)
    assert offers or "symbols:" in text
    for symbols in offers:
        assert mswp.load(text.encode(), symbols=symbols) == value


def test_random_alphabets_are_read_or_refused_and_never_misread(caplog):
    def notes():
        text = caplog.text
        caplog.clear()
        return text

    outcomes, failed = alphabets.survey(range(250), notes)
    assert not failed
    assert outcomes["read"] >= 0.8 * 250


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("...\n...\n", {mswp.Position, mswp.Board}),
        ("1#\n11\n", {mswp.Position, mswp.Board}),
        ("qzz\nzzq\n", {mswp.Board}),
        ("  1?\n  1?\n", {mswp.Position}),
    ],
)
def test_a_tie_is_refused_with_symbols_for_each_reading(text, kinds):
    with pytest.raises(mswp.ParseError) as caught:
        mswp.load(text.encode())
    values = {mswp.load(text.encode(), symbols=one) for one in alphabets.offers(str(caught.value))}
    assert len(values) > 1
    assert kinds <= set(map(type, values))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 # #\n# #\n# # #\n", "2: this row has 2 cells, but line 1 has 3"),
        ("#REF!,1,x\n1,1,x\nx,x,x\n", "no usual meaning"),
        ("4 4\n2\n0 3\n3 1\n", "a list of their places"),
        ("0,1,1\n1,0,0\n1,0,0\n", '"mine=1 safe=0", or the adjacency matrix .* --from matrix'),
        ("1x\nxx\n\n2x\nxx\n", "4: an empty line separates"),
        ("4 4\n1xxx\nxxxx\n", "the rows are 4 wide and 2 high"),
        ("2 3 2\nx x x\nx 4 x\n", "line 1 may be the size"),
        ("[[1, -1], [-1, -1]], [[2, -1], [-1, -1]]", "not one whole list"),
        ("0,0,1,99\n1,1,2,99\n-1,99,99,99\n", 'give --symbols "hidden=99 flag=-1"'),
        ("001.#\n112.#\n....#\n", 'give --symbols "hidden=. hole=#"'),
        ("| | |\n|--|--|\n|1| |\n| | |\n", "line 1 may be an empty heading"),
        ("c one clause\np cnf 1 1\n1 0\n", "this is DIMACS, which mswp does not read as a board$"),
        ("P1\n2 2\n0 1\n0 0\n", "this is a Netpbm picture"),
        ("age,height,score\n3,4,5\n6,7,8\n", "not a position or a board"),
        ("0000\n11*1\n1111\n", "the 0 at 1 0 is beside 1 mine"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, message):
    with pytest.raises(mswp.ParseError, match=message):
        mswp.load(text.encode())


@pytest.mark.parametrize(
    ("text", "symbols", "rows"),
    [
        (",1,?\n,1,?\n", "hidden=? zero=blank", "0 1 H/0 1 H"),
        (" 1H\n 1H\n", "hidden=H zero=blank", "0 1 H/0 1 H"),
        ("  \n11\nHH\n", "hidden=H zero=blank", "0 0/1 1/H H"),
        ("\n11\nHH\n", "hidden=H zero=blank", "0 0/1 1/H H"),
        ("H 1   1 H\nH 1   1 H\n", "hidden=H zero=blank", "H 1 0 1 H/H 1 0 1 H"),
        ("    \nx  x\n    \n", "mine=x safe=blank", "H H H H/M H H M/H H H H"),
        ("F1 \n11 \n", "zero=blank flag=F", "F 1 0/1 1 0"),
    ],
)
def test_blanks_that_could_be_cells_are_not_dropped(text, symbols, rows):
    with pytest.raises(mswp.ParseError) as caught:
        mswp.load(text.encode())
    assert symbols in alphabets.offers(str(caught.value))
    assert mswp.render(mswp.load(text.encode(), symbols=symbols)).splitlines() == rows.split("/")


@pytest.mark.parametrize("rows", ["H M\nR H", "0 1 H\n0 1 H", "H 1\nH H"])
def test_a_blank_margin_is_ignored_where_it_cannot_be_cells(rows):
    for margined in (
        "  " + rows.replace("\n", "\n  "),
        "," + rows.replace(" ", ",").replace("\n", "\n,"),
    ):
        assert mswp.load(f"\n{margined}\n".encode()) == mswp.load(rows.encode())


def test_zeros_that_an_editor_trimmed_are_restored_when_blanks_are_named():
    position = mswp.load(b"#1\n11\n\n111\n###\n", symbols="hidden=# zero=blank")
    assert position == mswp.load(b"H 1 0\n1 1 0\n0 0 0\n1 1 1\nH H H\n")


def test_a_star_is_a_known_mine_only_when_it_is_said_to_be():
    assert not mswp.analyse(mswp.load(b"1*.\n...\n")).safe
    assert mswp.load(b"1*.\n...\n", symbols="hidden=. mine=*").known == {(1, 0)}
    assert mswp.load(b"variant: quad\n1*#\n###\n").known == {(1, 0)}


def test_our_own_letters_are_read_even_if_they_contradict_themselves(caplog):
    assert mswp.load(b"8 H\n0 H # #\n").numbers == {(0, 0): 8, (0, 1): 0}
    assert len(mswp.load(b"########\n1 ?\n? ?\n# 1\n").graph) == 4
    assert not caplog.messages


def test_one_symbol_is_hidden_even_in_a_contradiction():
    assert not mswp.analyse(mswp.load(b"0.\n3.\n..\n")).consistent


def test_what_mswp_could_have_written_stays_as_it_is_with_a_note(caplog):
    text = b"2 - - -\n- - - -\n- - - 3\n"
    assert len(mswp.load(text).graph) == 2
    assert "nothing is hidden and no layout fits" in caplog.text
    assert mswp.load(text, symbols=alphabets.offers(caplog.text)[0]) == PUZZLE


def test_mines_among_holes_alone_get_a_note(caplog):
    assert len(mswp.load(b"M - -\n- - M\n").graph) == 2
    assert alphabets.offers(caplog.text) == ["mine=M safe=-"]


def test_solve_plays_such_a_position_as_the_board_that_it_makes(run):
    text = "0 0 0 1 9\n0 0 1 2 2\n0 0 1 9 1\n"
    assert len(mswp.load(text.encode()).numbers) == 15
    result = run("solve", "-", input=text)
    assert result.stdout == run("solve", "-", input=mswp.render(BOARD)).stdout
    assert '--symbols "mine=9"' in result.stderr


def test_the_rules_are_those_of_the_topology():
    solved = b"*1.\n1..\n"  # on the grid, the 0 in the middle is beside the mine
    assert mswp.load(solved, topology="hex").mines == {(0, 0)}
    with pytest.raises(mswp.ParseError, match="the 0 at 1 1 is beside 1 mine"):
        mswp.load(solved, symbols="mine=* zero=.")


@pytest.mark.parametrize(
    ("symbols", "message"),
    [("hiden=q", "not a role"), ("q", "not a role"), ("hidden=q flag=q", "both"), (3, "be text")],
)
def test_wrong_symbols_are_refused(symbols, message):
    with pytest.raises(mswp.Error, match=message):
        mswp.load(b"1q\nqq\n", symbols=symbols)


def test_symbols_name_holes_and_several_characters():
    position = mswp.load(b"1ab\nc-1\n", symbols="hidden=ab- hole=c")
    assert position == mswp.load(b"1 H H\n- H 1\n")


def test_symbols_that_a_format_cannot_use_get_a_note(caplog):
    mswp.load("4x3:u104", symbols="hidden=#")
    assert "the symbols are unused" in caplog.text


@pytest.mark.parametrize(
    "command", ["solve", "analyse", "convert", "generate", "simulate --jobs 1", "play", "replay"]
)
def test_every_command_takes_symbols(command, run, tmp_path):
    (file := tmp_path / "board.txt").write_text("qzz\nzzz\n")
    (moves := tmp_path / "moves.txt").write_text("reveal 2 0\n")
    arguments = [*command.split(), file, *[moves] * (command == "replay")]
    assert run(*arguments, input="").exit_code == 2
    assert run(*arguments, "--symbols", "mine=q safe=z", input="").exit_code != 2
