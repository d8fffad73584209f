"""Files that a release wrote open for ever. Add to `written/`, and never change what is there."""

import pickle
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
        "unfinished": [mswp.Board(mswp.topology("3x1"), {(1, 0)}, {(0, 0)})],
        "game": [mswp.Board(grid, mines, {(0, 0)})],
        "position": [mswp.Position(grid, {(2, 0): 1}, 2, {(3, 0)})],
        "hex-position": [mswp.Position(holed, {(0, 0): 1}, 2, {(0, 1)})],
        "unknown": [mswp.Position(mswp.topology("2x1"))],
        "named": [mswp.Board(named, {7}, {"hall"})],
        "deck": [mswp.Board(mswp.topology("2x1"), {(x, 0)}) for x in (0, 1)],
    }


def variants():
    grid, mines = mswp.topology("4x3"), {(1, 0), (2, 0), (1, 2), (2, 1)}
    top = mswp.Group("top row", [(x, 0) for x in range(4)], 2, one_run=True, at=(-1, 0, -90))
    red = mswp.Group("red", [(0, 2), (1, 2)], 1, colour="#e5484d")
    kinds = dict.fromkeys(grid.nodes - mines, "number") | {(0, 1): "wall", (3, 2): None}
    kinds |= {(0, 0): mswp.Clue("liar", 0), (3, 0): mswp.Clue("liar", 3)}
    rules = {"known": [(2, 0)], "groups": [top, red], "variant": "liar number quad"}
    shown = {(0, 0): mswp.Clue("liar", 0), (0, 1): mswp.Clue("wall", "1,1"), (3, 2): None}
    level = nx.path_graph(3)
    level.graph.update(title="Three tiles", author="mswp")
    for i, own in enumerate(level.nodes.values()):
        own.update(x=i, y=0, polygon=((-0.5, 0.5), (0, -0.5), (0.5, 0.5)))
    beyond = {(0, 0): [(-1, 0), (-1, 1)]}
    titled, weighted = mswp.topology("2x1"), nx.path_graph(2)
    titled.graph.update(title="Two cells", text="One line.\nAnother.")
    weighted.edges[0, 1]["weight"] = 3
    weighted.nodes[0].update(label="porch", size=1.5)
    key = {"A": 2, "B": 0, "C": 1, "left out": "west"}
    mixed = dict.fromkeys(grid.nodes - mines, "2I") | {(0, 0): "2E", (3, 2): "modulo(by=2)"}
    ciphered = {"variant": "2E 2I modulo(by=2)", "clues": mixed, "secrets": key}
    signs = {f"negative {x} {y}": int((x, y) == (2, 1)) for x, y in grid}
    letters = {(0, 0): mswp.Clue("2E", "B"), (3, 2): mswp.Clue("1E'", -1)}
    return {
        "secrets": [mswp.Board(grid, mines, [(0, 0)], **ciphered)],
        "negative": [mswp.Board(grid, mines, variant="negative", secrets=signs)],
        "letters": [mswp.Position(grid, total=4, clues=letters, variant="2E 1E' 1T'")],
        "hidden-total": [mswp.Board(titled, {(1, 0)}, total_hidden=True)],
        "attributes": [mswp.Board(weighted, {1})],
        "variant": [mswp.Board(grid, mines, [(0, 0)], clues=kinds, **rules)],
        "variant-position": [mswp.Position(grid, {(3, 1): 2}, 4, [(1, 0)], clues=shown, **rules)],
        "level": [mswp.Board(level, {1}, {0}, clues={2: None})],
        "part": [mswp.Position(grid, {(0, 0): 4}, beyond=beyond, unread=[(3, 2)])],
    }


@pytest.mark.parametrize("file", sorted(WRITTEN.iterdir()), ids=lambda file: file.name)
def test_a_written_file_still_opens(file):
    expected, data = (values() | variants())[file.stem], file.read_bytes()
    pickled = file.suffix == ".pickle"
    for found in [pickle.loads(data)] if pickled else map(list, map(mswp.load_all, (file, data))):
        assert found == expected
        assert list(found[0].graph.nodes(data=True)) == list(expected[0].graph.nodes(data=True))
        assert dict(found[0].graph.edges) == dict(expected[0].graph.edges)
        assert found[0].graph.graph == expected[0].graph.graph
        looks = [[(g.colour, g.at) for g in one[0].groups] for one in (found, expected)]
        assert looks[0] == looks[1]


def test_the_sample_boards_that_say_so_need_no_guess(boards):
    promised = [file for file in boards.iterdir() if b"No guess is needed" in file.read_bytes()]
    assert len(promised) >= 7
    for file in promised:
        assert mswp.solve(mswp.load(file), engine="count", guess=False).outcome == "won", file
