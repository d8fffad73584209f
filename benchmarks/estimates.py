"""Estimated chances against counted ones: do the standard errors tell the truth?

Every component is estimated here, though it could be counted.
Usage: estimates.py [POSITIONS [VARIANTS [SEED]]]
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from random import Random

import networkx as nx
import numpy as np

import mswp
from measuring import report
from mswp import kernel
from mswp.budgets import Budgets
from mswp.cells import cells_of
from mswp.inference import cpsat
from mswp.inference.constraints import ExactCount
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.inference.model import ConstraintModel
from mswp.inference.probabilities import SETTLED, chances
from mswp.inference.problem import Problem, cells_in
from mswp.limits import NEVER
from mswp.position import HIDDEN, numbers_by_index


def strewn(shape: str, density: float, shown: float, rng: Random) -> mswp.Position:
    graph = mswp.topology(shape)
    mines = {cell for cell in graph if rng.random() < density}
    safe = [cell for cell in graph if cell not in mines and rng.random() < shown]
    return mswp.Position(graph, {c: len(mines.intersection(graph[c])) for c in safe}, len(mines))


def lines(side: int, rng: Random) -> mswp.Position:
    """A few numbers, and a count for each row and column, as a cell that touches all of it."""
    graph = nx.Graph(mswp.topology(f"grid:{side}x{side}").edges)
    mines = {cell for cell in graph if rng.random() < 0.3}
    shown = rng.sample([cell for cell in graph if cell not in mines], 3)
    counts = [(f"{'xy'[i]}{cell[i]}", cell) for cell in graph for i in (0, 1)]
    graph.add_edges_from(counts)
    numbers = {c: len(mines.intersection(graph[c])) for c in [*shown, *dict(counts)]}
    return mswp.Position(graph, numbers, len(mines))


KINDS: dict[str, Callable[[Random], mswp.Position]] = {
    "strips": lambda r: strewn(f"grid:{r.randint(16, 24)}x36", r.uniform(0.35, 0.5), 0.5, r),
    "tori": lambda r: strewn("torus:22x22", r.uniform(0.4, 0.5), r.uniform(0.45, 0.6), r),
    "cubes": lambda r: strewn(
        r.choice(["cube:5x5x6", "cube:4x4x14", "cube:6x6x6"]),
        r.uniform(0.15, 0.35),
        r.uniform(0.15, 0.33),
        r,
    ),
    "knights": lambda r: strewn("knight:16x16", r.uniform(0.35, 0.5), r.uniform(0.35, 0.5), r),
    "rows and columns": lambda r: lines(r.randint(8, 10), r),
}
VARIANTS = {  # the side of the board, and its mines
    **dict.fromkeys(["quad", "connected", "outside", "snake", "triplet"], (7, 20)),
    "in-triplet": (6, 14),
    "dual": (8, 20),
    **dict.fromkeys(["liar", "multiple", "partition"], (9, 30)),
}
# A position that can be counted is small, so most are also given what far larger ones get.
WIDTHS = {"the full beam": Budgets().beam_width, "the narrowest beam": 8, "chains alone": 0}


def left_open(position: mswp.Position, density: float) -> tuple[Problem, list[float]] | None:
    """What remains once the forced cells are settled, and every cell's counted chance."""
    cells, shown = cells_of(position.graph), numbers_by_index(position)
    found = kernel.count(cells, shown, position.total, density, NEVER)
    assert found is not None, "this benchmark needs the kernel"
    if found.status != "exact":
        return None
    mines = set(found.mines)
    unknown = {i for i, number in enumerate(shown) if number == HIDDEN} - mines - set(found.safe)
    constraints = tuple(
        ExactCount(inside, number - len(mines.intersection(near)))
        for near, number in zip(cells.neighbours, shown, strict=True)
        if number != HIDDEN and (inside := tuple(sorted(unknown.intersection(near))))
    )
    total = None if position.total is None else position.total - len(mines)
    return Problem(
        constraints, tuple(sorted(unknown - cells_in(constraints))), total
    ), found.chances


