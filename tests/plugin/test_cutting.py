"""A position that is cut from a larger board."""

from random import Random

import pytest

import mswp

ROWS = b"H H H\n1 1 H\n"


def part_of(position, left, top, width, height, topology):
    graph = mswp.topology(f"{topology}:{width}x{height}")
    moved = {(x - left, y - top): number for (x, y), number in position.numbers.items()}
    return mswp.Position(graph, {cell: n for cell, n in moved.items() if cell in graph})


@pytest.mark.parametrize("topology", ["grid", "hex", "knight", "triangle"])
def test_a_part_is_analysed_as_if_the_rest_were_hidden(topology):
    board = next(iter(mswp.generate(f"{topology}:9x8/18", seed=1)))
    inside = [(x, y) for x in range(2, 7) for y in range(3) if (x, y) not in board.mines]
    shown = Random(1).sample(inside, 6)
    whole = mswp.Position(board.graph, {c: len(board.mines & set(board.graph[c])) for c in shown})
    part = mswp.cut(part_of(whole, 2, 0, 5, 3, topology), "left, right bottom")
    expected = mswp.analyse(whole).probabilities
    found = mswp.analyse(part).probabilities
    assert found == pytest.approx({(x, y): expected[x + 2, y] for x, y in part.hidden})


def test_only_the_named_sides_open():
    position = mswp.load(ROWS)
    assert mswp.analyse(mswp.cut(position, ["top", "right"])).safe == {(2, 0), (2, 1)}
    assert not mswp.analyse(mswp.cut(position, "left")).safe


def test_cutting_twice_opens_the_corner_too():
    position = mswp.load(ROWS)
    assert mswp.cut(mswp.cut(position, "left"), "top") == mswp.cut(position, "top left")
    assert (-1, -1) in mswp.cut(position, "top left").beyond[0, 0]


@pytest.mark.parametrize(
    "text",
    [
        b"cut: left top\n" + ROWS,
        ROWS + b"Cut = TOP, left # a remark\n",
        b"cut: top\ncut: left\n" + ROWS,
    ],
)
def test_rows_can_say_it(text):
    assert mswp.load(text) == mswp.load(ROWS, cut="left top")


@pytest.mark.parametrize("format", ["rows", "graph", "json", "graphml", "gml"])
def test_our_files_keep_it(format):
    part = mswp.load(ROWS, cut="all")
    assert mswp.load(mswp.render(part, format).encode()) == part


def test_none_makes_a_part_whole():
    part = ROWS + b"cut: left\n"
    assert mswp.load(part, cut="none") == mswp.load(ROWS)
    assert mswp.cut(mswp.load(part), "none") == mswp.load(ROWS)
    assert mswp.load(b"H M\nH H\n", cut="none").total == 1


def test_rows_in_other_symbols_may_need_the_mines_outside():
    part = mswp.load(b"3 1 #\n2 1 #\n", symbols="hidden=#", cut="left")
    assert part.numbers[0, 0] == 3


def test_the_option_reaches_the_answer_and_the_file(run):
    assert run("convert", "-", "--cut", "left", input=ROWS).stdout == "H H H\n1 1 H\ncut: left\n"
    assert run("analyse", "-", input=b"3 H\n").exit_code == 1
    assert run("analyse", "-", "--cut", "all", input=b"3 H\n").exit_code == 0


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (ROWS, {"cut": "lfet"}, "did you mean 'left'"),
        (ROWS, {"cut": "none left"}, "no side is cut"),
        (ROWS, {"cut": True}, "must be text"),
        (ROWS, {"cut": "all", "total": 2}, "cannot have a mine total"),
        (ROWS, {"cut": "left", "topology": "torus"}, "read the part as a grid"),
        (b"H M\nH H\n", {"cut": "all"}, "only a position"),
        (b"a 1: b\nb H: a\n", {"cut": "all"}, "on a graph"),
        (b"cut: north\n" + ROWS, {}, "cut: left top"),
        (b"cutt: left\n" + ROWS, {}, "cut: left top"),
        (b"cut left\n" + ROWS, {}, "cut: left top"),
    ],
)
def test_what_cannot_be_cut_is_refused(text, options, cause):
    with pytest.raises(mswp.Error, match=cause):
        mswp.load(text, **options)
