"""Levels of Hexcells."""

import re

import pytest

import mswp
from mswp import Clue, Group

ROWS = ["\\+|n....", "..X+....", "x...x...", "..On....", "o...o+..", "..x+...."]


def level(rows=ROWS, heading="Title\nAuthor\n\n"):
    rows = [row.ljust(66, ".") for row in [*rows, *[""] * (33 - len(rows))]]
    return "\n".join(["Hexcells level v1", heading, *rows, ""])


def load(text):
    return mswp.load(text.encode())


def test_all_that_a_level_holds():
    board = load(level())
    assert board.mines == {(1, 1), (0, 2), (2, 2), (1, 5)}
    assert (board.revealed, board.known, board.variant) == ({(1, 3)}, {(1, 1)}, ("checked",))
    assert board.clues == {
        (1, 1): Clue("area", 3),
        (1, 3): Clue("runs", "-4-"),
        (0, 4): Clue("none"),
        (1, 5): Clue("area", 3),
    }
    assert set(board.graph[1, 3]) == set(board.graph) - {(1, 3)}
    assert (board.graph.graph["title"], board.graph.graph["author"]) == ("Title", "Author")


def test_a_line_takes_every_cell_that_it_meets():
    across, down = load(level()).groups
    assert down == Group("line 1 0", [(1, 1), (1, 3), (1, 5)], 2, one_run=False)
    assert across == Group("line 0 0", [(1, 1), (2, 2)], 2)
    assert across.at == (0, 0, -60)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "".join(f"    {line}\r\n" for line in text.splitlines()),
        lambda text: f"```\n{text}```\n",
        lambda text: text.replace("\n\n\n", "\n"),
        lambda text: text.replace("." * 40 + "\n", "\n"),
        lambda text: text.replace("." * 40 + "\n", "." * 43 + "\n"),
        lambda text: "\ufeff\n" + text.rstrip(),
        lambda text: "\n".join(text.splitlines()[:11]),
        lambda text: "\n".join(text.replace("\n\n\n", "\n").splitlines()[:9]),
        lambda text: "\n".join(
            " ".join(re.findall("..", line)) if len(line) == 66 else line
            for line in text.splitlines()
        ),
    ],
)
def test_the_ways_in_which_levels_are_passed_on(change):
    assert load(change(level())) == load(level())


def test_rows_are_never_taken_for_a_heading_whose_blank_lines_were_dropped():
    assert load(level(heading="\n\n\n").replace("\n" * 5, "\n")) == load(level())


def test_the_text_is_kept_and_entities_are_decoded():
    board = load(level(heading="3&#39;s\nR&regular\nNo two &amp;lt; 3\n  touch."))
    labels = {"title": "3's", "author": "R&regular", "text": "No two &lt; 3\ntouch."}
    assert labels.items() <= board.graph.graph.items()
    assert load(mswp.render(board, "hexcells")).graph.graph == board.graph.graph


def test_a_head_without_a_sign_shows_its_count():
    assert load(level(["|.", "..", "x."])).groups == (Group("line 0 0", [(0, 2)], 1),)


def test_a_file_may_hold_several():
    other = level(["O+", "..x."])
    assert list(mswp.load_all((level() + "\n" + other).encode())) == [load(level()), load(other)]


def test_cells_of_the_other_parity_are_no_neighbours_but_lie_in_a_line():
    board = load(level(["|+", "x.", "x.", "o+"]))
    assert (list(board.graph.edges), board.groups[0].mines) == ([((0, 1), (0, 3))], 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (level()[:1000], "ends after 15 rows of 33"),
        (level(["o+z+"]), r"input:6:3: 'z\+' is not a pair"),
        (level(["O+??"]), "input:6: this is a game in progress"),
        (level([]), "has no cells"),
        (level().replace("v1", "v2"), "only version 1"),
        (level().replace("On", "Oc"), "input:9: the cell 1 3 says that its mines form one run"),
        (level().replace("|n", "|c"), "'line 1 0' says that its mines are in one run"),
        (level(["o+" * 300]), "over 255 pairs"),
        (level(["o+"] * 300), "over 255 rows"),
    ],
    ids=range(9),
)
def test_a_fault_is_named(text, message):
    with pytest.raises(mswp.ParseError, match=message):
        load(text)


def test_a_board_of_hexagons_is_written_with_its_rows_as_columns():
    board = mswp.Board(mswp.topology("hex:3x2"), [(0, 0)], [(2, 1)])
    back = load(mswp.render(board, "hexcells"))
    spot = {(x, y): (15 + y, 14 + 2 * x + y) for x, y in board.graph}
    assert (back.mines, back.revealed) == ({spot[0, 0]}, {spot[2, 1]})
    assert all(back.graph.has_edge(spot[a], spot[b]) for a, b in board.graph.edges)


@pytest.mark.parametrize(
    ("shape", "rules", "what"),
    [
        ("3x3", {}, "cells that are not hexagons"),
        ("hex:17x2", {}, "more than 16x33"),
        ("hex:3x3", {"variant": "liar"}, "the clue 'liar'"),
        ("hex:3x3", {"variant": "connected"}, "the law 'connected'"),
        ("hex:3x3", {"groups": [Group("two", [(0, 0), (1, 0)])]}, "the group 'two'"),
    ],
)
def test_what_the_game_cannot_show_is_refused(shape, rules, what):
    with pytest.raises(mswp.Error, match=f"hexcells cannot hold {what}"):
        mswp.render(mswp.Board(mswp.topology(shape), [(0, 0)], **rules), "hexcells")
