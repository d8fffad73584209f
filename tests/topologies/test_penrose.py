import cmath
import math
from collections import Counter
from itertools import combinations

import networkx as nx
import pytest

import mswp


def corners(graph, cell):
    own = graph.nodes[cell]
    return [complex(own["x"] + x, own["y"] + y) for x, y in own["polygon"]]


@pytest.mark.parametrize("spec", ["penrose:60", "penrose:60,seed=7"])
def test_tiles_are_neighbours_exactly_if_they_share_a_corner(spec):
    graph = mswp.topology(spec)
    assert (list(graph), nx.is_connected(graph)) == (list(range(60)), True)
    for one, other in combinations(graph, 2):
        gap = min(abs(a - b) for a in corners(graph, one) for b in corners(graph, other))
        assert (gap < 0.01) == graph.has_edge(one, other)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_thick_and_thin_rhombi_fill_the_plane_in_the_golden_ratio(seed):
    graph, around, kinds = mswp.topology(f"penrose:500,seed={seed}"), Counter(), Counter()
    for cell in graph:
        points, angles = corners(graph, cell), []
        for i, point in enumerate(points):
            assert abs(point - points[i - 1]) == pytest.approx(1, abs=1e-3)
            turn = cmath.phase((points[i - 1] - point) / (points[i - 3] - point))
            angles.append(round(abs(math.degrees(turn))))
            if abs(point) < 8.25:
                around[next((z for z in around if abs(z - point) < 0.01), point)] += angles[-1]
        kinds[min(angles)] += 1
    assert set(around.values()) == {360}
    assert kinds.keys() == {36, 72}
    assert kinds[72] / kinds[36] == pytest.approx(1.618, abs=0.1)


def test_a_seed_gives_another_patch_and_must_be_whole():
    assert mswp.topology("penrose:40,seed=1").edges != mswp.topology("penrose:40,seed=2").edges
    with pytest.raises(mswp.Error, match="a whole number"):
        mswp.topology("penrose:40,seed=star")
