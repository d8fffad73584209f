"""The view at the top of an analysis in words."""

import networkx as nx
import pytest

import mswp


def view(position):
    return mswp.render(mswp.analyse(position), "text").split("\n\nEngine")[0].splitlines()


@pytest.fixture
def columns(monkeypatch):
    """Stand in for a terminal of some width that shows no styles."""
    monkeypatch.setattr("rich.console.Console.is_terminal", True)
    monkeypatch.setattr("rich.console.Console._detect_color_system", lambda self: None)
    monkeypatch.setenv("TERM", "xterm")
    return lambda width: monkeypatch.setenv("COLUMNS", str(width))


@pytest.mark.parametrize(("width", "rulers"), [(132, 1), (100, 1), (80, 2), (50, 3)])
def test_an_expert_board_is_drawn_whole_in_any_usual_terminal(columns, width, rulers):
    columns(width)
    lines = view(mswp.Position(mswp.topology("expert"), {(0, 0): 0}, 99))
    assert max(map(len, lines)) <= width
    assert sum(line.startswith("15 ") for line in lines) == rulers
    assert sum(line.count(" 21") for line in lines if line[:1].isdigit()) == 480 - 4


def test_a_board_far_too_wide_is_a_table(columns):
    columns(80)
    lines = view(mswp.Position(mswp.topology("100x2"), {(0, 0): 0}, 20))
    assert lines[-1].split() == ["196", "cells", "far", "from", "any", "number", "10.2%"]


def test_odd_rows_of_hexagons_are_shifted():
    lines = view(mswp.load(b"topology: hex\nmines: 1\n0 H\nH H"))
    assert lines[1:3] == ["0    .  ok", "1     ok   *"]


def test_a_cube_is_drawn_layer_by_layer():
    lines = view(mswp.Position(mswp.topology("cube:1x1x3"), {(0, 0, 0): 0}, 1))
    rows = [line.split()[-1] for line in lines if line.startswith(("layer", "0"))]
    assert rows == ["0", ".", "1", "ok", "2", "*"]


def test_holes_are_blank_and_flags_stay_in_a_conflict():
    assert view(mswp.load(b"3 F - H"))[1] == "0  [3]   F       ?"


def test_any_other_graph_is_a_table_with_the_safest_first():
    lines = view(mswp.Position(nx.path_graph("abcde"), {"b": 1, "e": 0}, 1))
    assert [line.split() for line in lines[1:]] == [["d", "safe"], ["a", "50.0%"], ["c", "50.0%"]]


def test_a_small_chance_has_no_leading_zero():
    text = mswp.render(mswp.analyse(mswp.Position(mswp.topology("5x5"), total=1)), "text")
    assert " 4%" in text
    assert "04%" not in text
