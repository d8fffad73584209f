import copy
import pickle
from dataclasses import FrozenInstanceError

import networkx as nx
import pytest

import mswp


def test_the_callers_graph_is_neither_changed_nor_shared():
    graph = nx.path_graph(3)
    graph.nodes[0]["state"] = "M"
    board = mswp.Board(graph, {0})
    graph.add_edge(0, 2)
    assert graph.nodes[0] == {"state": "M"}
    assert not board.graph.has_edge(0, 2)
    assert nx.is_frozen(board.graph)


def test_one_way_edges_repeats_and_loops_are_mended_with_a_note(caplog):
    board = mswp.Board(nx.MultiDiGraph([(0, 1), (0, 1), (1, 1), (2, 1)]))
    assert {cell: set(near) for cell, near in board.graph.adjacency()} == {
        0: {1},
        1: {0, 2},
        2: {1},
    }
    assert "undirected" in caplog.text


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_boards_and_positions_are_frozen_values(clone):
    board = mswp.Board(nx.petersen_graph(), {0, 7}, {2})
    for value in (board, mswp.Game(board).position):
        assert clone(value) == value
        assert hash(clone(value)) == hash(value)
        assert mswp.analyse(clone(value)).probabilities == mswp.analyse(value).probabilities
        with pytest.raises(FrozenInstanceError):
            value.graph = None
    assert board != mswp.Board(nx.cycle_graph(10), {0, 7}, {2})


def test_a_layout_packs_into_bits_and_back():
    board = mswp.Board(nx.path_graph(10), {0, 9}, {4})
    assert board.bits == b"\x80\x40"
    assert mswp.Board.from_bits(board.graph, board.bits, {4}) == board


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda g: mswp.Board([(0, 1)]), "expected a networkx graph"),
        (lambda g: mswp.Board(g, {7}), "mines holds 7, which is not a cell"),
        (lambda g: mswp.Board(g, 2), "mines must be a collection of cells"),
        (lambda g: mswp.Board(g, {1}, {1}), "1 is both revealed and a mine"),
        (lambda g: mswp.Board.from_bits(g, b"\x10"), "exactly 3 cells"),
        (lambda g: mswp.Board.from_bits(g, b"\x80", {0}), "0 is both revealed and a mine"),
        (lambda g: mswp.Board(nx.Graph([(1, "1")])), "have the same name"),
        (lambda g: mswp.Position(g, {0: -1}), "whole number from 0 up"),
        (lambda g: mswp.Position(g, {0: 1.5}), "whole number from 0 up"),
        (lambda g: mswp.Position(g, [0]), "numbers must map"),
        (lambda g: mswp.Position(g, {0: 1}, marks={0}), "0 is both revealed and marked"),
        (lambda g: mswp.Position(g, total=-1), "the mine total"),
        (lambda g: mswp.solve(mswp.Position(g)), "whose mines are not known"),
        (lambda g: mswp.Game(mswp.Position(g)), "whose mines are not known"),
        (lambda g: mswp.analyse(g), "expected a Position"),
    ],
)
def test_a_senseless_value_is_refused(make, message):
    with pytest.raises(mswp.Error, match=message):
        make(nx.path_graph(3))


@pytest.mark.parametrize(
    ("cell", "line"),
    [
        ((3, 4), "reveal 3 4"),
        ("great hall", "reveal great hall"),
        ("", 'reveal ""'),
        (" x", 'reveal " x"'),
        ("a#b", 'reveal "a#b"'),
        ('"q"', r'reveal "\"q\""'),
        ("a\nb\x1b", r'reveal "a\nb\u001b"'),
    ],
)
def test_a_name_is_quoted_only_if_it_would_not_read_back(cell, line):
    assert str(mswp.Move("reveal", cell)) == line
