"""The view that every picture paints, and what rules and levels declare for it."""

import json
import re

import networkx as nx
import pytest

import mswp
from mswp.play.session import GameSession
from mswp.terminal.cell_styles import Appearance

GRID = mswp.topology("3x3")
FORMATS = ["svg", "dot", "text", "html"]


def around(graph, cell):
    """The mines around the cell."""
    return mswp.Sum(graph[cell])


def anything(graph):
    """Any layout will do."""
    return []


def clue(name="root", **keywords):
    return mswp.Rule(name, around, **keywords)


def law(name, shading):
    return mswp.Rule(name, anything, is_law=True, shading=shading)


def left(graph, cell):
    return cell[0] == 0


def top(graph, cell):
    return cell[1] == 0


def showing(rule, value=2):
    return mswp.Position(GRID, clues={(1, 1): mswp.Clue(rule, value)}, variant=[rule])


def shaded(position):
    view = mswp.view(position)
    return {cell for cell in position.graph if view.cell(cell).shading}


def test_a_clue_or_a_law_declares_the_shading():
    column = {(0, 0), (0, 1), (0, 2)}
    assert shaded(showing(clue(shading=left))) == column
    assert shaded(mswp.Position(GRID, variant=[law("stripe", left)])) == column


def test_the_weights_of_a_sum_shade_nothing():
    rule = mswp.Rule("heavy", lambda graph, cell: mswp.Sum({c: 1 + c[0] % 2 for c in graph[cell]}))
    assert shaded(showing(rule)) == set()


def test_rules_that_colour_different_squares_are_told_apart():
    position = mswp.Position(GRID, total=1, variant=[law("a", left), law("b", top)])
    view = mswp.view(position)
    names = [view.shadings.get(view.cell(c).shading) for c in [(0, 1), (1, 0), (0, 0), (1, 1)]]
    assert names == ["coloured for a", "coloured for b", "coloured for a and b", None]
    fills = re.findall(
        r'</title><use href="#mswp-square" fill="(#\w+)"', mswp.render(position, "svg")
    )
    assert len({fills[i] for i in (0, 1, 3, 4)}) == 4


@pytest.mark.parametrize("format", FORMATS)
def test_every_output_shows_the_displayed_value_the_shading_and_the_description(format):
    rule = clue(shading=left, display=lambda n: f"{n}√2")
    text = mswp.render(mswp.analyse(showing(rule)), format)
    assert "2√2" in text
    assert "coloured" in text
    assert "root: The mines around the cell." in text


def test_a_table_lists_the_coloured_cells():
    position = mswp.Position(nx.path_graph(3), variant=[law("ends", lambda graph, c: c != 1)])
    assert "coloured square: (0) (2)" in mswp.render(mswp.analyse(position), "text")


def test_the_terminal_game_shows_the_displayed_value_and_the_shading():
    rule = clue(shading=left, display=lambda n: f"{n}√2")
    board = mswp.Board(GRID, [(0, 0), (2, 2)], [(1, 1)], variant=[rule])
    appearance = Appearance(GameSession(board), cursor=(0, 1))
    assert appearance.sign((1, 1))[0] == "2√2"
    underlined = {cell for cell in GRID if appearance.draw(cell, 4, 0, picked=True)[1].underline}
    assert underlined == {(0, 0), (0, 1), (0, 2)}


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        (
            {"display": lambda n: n},
            "the clue 'root': it displays 2 as 2, which is not a line of text",
        ),
        ({"display": lambda n: 1 / 0}, "the clue 'root' failed at .*: ZeroDivisionError"),
        ({"shading": lambda graph, cell: 1 / 0}, "the clue 'root' failed at .*: ZeroDivisionError"),
    ],
)
def test_a_mistake_in_a_declaration_names_the_rule(keywords, message):
    with pytest.raises(mswp.Error, match=message):
        mswp.render(showing(clue(**keywords)), "svg")


def test_long_values_fit_their_cells(visit):
    values = ["2√2", "1,1,1,1", "12√13+4√5", "WWWWWWWWWW", "地雷地雷", "100%", "x" * 90, "1 22 333"]
    rule, graph = clue(display=values.__getitem__), mswp.topology("8x1")
    clues = {(i, 0): mswp.Clue(rule, i) for i in range(len(values))}
    page = visit(mswp.analyse(mswp.Position(graph, clues=clues, variant=[rule])))
    boxes = page.eval_on_selector_all(".cells > g", "cells => cells.map(c => c.getBBox().width)")
    assert boxes == pytest.approx([30] * len(values), abs=0.01)


def test_letters_stay_short_where_names_start_alike():
    names = "liar", "mini", "multiple", "modulo-three", "modulo-four"
    view = mswp.view(mswp.Position(GRID, variant=[clue(name) for name in names]))
    letters = [re.search(r"\((\w+)\)", line)[1] for line in view.descriptions]
    assert letters == ["L", "Mi", "M3", "M4", "Mu"]


@pytest.mark.parametrize("format", ["svg", "dot", "html", "sheet"])
def test_a_levels_text_is_shown_with_its_title_and_stays_text(format):
    graph = mswp.topology("2x1")
    graph.graph.update(title="Lesson", text='Look left.\n<i>&"\x1b')
    position = mswp.Position(graph, {(0, 0): 1})
    text = mswp.render(mswp.analyse(position) if format == "html" else position, format)
    assert text.index("Lesson") < text.index("Look left.")
    assert "\x1b" not in text
    assert ('<i>&amp;\\"' if format == "dot" else "&lt;i&gt;&amp;&#34;") in text


def test_a_walkthrough_ends_in_the_solutions_position(boards):
    solution = mswp.solve(mswp.load(boards / "kaye.txt"))
    walkthrough, end = mswp.walkthrough(solution), mswp.view(solution)
    cells = {cell: walkthrough.view.cell(cell) for cell in solution.start.graph}
    for frame in walkthrough.frames:
        cells |= frame.changes
    assert [frame.line for frame in walkthrough.frames[1:]] == [*map(str, solution.moves)]
    assert all(shown == end.cell(cell) or shown.state == "safe" for cell, shown in cells.items())


def test_json_has_the_same_keys_under_any_rules_and_names_the_engine():
    def keys(data):
        return [[*data], [*data["steps"][0]], [*next(iter(data["reasons"].values()))]]

    classic, grouped = (
        mswp.analyse(mswp.Position(GRID, **known), explain=True, engine="count")
        for known in ({"numbers": {(0, 0): 0}}, {"groups": [mswp.Group("a", [(0, 0)], 0)]})
    )
    one, other = (json.loads(mswp.render(analysis, "json")) for analysis in (classic, grouped))
    assert keys(one) == keys(other)
    assert (one["engine"], one["conflict_laws"], one["steps"][0]["groups"]) == ("count", [], [])
    assert "Engine: count" in mswp.render(classic, "text").splitlines()
    solved = json.loads(mswp.render(mswp.solve(mswp.load(b"R H M")), "json"))
    assert (solved["engine"], solved["moves"][0]["steps"]) == ("cpsat", [])


@pytest.mark.parametrize("function", [mswp.view, mswp.walkthrough, mswp.page_asset])
def test_a_wrong_argument_is_an_error(function):
    with pytest.raises(mswp.Error, match="server"):
        function("../server.py")
