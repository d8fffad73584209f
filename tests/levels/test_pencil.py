"""Pencil puzzles, in puzz.link's links and in janko's form."""

import pytest

import mswp
from mswp import Position

PUZZLE = Position(mswp.topology("3x3"), {(0, 0): 3, (2, 2): 1}, clues={(2, 1): None})


@pytest.mark.parametrize(
    "site", ["https://puzz.link/p?", "http://pzv.jp/p.html?", "puzz.link/p?", ""]
)
def test_a_link_stands_for_a_file(site):
    assert mswp.load(f"{site}mines/3/3/3j.h1") == PUZZLE


@pytest.mark.parametrize("query", ["type=editor&{}", "v:/{}", "{}&name=a/b", "{}/&a=1&c=2"])
def test_the_site_s_other_forms_of_address(query):
    assert mswp.load("https://puzz.link/p?" + query.format("mines/3/3/3j.h1")) == PUZZLE


def test_long_gaps_large_numbers_and_a_short_body():
    position = Position(mswp.topology("9x5"), {(0, 0): 10, (4, 2): 17})
    assert mswp.render(position, "puzzlink") == "https://puzz.link/p?mines/9/5/azg-11zh\n"
    assert mswp.load("mines/9/5/azg-11zh") == mswp.load("mines/9/5/azg-11") == position


def test_a_link_is_written_unless_the_total_would_be_missed():
    assert mswp.render(PUZZLE, "puzzlink") == "https://puzz.link/p?mines/3/3/3j.h1\n"
    assert mswp.render(Position(mswp.topology("2x1"), {(0, 0): 1}, 1), "puzzlink").endswith("/1g\n")
    with pytest.raises(mswp.Error, match="a mine total that does not follow"):
        mswp.render(Position(mswp.topology("3x1"), {(0, 0): 1}, 1), "puzzlink")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("https://puzz.link/p?sudoku/9/9/", "a puzzle of the kind sudoku"),
        ("https://puzz.link/p?mines/v:/3/3/3m1", "the puzzle has rules of its own"),
        ("https://puzz.link/p?mines/2/1/111", "more cells than 2x1"),
        ("https://puzz.link/p?mines/2/1/1!", "'!' in the link is neither a clue"),
        ("https://puzz.link/p?mines/9999/9999/1", "the limit is 1,000,000"),
        ("3 4 1\n1 - - -\n- - - -\n", "input:1: this line says 3 rows, but 2 rows follow"),
        ("2 4 1\n1 - - -\n- - -\n", "input:3: this row has 3 cells, not 4"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(mswp.ParseError, match=message):
        mswp.load(text.encode())


def test_janko_s_form():
    read = mswp.load(b"3 3 3\n3 - -\n- - #\n- - 1\n")
    assert read == Position(PUZZLE.graph, PUZZLE.numbers, 3, clues=PUZZLE.clues)


def test_janko_s_form_gives_the_rows_first():
    assert mswp.load(b"1 2 1\n- 1\n") == Position(mswp.topology("2x1"), {(1, 0): 1}, 1)
