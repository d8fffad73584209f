"""Levels of Tametsi."""

from itertools import combinations
from xml.etree.ElementTree import fromstring

import networkx as nx
import pytest

import mswp
from mswp import Clue, Group

LEVEL = """<?xml version="1.0"?>
<PUZZLE><TITLE>Three &amp; one</TITLE><META><AUTHOR>Author</AUTHOR><SCORE>1</SCORE></META><GRAPH>
<NODE><ID>5</ID><EDGES>6</EDGES><POS>0,0</POS><POLY><POINTS>-5,5,0,-5,5,5</POINTS></POLY>
  <REVEALED>True</REVEALED></NODE>
<NODE><ID>6</ID><EDGES>5,7</EDGES><POS>10,0</POS><HAS_MINE>TRUE</HAS_MINE><SECRET>true</SECRET></NODE>
<NODE><ID>7</ID><EDGES>6,</EDGES><POS>20,0</POS><SECRET>true</SECRET></NODE>
<NODE><ID>8</ID><EDGES/><POS>40,0</POS><HAS_MINE>true</HAS_MINE><REVEALED>true</REVEALED></NODE>
</GRAPH>
<HINT_LIST><HINT><IDS>6,8</IDS><COLOR>RED</COLOR><IS_DARK>true</IS_DARK></HINT></HINT_LIST>
<COLUMN_HINT_LIST><COLUMN_HINT><IDS>5,6,7</IDS><TEXT_LOCATION>-10,0</TEXT_LOCATION>
  <TEXT_ROTATION>-90.0</TEXT_ROTATION></COLUMN_HINT></COLUMN_HINT_LIST></PUZZLE>
"""


def test_all_that_a_level_holds():
    board, graph = mswp.load(LEVEL.encode()), nx.path_graph([5, 6, 7])
    graph.add_node(8)
    groups = [Group("dark red", [6, 8], 2), Group("line 1", [5, 6, 7], 1)]
    assert board == mswp.Board(
        graph, [6, 8], [5], clues={7: Clue("none")}, known=[8], groups=groups
    )
    assert board.graph.graph == {"title": "Three & one", "author": "Author"}
    assert board.graph.nodes[5]["polygon"] == ((-0.5, 0.5), (0, -0.5), (0.5, 0.5))
    assert (board.graph.nodes[8]["x"], board.groups[1].at) == (4, (-1, 0, -90))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</PUZZLE>", "", "this is not XML: it ends too soon"),
        ("<ID>8", "<ID>7", "two nodes have the ID 7"),
        ("<ID>8", "<ID>x", "<ID> of <NODE> number 4 must hold 1 whole number"),
        ("5,7<", "5,9<", "holds 9, which is not the ID of a node"),
        ("5,7<", "5<", "the node 7 has an edge to 6, which has none back"),
        ("TRUE", "yes", "must be true or false, not 'yes'"),
        ("40,0", "nan,0", "<POS> of the node 8 must hold 2 numbers"),
        ("-5,5,5<", "-5,5<", "a y for each x"),
        ("RED", "PLAID", "'PLAID': choose from RED"),
        ("<PUZZLE>", '<!DOCTYPE a [<!ENTITY b "c">]><PUZZLE>', "XML entities are not read"),
        pytest.param("<GRAPH>", "<NODE>" * 1_000_001, "the limit is 1,000,000", id="huge"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, message):
    (file := tmp_path / "level.puz").write_text(LEVEL.replace(old, new))
    with pytest.raises(mswp.ParseError, match=message):
        mswp.load(file)


def test_a_crossword_is_told_apart():
    with pytest.raises(mswp.ParseError, match="a crossword"):
        mswp.load(b"\0\0ACROSS&DOWN\0", parser="tametsi")


@pytest.mark.parametrize("graph", [mswp.topology("hex:3x2"), nx.cycle_graph("abcd")])
def test_any_graph_is_written_with_its_cells_numbered(graph):
    first, second, *_ = graph
    back = mswp.load(mswp.render(mswp.Board(graph, [first], [second]), "tametsi").encode())
    assert back == mswp.Board(nx.convert_node_labels_to_integers(graph), [0], [1])


def written(graph):
    return fromstring(mswp.render(mswp.Board(graph, list(graph)[:1]), "tametsi"))


def corners(node):
    x, y = map(float, node.findtext("POS").split(","))
    points = list(map(float, node.findtext("POLY/POINTS").split(",")))
    return [complex(x + dx, y + dy) for dx, dy in zip(points[::2], points[1::2], strict=True)]


def separated(one, other):
    """Whether a side of one convex, clockwise polygon has all of the other outside it."""
    sides = zip(one, [*one[1:], one[0]], strict=True)
    return any(all(((point - a) / (b - a)).imag <= 1e-3 for point in other) for a, b in sides)


@pytest.mark.parametrize(
    "spec", ["4x3", "torus:4x3", "hex:4x3", "triangle:5x3", "cube:2x2x2", "regular:12"]
)
def test_written_tiles_do_not_overlap(spec):
    tiles = map(corners, written(mswp.topology(spec)).iter("NODE"))
    assert all(separated(a, b) or separated(b, a) for a, b in combinations(tiles, 2))


def test_a_grid_is_written_in_rows_with_the_tags_that_the_game_needs():
    level = written(mswp.topology("torus:3x3"))
    places = [node.findtext("POS") for node in level.iter("NODE")]
    assert places == [f"{x},{y}" for y in (0, 40, 80) for x in (0, 40, 80)]
    assert level.findtext("ID").isalnum()
    assert level.findtext("ID") != written(mswp.topology("3x3")).findtext("ID")
    tags = {"TILE_TEXT", "NEXT_PUZZLE_ID", "UNLOCK_AMOUNT", "HIGHLIGHTS", "TEXT_POS", "CORNER_FLAG"}
    assert tags <= {element.tag for element in level.iter()}


@pytest.mark.parametrize("polygon", ["-5,5,0,-5,5,5", ""])
def test_cells_stay_in_place_beside_the_counts_of_their_lines(polygon):
    board = mswp.load(LEVEL.replace("-5,5,0,-5,5,5", polygon).encode())
    back = mswp.load(mswp.render(board, "tametsi").encode())
    assert [x for _, x in back.graph.nodes(data="x")] == [0, 1, 2, 4]
    assert back.groups[1].at == (-1, 0, -90)


def test_the_text_is_kept():
    board = mswp.load(LEVEL.replace("<GRAPH>", "<TEXT>One &lt; two</TEXT><GRAPH>").encode())
    assert mswp.load(mswp.render(board, "tametsi").encode()).graph.graph["text"] == "One < two"


@pytest.mark.parametrize(
    "rules",
    [
        {"variant": "liar"},
        {"variant": "connected"},
        {"groups": [Group("nowhere", [0])]},
        {"groups": [Group("run", [0, 1], one_run=True, colour="red")]},
        {"groups": [Group("a", [0, 1], colour="red"), Group("b", [1, 2], colour="blue")]},
    ],
)
def test_what_the_game_cannot_show_is_refused(rules):
    with pytest.raises(mswp.Error, match="tametsi cannot hold"):
        mswp.render(mswp.Board(nx.path_graph(3), [0], **rules), "tametsi")
