"""Each shape against its definition, written another way, at every small size."""

import math
from itertools import combinations, product

import pytest

import mswp

SIZES = list(product(range(1, 7), repeat=2))


def images(name, x, y, width, height):
    """Where a cell shows up when copies of the board tile the plane."""
    across = (0,) if name in ("grid", "cross", "knight") else (-1, 0, 1)
    down = (-1, 0, 1) if name in ("torus", "klein") else (0,)
    for i, j in product(across, down):
        flipped = i and name in ("mobius", "klein")
        yield x + i * width, (height - 1 - y if flipped else y) + j * height


def corners(x, y):
    base, tip = (y + 1, y) if (x + y) % 2 == 0 else (y, y + 1)
    return {(x, base), (x + 2, base), (x + 1, tip)}


def touch(name, one, other, width, height):
    if name == "triangle":
        return bool(corners(*one) & corners(*other))
    if name == "hex":
        centres = [(x + y % 2 / 2, y * math.sqrt(3) / 2) for x, y in (one, other)]
        return math.dist(*centres) < 1.01
    squares = {"cross": {1}, "knight": {5}}.get(name, {1, 2})
    x, y = one
    return any(
        (x - u) ** 2 + (y - v) ** 2 in squares for u, v in images(name, *other, width, height)
    )


@pytest.mark.parametrize(
    "name", ["grid", "torus", "cylinder", "mobius", "klein", "cross", "knight", "hex", "triangle"]
)
def test_a_lattice_joins_the_cells_that_touch(name):
    for width, height in SIZES:
        graph = mswp.topology(f"{name}:{width}x{height}")
        assert list(graph) == [(x, y) for y in range(height) for x in range(width)]
        pairs = [pair for pair in combinations(graph, 2) if touch(name, *pair, width, height)]
        assert {*map(frozenset, graph.edges)} == {*map(frozenset, pairs)}, (width, height)
        assert mswp.lattice(graph) == (name, width, height)


@pytest.mark.parametrize("size", list(product((1, 2, 3), repeat=3)))
def test_a_cube_joins_the_cells_that_touch(size):
    graph = mswp.topology("cube:{}x{}x{}".format(*size))
    assert set(graph) == set(product(*map(range, size)))
    pairs = [pair for pair in combinations(graph, 2) if math.dist(*pair) < 2]
    assert {*map(frozenset, graph.edges)} == {*map(frozenset, pairs)}
    assert mswp.lattice(graph) is None


@pytest.mark.parametrize("spec", ["1001x1000", "cube:100x100x100", "triangle:1000x1000"])
def test_too_many_cells_or_edges_are_refused(spec):
    with pytest.raises(mswp.Error, match="the limit is"):
        mswp.topology(spec)


@pytest.mark.parametrize(("cells", "degree"), [(1, 0), (10, 3), (30, 8), (40, 38), (9, 8)])
def test_a_regular_graph_has_its_degree_everywhere(cells, degree):
    graph = mswp.topology(f"regular:{cells},degree={degree}")
    assert list(graph.degree) == [(cell, degree) for cell in range(cells)]


def test_a_regular_graph_follows_its_seed():
    one, same, other = (mswp.topology(f"regular:20,seed={seed}").edges for seed in (1, 1, 2))
    assert one == same != other


@pytest.mark.parametrize("spec", ["regular:8", "regular:9,degree=3", "regular:9,degree=two"])
def test_a_degree_that_no_graph_has_is_refused(spec):
    with pytest.raises(mswp.Error, match="degree"):
        mswp.topology(spec)