def under_variant(name: str, rng: Random) -> tuple[Problem, list[float]] | None:
    """The same for a few clues under a law, or many of another kind."""
    side, total = VARIANTS[name]
    graph = mswp.topology(f"grid:{side}x{side}")
    empty = Deducer(
        ConstraintModel(mswp.Position(graph, {}, total, variant=name)), AUTO, NEVER
    ).problem()
    mines: list[mswp.Cell] = []
    while not mines:  # a few cells are set at random, so that CP-SAT's layouts differ
        pins = tuple(ExactCount((i,), i % 2) for i in rng.sample(range(len(graph)), 8))
        loose = tuple(set(empty.free) - cells_in(pins))
        found = cpsat.layout(Problem(empty.constraints + pins, loose, total), NEVER)
        mines = [cells_of(graph).nodes[i] for i in sorted(found or ())]
    if not empty.constraints:
        mines = rng.sample(list(graph), total)
    shown = rng.randint(1, 5) if empty.constraints else len(graph) // 5
    safe = rng.sample([cell for cell in graph if cell not in mines], shown)
    position = mswp.Game(mswp.Board(graph, mines, safe, variant=name)).position
    known = Deducer(ConstraintModel(position), AUTO, NEVER)
    known.complete()
    problem = known.problem()
    exact = chances(problem, 0.2, NEVER, lambda: cpsat.layout(problem, NEVER) or set())
    return None if exact.errors else (problem, [exact.of.get(i, 0) for i in range(len(graph))])


def compare(
    counted: tuple[Problem, list[float]] | None, density: float, width: int, fewest: int = 50
) -> np.ndarray | None:
    """Each estimate's miss and standard error, and the seconds. None if it cannot be counted."""
    if counted is None:
        return None
    problem, truth = counted
    began = time.process_time()
    with Budgets(count=0, kernel_count=0, beam_width=width).applied():
        found = chances(problem, density, NEVER, lambda: cpsat.layout(problem, NEVER) or set())
    spent = time.process_time() - began
    rows = [(abs(found.of[i] - truth[i]), error, spent) for i, error in found.errors.items()]
    return np.array(rows) if len(rows) >= fewest else None


def summarise(kind: str, results: list[np.ndarray]) -> None:
    misses, errors, _ = np.concatenate(results).T
    print(f"{kind}: {len(results)} positions, {len(misses):,} estimated cells")
    report("  beyond 3 standard errors", 100 * np.mean(misses > 3 * errors), "%", 2)
    report("  the farthest, in standard errors", (misses / errors).max(), "", 6)
    report("  the median standard error", 100 * np.median(errors), "pt")
    report("  the mean miss", 100 * misses.mean(), "pt")
    report("  not settled", 100 * np.mean(errors > SETTLED), "%")
    report("  the median CPU time", np.median([result[0, 2] for result in results]), "s")


def classic(positions: int, seed: int) -> None:
    results = defaultdict(list)
    for attempt in count():
        if (done := len(results["all"])) >= positions:
            break
        kind = list(KINDS)[done % len(KINDS)]
        means = list(WIDTHS)[(0, 1, 0, 1, 0, 1, 2)[done % 7]]
        position, density = KINDS[kind](Random(f"{seed} {attempt}")), 0.2
        if attempt % 3 == 2:
            position = mswp.Position(position.graph, position.numbers)
            density = (0.1, 0.2, 0.4, 0.6)[attempt % 4]
        if (result := compare(left_open(position, density), density, WIDTHS[means])) is not None:
            for group in (kind, means, "all"):
                results[group].append(result)
    for group in filter(results.get, [*KINDS, *WIDTHS, "all"]):
        summarise(group, results[group])


def variants(positions: int, seed: int) -> None:
    results = defaultdict(list)
    for attempt in count():
        if (done := sum(map(len, results.values()))) >= positions:
            break
        name = list(VARIANTS)[done % len(VARIANTS)]
        means = list(WIDTHS)[done // len(VARIANTS) % 2]
        counted = under_variant(name, Random(f"{seed} {attempt}"))
        if (result := compare(counted, 0.2, WIDTHS[means], 20)) is not None:
            results[means].append(result)
    for means, found in results.items():
        summarise(f"variants, {means}", found)


def main(positions: int = 210, of_variants: int = 40, seed: int = 0) -> None:
    classic(positions, seed)
    variants(of_variants, seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
