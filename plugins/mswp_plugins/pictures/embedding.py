"""Coordinates for the cells of any graph, at least one unit apart and the same on every run."""

import math
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree  # type: ignore[import-untyped, unused-ignore]

Points: TypeAlias = NDArray[np.float64]

# The best method takes cubic time and the next one quadratic, so each has its largest graph.
_STRESS_CELLS = 150
_SPRING_CELLS = 1000
_USUAL_GAP = 1.35
# How many times as wide as its packed discs a picture may be, before it is shrunk.
_WIDEST_GIVEN = 12
_WIDEST_FOUND = 3
_PUSHES = 200
_PUSHED_CELLS = 2_000_000


def force_directed(graph: Any) -> list[list[float]]:
    """Each connected part drawn alone, and the parts packed in rows, largest first."""
    # Sets of integers have one order, whatever PYTHONHASHSEED is.
    indexed = nx.convert_node_labels_to_integers(graph)
    parts = sorted(map(sorted, nx.connected_components(indexed)), key=len, reverse=True)
    drawings = [_connected(indexed, part) for part in parts]
    sizes = [drawing.max(axis=0) + _USUAL_GAP for drawing in drawings]
    row_width = 1.3 * math.sqrt(sum(width * height for width, height in sizes))
    points = np.zeros((len(graph), 2))
    left = top = bottom = 0.0
    for part, drawing, (width, height) in zip(parts, drawings, sizes, strict=True):
        if left and left + width > row_width:
            left, top = 0.0, bottom
        points[part] = drawing + np.array([left, top])
        left, bottom = left + width, max(bottom, top + height)
    return list(points.tolist())


def separated(points: list[tuple[float, float]]) -> list[list[float]]:
    """The points scaled to the size of a cell, and moved only where they would overlap."""
    return list(_spread(np.array(points, dtype=float), _WIDEST_GIVEN).tolist())


def _connected(indexed: Any, part: list[int]) -> Points:
    if len(part) < 3:
        return np.array([(i * _USUAL_GAP, 0.0) for i in range(len(part))])
    graph: Any = nx.empty_graph(part)
    graph.add_edges_from(indexed.edges(part))  # without attributes, of which `weight` would count
    points = _by_distances(graph)
    if len(part) <= _SPRING_CELLS:
        # Springs that start at random end in folds.
        start = points / np.ptp(points) + np.random.default_rng(0).uniform(0, 0.05, points.shape)
        found = nx.spring_layout(graph, pos=dict(zip(part, start, strict=True)), seed=0)
        if len(part) <= _STRESS_CELLS:
            found = nx.kamada_kawai_layout(graph, pos=found)
        points = np.array([found[cell] for cell in part], dtype=float)
    # Turn the longest side to the horizontal.
    return _spread(points @ np.linalg.eigh(np.cov(points.T))[1][:, ::-1], _WIDEST_FOUND)


def _by_distances(graph: Any) -> Points:
    """The two main axes of the distances from a few cells that lie far apart."""
    cells, rows = list(graph), list[list[int]]()
    for _ in range(8):
        pivot = cells[int(np.min(rows, axis=0).argmax()) if rows else 0]
        steps = nx.single_source_shortest_path_length(graph, pivot)
        rows.append([steps[cell] for cell in cells])
    distances = np.array(rows, dtype=float)
    points: Points = distances.T @ np.linalg.eigh(np.cov(distances))[1][:, :-3:-1]
    return points


def _spread(points: Points, widest: float) -> Points:
    distinct = np.unique(points, axis=0)
    if len(distinct) > 1:
        usual = np.median(KDTree(distinct).query(distinct, k=[2])[0])
        # Tight clusters far apart would otherwise make a vast, empty picture.
        sides = np.ptp(points, axis=0)
        least = max(math.sqrt(sides.prod() / len(points)), sides.max() / len(points)) / widest
        points = (points - points.min(axis=0)) * _USUAL_GAP / max(usual, least, 1e-300)
    if len(distinct) < len(points):
        points = points + np.random.default_rng(0).uniform(-0.3, 0.3, points.shape)
    for _ in range(min(_PUSHES, _PUSHED_CELLS // len(points))):
        tree = KDTree(points)
        if tree.count_neighbors(tree, 1.0) > 200 * len(points):
            break
        one, other = tree.query_pairs(1.0, output_type="ndarray").T
        if not len(one):
            return np.asarray(points - points.min(axis=0))
        gaps = points[one] - points[other]
        lengths = np.linalg.norm(gaps, axis=1, keepdims=True).clip(1e-9)
        pushes = gaps / lengths * (1.15 - lengths) / 2
        np.add.at(points, one, pushes)
        np.add.at(points, other, -pushes)
    return _in_rows(points)


def _in_rows(points: Points) -> Points:
    """The points on a square of staggered rows, in about the same order down and across."""
    across = math.ceil(math.sqrt(len(points)))
    downwards, placed = np.argsort(points[:, 1], kind="stable"), np.zeros_like(points)
    for row, first in enumerate(range(0, len(points), across)):
        members = downwards[first : first + across]
        members = members[np.argsort(points[members, 0], kind="stable")]
        placed[members, 0], placed[members, 1] = np.arange(len(members)) + row % 2 / 2, row
    return placed * _USUAL_GAP
