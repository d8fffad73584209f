"""The levels in boards/ need no guess, and survive every format that can hold them."""

import pytest

import mswp

FORMATS = {"honeycomb.hexcells": "hexcells", "mosaic.puz": "tametsi", "variants.14mv": "fourteen"}


@pytest.mark.parametrize("name", FORMATS)
def test_no_guess_is_needed(boards, name):
    assert {mswp.solve(b, guess=False).outcome for b in mswp.load_all(boards / name)} == {"won"}


@pytest.mark.parametrize("name", FORMATS)
def test_a_level_is_written_as_it_was_read(boards, name):
    for board in mswp.load_all(boards / name):
        back = mswp.load(mswp.render(board, FORMATS[name]).encode())
        assert (back, back.graph.graph) == (board, board.graph.graph)


@pytest.mark.parametrize("format", [None, "graph", "json", "graphml", "gml"])
@pytest.mark.parametrize("name", FORMATS)
def test_a_level_draws_the_same_after_our_own_formats(boards, name, format):
    board = list(mswp.load_all(boards / name))[-1]
    for value in board, mswp.Game(board).position:
        back = mswp.load(mswp.render(value, format).encode())
        assert back == value
        assert mswp.render(back, "svg") == mswp.render(value, "svg")
