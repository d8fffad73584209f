"""Files that a release wrote open for ever. Add to `written/`, and never change what is there."""

from pathlib import Path

import networkx as nx
import pytest

import mswp

WRITTEN = Path(__file__).parent / "written"


def values():
    grid, holed, mines = mswp.topology("4x3"), mswp.topology("hex:3x2"), {(3, 0), (1, 2)}
    holed.remove_node((2, 0))
    named = nx.path_graph(["hall", 'the "é" room', 7, "8", (1, "a")])
    named.graph["tile"] = "square"
    for i, own in enumerate(named.nodes.values()):
        own.update(x=i / 2, y=-i)
    return {
        "layout": [mswp.Board(grid, mines)],
        "started": [mswp.Board(grid, mines, {(0, 0)})],
        "position": [mswp.Position(grid, {(2, 0): 1}, 2, {(3, 0)})],
        "hex-position": [mswp.Position(holed, {(0, 0): 1}, 2, {(0, 1)})],
        "unknown": [mswp.Position(mswp.topology("2x1"))],
        "named": [mswp.Board(named, {7}, {"hall"})],
        "deck": [mswp.Board(mswp.topology("2x1"), {(x, 0)}) for x in (0, 1)],
    }


@pytest.mark.parametrize("file", sorted(WRITTEN.iterdir()), ids=lambda file: file.name)
def test_a_written_file_still_opens(file):
    expected = values()[file.stem]
    for found in (list(mswp.load_all(file)), list(mswp.load_all(file.read_bytes()))):
        assert found == expected
        assert list(found[0].graph.nodes(data=True)) == list(expected[0].graph.nodes(data=True))
        assert found[0].graph.graph == expected[0].graph.graph


def test_the_sample_boards_that_say_so_need_no_guess(boards):
    promised = [file for file in boards.iterdir() if b"No guess is needed" in file.read_bytes()]
    assert len(promised) >= 7
    for file in promised:
        assert mswp.solve(mswp.load(file), engine="count", guess=False).outcome == "won", file
