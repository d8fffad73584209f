"""Random small positions, and the truth about them by listing every layout."""

from fractions import Fraction
from itertools import combinations
from random import Random

import networkx as nx

import mswp


def random_graph(rng, most=11):
    if rng.random() < 0.5:
        shape = rng.choice(["grid", "torus", "hex"])
        width = rng.randint(1, 4)
        return mswp.topology(f"{shape}:{width}x{rng.randint(1, most // width)}")
    return nx.gnp_random_graph(rng.randint(1, most), rng.uniform(0.1, 0.6), rng.randrange(2**32))


def random_board(seed, most=11):
    rng = Random(seed)
    graph = random_graph(rng, most)
    density, shown = rng.uniform(0.1, 0.5), rng.uniform(0.1, 0.6)
    mines = {cell for cell in graph if rng.random() < density}
    return mswp.Board(graph, mines, [c for c in graph if c not in mines and rng.random() < shown])


def random_position(seed, most=12):
    """Some have no total, and some have a number or a total that was tampered with."""
    rng, board = Random(-seed - 1), random_board(seed, most)
    numbers = {
        cell: len(board.mines.intersection(board.graph[cell]))
        for cell in board.graph
        if cell in board.revealed
    }
    total = board.total
    if numbers and rng.random() < 0.25:
        numbers[rng.choice(list(numbers))] = rng.randint(0, 4)
    if rng.random() < 0.15:
        total = rng.randint(0, len(board.graph) + 1)
    marks = [cell for cell in board.graph if cell not in numbers and rng.random() < 0.15]
    return mswp.Position(board.graph, numbers, None if rng.random() < 0.25 else total, marks)


def web(seed, width, height, density=0.3, shown=0.3):
    """Numbers strewn over a grid, which makes one wide frontier. Also gives the mines."""
    rng, graph = Random(seed), mswp.topology(f"grid:{width}x{height}")
    mines = set(rng.sample(list(graph), round(density * len(graph))))
    safe = rng.sample([cell for cell in graph if cell not in mines], round(shown * len(graph)))
    numbers = {cell: len(mines.intersection(graph[cell])) for cell in safe}
    return mswp.Position(graph, numbers, len(mines)), mines


def layouts(position, numbers=None, use_total=True):
    """Every layout that fits the given numbered cells (by default all), and the total."""
    hidden = position.hidden
    wanted = [
        (set(position.graph[cell]), position.numbers[cell])
        for cell in (position.numbers if numbers is None else numbers)
    ]
    sizes = [position.total] if use_total and position.total is not None else range(len(hidden) + 1)
    return [
        set(mines)
        for size in sizes
        for mines in combinations(hidden, size)
        if all(len(near.intersection(mines)) == number for near, number in wanted)
    ]


def forced(position):
    """Each forced cell of a consistent position, and whether it is a mine."""
    fitting = layouts(position)
    values = {cell: {cell in mines for mines in fitting} for cell in position.hidden}
    return {cell: seen.pop() for cell, seen in values.items() if len(seen) == 1}


def chances(position, density=Fraction(1, 5)):
    weights = [(mines, (density / (1 - density)) ** len(mines)) for mines in layouts(position)]
    whole = sum(weight for _, weight in weights)
    return {
        cell: sum(weight for mines, weight in weights if cell in mines) / whole
        for cell in position.hidden
    }
