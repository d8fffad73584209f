"""The kinds of game that the networks learn from."""

from dataclasses import dataclass

import networkx as nx


@dataclass(frozen=True)
class Kind:
    """`share` is its part of the games, in hundredths."""

    name: str
    neighbours: list[list[int]]
    mines: int
    opening: bool
    share: int


def lattice(
    width: int, height: int, hexagonal: bool = False, wrap: bool = False
) -> list[list[int]]:
    def around(x: int, y: int) -> list[int]:
        steps = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
        if hexagonal:
            steps = [(dx, dy) for dx, dy in steps if dy == 0 or dx != (-1 if y % 2 else 1)]
        return [
            (y + dy) % height * width + (x + dx) % width
            for dx, dy in steps
            if wrap or (0 <= x + dx < width and 0 <= y + dy < height)
        ]

    return [around(x, y) for y in range(height) for x in range(width)]


def kinds(seed: int) -> list[Kind]:
    def listed(graph: nx.Graph) -> list[list[int]]:
        return [list(graph[cell]) for cell in range(len(graph))]

    expert = lattice(30, 16)
    return [
        Kind("expert", expert, 99, False, 42),
        Kind("expert-opening", expert, 99, True, 42),
        Kind("dense", expert, 120, False, 2),
        Kind("intermediate", lattice(16, 16), 40, False, 3),
        Kind("small", lattice(9, 9), 16, False, 4),
        Kind("torus", lattice(16, 16, wrap=True), 56, False, 2),
        Kind("hex", lattice(16, 16, hexagonal=True), 50, False, 3),
        Kind("geometric", listed(nx.random_geometric_graph(150, 0.13, seed=seed)), 25, False, 1),
        Kind("random", listed(nx.gnm_random_graph(60, 140, seed=seed)), 13, False, 1),
    ]
