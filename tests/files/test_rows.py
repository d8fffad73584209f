"""Rows, as people type and save them."""

import pytest

import mswp

PLAIN = "H H M M\nH R M H\nH H H H\n"
BOARD = mswp.Board(mswp.topology("4x3"), {(2, 0), (3, 0), (2, 1)}, {(1, 1)})
SAVED = {
    "lower case": PLAIN.lower(),
    "no separators": PLAIN.replace(" ", ""),
    "no separators, then a comma": PLAIN.replace(" ", "").replace("\n", ",\n"),
    "tabs": PLAIN.replace(" ", "\t"),
    "commas": PLAIN.replace(" ", ","),
    "commas and spaces": PLAIN.replace(" ", ", "),
    "semicolons": PLAIN.replace(" ", ";"),
    "quoted": '"H","H","M","M"\n"H","R","M","H"\n"H","H","H","H"\n',
    "non-breaking spaces": PLAIN.replace(" ", "\xa0"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "blank lines": "\n \n" + PLAIN.replace("\n", "\n\n"),
    "lines of separators": ",,,\n" + PLAIN.replace(" ", ",") + ';;;\n"","",""\n',
    "trailing separators": PLAIN.replace(" ", ",").replace("\n", ",,\n"),
    "an empty first column": ",H,H,M,M\n,H,R,M,H\n,H,H,H,H\n",
    "indented": "  " + PLAIN.replace("\n", "\n   "),
    "comments": "# café\n" + PLAIN.replace("\n", " # M: 3\n"),
    "excel's hint": "sep=;\n" + PLAIN.replace(" ", ";"),
    "a code fence": f"```text\n{PLAIN}```\n",
    "headers": "Topology: Grid\nMINES : 3\n" + PLAIN,
    "headers in a spreadsheet": '"topology: grid",,,\nmines:,3,,\n' + PLAIN.replace(" ", ","),
}
TITLES = ["Expert", "My board", "Level 3", "Level 3: hard", "Puzzle: 12", "Café report,,,", "Test"]
TITLES += [
    "Minesweeper: day one",
    "A small board",
    "[draft] board",
    "4x3 with 3 mines",
    "Mine field",
]
TITLES += ["Board 1 of 2", "Mines puzzle", "Saved 2026-01-02 10:30", "=== one ==="]


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_reads_the_same_without_a_note(form, caplog):
    assert mswp.load(SAVED[form].encode()) == BOARD
    assert not caplog.messages


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("start", ["", "# é\n"])
def test_any_usual_encoding_reads_the_same(encoding, start):
    assert mswp.load((start + PLAIN.replace(" ", "\xa0", 1)).encode(encoding)) == BOARD


@pytest.mark.parametrize("suffix", ["", ".csv", ".TXT", ".json", ".mine", ".mbf", ".gml", ".g6"])
@pytest.mark.parametrize("title", ["", "My board\n", "mines: 3\n"])
def test_any_suffix_will_do(tmp_path, suffix, title):
    (file := tmp_path / f"board{suffix}").write_text(title + PLAIN)
    assert mswp.load(file) == BOARD


@pytest.mark.parametrize("rows", [PLAIN, SAVED["no separators"]])
@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_skipped_with_a_note(title, rows, caplog):
    assert mswp.load(f"{title}\n{rows}".encode()) == BOARD
    assert caplog.messages == [f"input: line 1 is skipped as a title: {title!r}"]


@pytest.mark.parametrize("rows", [PLAIN, SAVED["no separators"]])
@pytest.mark.parametrize(
    "first",
    [
        *("H X M M", "HXMM", "hxmm", "X X X X", "XXXX", "H H MM", "H H M", "H H M M oops"),
        *("H mine M M", "H H M M:", "H Н M M", "H.H.M.M", "H H M: M", "N N N M"),  # noqa: RUF001
    ],
)
def test_a_mistyped_first_row_is_no_title(first, rows):
    with pytest.raises(mswp.ParseError, match=r"^input:1:"):
        mswp.load(f"{first}\n{rows}".encode())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("H H M\nH H\nH H H", "2:4: this row has 2 cells, but line 1 has 3"),
        ("H H M H\nH H H\nH H H", "1:7: this row has 4 cells, but line 2 has 3"),
        ("H H M\nH x H", "2:3: 'x' is not a cell"),
        ("HHM\nHHx", "2:3: 'x' is not a cell"),
        ("H,,M\nH,,H", "1:3: a cell is empty"),
        (",H,M\nH,H,", "2:1: a cell is empty"),
        ("M R\nH 1", "2:3: 1 and M mix a board with a position"),
        ("1 1\nF M", "2:3: M and 1 mix"),
        ("mines: 2\nH M", "1: `mines` is 2, but the board has 1 mine:"),
        ("mines: many\nH M", "1: `mines` must be a whole number"),
        ("mines: -1\n1 H", "1: `mines` must be a whole number"),
        ("mines:\n1 H", "1: `mines` must be a whole number"),
        ("mines: 1\nmines: 2\n1 H", "2: line 1 gives another `mines:`"),
        ("mine: 1\n1 H", "1:1: write this header as `mines: 1`"),
        ("mines 1\n1 H", "1:1: write this header as `mines: 1`"),
        ("topolgy: hex\nH M", "1:1: write this header as `topology: hex`"),
        ("topology: hax\nH M", "1: unknown topology 'hax': did you mean 'hex'"),
        ("topology:\nH M", "1: name a topology"),
        ("topology: cube\nH M", "1: cube:2x1: wrong number of sides"),
        ("- -\n- -", "1: every cell is a hole"),
        ("# nothing\n\n", " there are no rows"),
        ("", " the file is empty"),
        ("\0\1\2\3\4\5\6", " this is binary data"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(mswp.ParseError) as caught:
        mswp.load(text.encode())
    assert str(caught.value).startswith(f"input:{message}")


def test_a_position_has_numbers_flags_and_a_total():
    position = mswp.load(b"topology: triangle\nmines: 12\n10 ? F\n- H 0\n")
    assert dict(position.numbers) == {(0, 0): 10, (2, 1): 0}
    assert (position.marks, position.total, len(position.graph)) == ({(2, 0)}, 12, 5)
    assert mswp.lattice(position.graph) == ("triangle", 3, 2)


def test_only_hidden_cells_are_a_board_until_a_total_is_given(caplog):
    assert mswp.load(b"mines: 1\nH H") == mswp.load(b"H H", total=1)
    assert isinstance(mswp.load(b"H H", total=1), mswp.Position)
    assert not caplog.messages
    assert mswp.load(b"H H") == mswp.Board(mswp.topology("2x1"))
    assert "mswp generate" in caplog.text


def test_a_given_total_overrides_a_position_and_must_match_a_board():
    assert mswp.load(b"mines: 1\n1 H H", total=2).total == 2
    with pytest.raises(mswp.ParseError, match="has 1 mines, but 2"):
        mswp.load(b"M H", total=2)


def test_the_header_and_the_option_must_agree_on_the_topology():
    assert mswp.lattice(mswp.load(b"H M", topology="hex").graph).topology == "hex"
    with pytest.raises(mswp.ParseError, match="topology is hex, but torus"):
        mswp.load(b"topology: hex\nH M", topology="torus")


def test_an_error_in_a_later_board_has_its_own_line():
    with pytest.raises(mswp.ParseError, match=r"^input:5:3:"):
        list(mswp.load_all(b"\n# board 1\nH M\n# board 2\nM Z\n"))


@pytest.mark.parametrize("one, two", [("# Board 1", "# Board 2"), ("# board a", "#board 2")])
def test_a_line_that_numbers_a_board_starts_one(one, two):
    assert list(mswp.load_all(f"{one}\n{PLAIN}{two}\n{PLAIN}".encode())) == [BOARD, BOARD]


def test_several_boards_are_never_merged_in_silence(caplog):
    for before in ("topology: grid\n", PLAIN):
        with pytest.raises(mswp.ParseError, match="open the file with `# board NAME`"):
            mswp.load(f"{before}# board 1\n{PLAIN}# board 2\n{PLAIN}".encode())
    assert len(mswp.load(f"{PLAIN}# board of mine\n{PLAIN}".encode()).graph) == 24
    assert "line 4 is read as a comment" in caplog.text


@pytest.mark.parametrize("text", ["1\t\t1\t?\n?\t1\t\t?", "1\t\t?\n1\t\t?", "\t1\t?\n1\t?\t"])
def test_an_empty_cell_between_tabs_is_an_error(text):
    with pytest.raises(mswp.ParseError, match="a cell is empty"):
        mswp.load(text.encode())


def test_evenly_doubled_tabs_are_spacing():
    assert mswp.load(PLAIN.replace(" ", "\t\t").encode()) == BOARD
