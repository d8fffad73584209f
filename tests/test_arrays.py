"""Positions and boards as rows of numbers, and the graphs that they share."""

import copy
import pickle

import numpy as np
import pytest

import mswp
from mswp.inference import cpsat

ROWS = [[1, -1, -1], [-1, -7, -1]]


@pytest.mark.parametrize("form", [list, np.array, lambda rows: tuple(map(np.int8, rows))])
def test_rows_give_the_position_that_they_show(form, either):
    expected = mswp.Position(mswp.topology("hex:3x2"), {(0, 0): 1}, 2)
    for again in (lambda p: p, copy.deepcopy, lambda p: pickle.loads(pickle.dumps(p))):
        assert again(mswp.Position.from_array(form(ROWS), 2, "hex")) == expected


def test_chances_come_in_the_same_shape(either):
    chances = mswp.analyse(mswp.Position.from_array(ROWS, 2)).to_array()
    np.testing.assert_allclose(chances, [[np.nan, 1 / 3, 1 / 2], [1 / 3, 1 / 3, 1 / 2]])
    assert np.isnan(mswp.analyse(mswp.Position.from_array(ROWS, 6)).to_array()).all()


def test_a_hole_has_no_chance_and_a_graph_has_no_rows():
    graph = mswp.topology("3x2")
    graph.remove_node((1, 0))
    chances = mswp.analyse(mswp.Position(graph, {(2, 1): 0}, 1)).to_array()
    np.testing.assert_allclose(chances, [[0.5, np.nan, 0], [0.5, 0, np.nan]])
    graph.add_edge((0, 0), (2, 0))
    with pytest.raises(mswp.Error, match="lattice"):
        mswp.Board(graph).to_array()


def test_boards_go_in_and_out_as_masks():
    mines = np.array([[False, False, True], [False, False, False]])
    board = mswp.Board.from_array(mines, [[0, 0, 0], [1, 0, 0]])
    assert board == mswp.Board(mswp.topology("3x2"), [(2, 0)], [(0, 1)])
    assert board.to_array().dtype == bool and (board.to_array() == mines).all()
    for wrong in ([[2, 0, 0], [0, 0, 0]], [[0, 0], [0, 0], [0, 0]]):
        with pytest.raises(mswp.Error, match="revealed"):
            mswp.Board.from_array(mines, wrong)


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [[]],
        [1, 2],
        [[1], [1, 2]],
        [[0.5]],
        ["12"],
        [[None]],
        [[1, True]],
        [[2**40]],
        [[-(2**70)]],
        [[], [1]],
        [[[1]]],
        None,
        [{1: 2}],
    ],
)
def test_other_things_are_refused(rows):
    with pytest.raises(mswp.Error, match="cells must"):
        mswp.Position.from_array(rows)


def test_a_bot_waits_for_no_layout(with_kernel, monkeypatch):
    monkeypatch.delattr(cpsat, "layout")
    analysis = mswp.analyse(mswp.Position.from_array([[1, 1, -1], [-1, -1, -1]], 1))
    assert (analysis.safe, analysis.to_array()[1, 0]) == ({(2, 0), (2, 1)}, 0.5)


def test_built_in_graphs_are_shared_unless_they_were_changed():
    def frozen(change):
        graph = mswp.topology("5x7")
        change(graph)
        return mswp.Position(graph).graph

    shared = mswp.Position.from_array([[-1] * 5] * 7).graph
    for change in (
        lambda graph: graph.remove_edge((0, 0), (1, 1)),
        lambda graph: graph.nodes[0, 0].update(x=np.zeros(2)),
        lambda graph: graph.edges[(0, 0), (1, 1)].update(weight=2),
        lambda graph: graph.graph.update(name="mine"),
    ):
        assert frozen(change) is not shared
        assert frozen(len) is shared
