import networkx as nx

import mswp
from mswp.notebook import SvgRepr


def test_boards_and_solutions_can_be_drawn_as_the_svg_output_draws_them(boards):
    board = mswp.load(boards / "small.txt")
    for value in (board, mswp.solve(board)):
        assert SvgRepr._repr_svg_(value) == mswp.render(value, "svg")


def test_a_very_large_one_is_left_to_its_repr():
    board = mswp.Board(nx.empty_graph(10_001))
    assert [SvgRepr._repr_svg_(value) for value in (board, mswp.solve(board))] == [None, None]
