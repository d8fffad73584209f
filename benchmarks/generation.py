"""No-guess boards: CPU time beside ms-toollib's generator, and how far repair skews the mines.

Also boards under variants, boards of a chosen difficulty, and pencil puzzles. Run
`python benchmarks/generation.py`, perhaps with the names of some parts, such as `variants` or
`difficulties`. The part `skew` gives the table in docs/figures.md.
"""

import sys
import time
from collections.abc import Callable, Sequence
from statistics import fmean, median, stdev

import ms_toollib
import networkx as nx

import mswp
from measuring import report
from mswp import kernel

WIDTH, HEIGHT = 30, 16
COLUMN, ROW = FIRST = (15, 8)
GRID = mswp.Board(mswp.topology(f"{WIDTH}x{HEIGHT}")).graph
EDGE = {cell for cell in GRID if GRID.degree[cell] < 8}
NEAR = {cell for cell, steps in nx.shortest_path_length(GRID, FIRST).items() if steps in (2, 3)}

Mines = frozenset[tuple[int, int]]


def ours(total: int, seed: int) -> mswp.Board:
    return mswp.generate(GRID, mines=total, no_guess=True, first=FIRST, seed=seed)[0]


def theirs(maker: Callable[..., tuple[list[list[int]], bool]], total: int) -> list[list[int]]:
    """ms-toollib may give up, and hand over a board that needs a guess. Then it is asked again."""
    while True:
        rows, proved = maker(HEIGHT, WIDTH, total, ROW, COLUMN)
        if proved:
            return rows


def mines_in(rows: list[list[int]]) -> Mines:
    return frozenset((column, row) for column, row in GRID if rows[row][column] == -1)


def timed(runs: int, *makers: Callable[[int], object]) -> list[tuple[float, list]]:
    """Each maker's median CPU milliseconds, and what it made. They take turns."""
    samples: list[tuple[list[float], list]] = [([], []) for _ in makers]
    for seed in range(runs):
        for maker, (times, made) in zip(makers, samples, strict=True):
            began = time.process_time()
            made.append(maker(seed))
            times.append(1000 * (time.process_time() - began))
    return [(median(times), made) for times, made in samples]


def clumping(mines: Mines) -> float:
    """The share of a mine's neighbours that are mines, averaged over the mines."""
    return fmean(len(mines.intersection(GRID[mine])) / GRID.degree[mine] for mine in mines)


def beside_toollib() -> None:
    (time_ours, made), (time_theirs, _) = timed(
        301,
        lambda seed: mswp.generate("expert", no_guess=True, first=FIRST, seed=seed),
        lambda _: theirs(ms_toollib.laymine_solvable, 99),
    )
    report("30x16/99: ms-toollib", time_theirs, "ms")
    report("30x16/99: mswp", time_ours, "ms", time_theirs / 3)
    report("30x16/99: boards that are not uniform", sum(not one.uniform for one in made), "", 0)

    (time_ours, made), (time_theirs, others) = timed(
        301, lambda seed: ours(170, seed), lambda _: theirs(ms_toollib.laymine_solvable_adjust, 170)
    )
    report("30x16/170: ms-toollib", time_theirs, "ms")
    report("30x16/170: mswp", time_ours, "ms", time_theirs / 2)
    report("30x16/170: clumping, ms-toollib", fmean(clumping(mines_in(b)) for b in others), "")
    report("30x16/170: clumping, mswp", fmean(clumping(b.mines) for b in made), "", 0.41)


def other_shapes() -> None:
    for spec in ("hex:30x16/99", "torus:30x16/99"):
        [(took, _)] = timed(101, lambda n, spec=spec: mswp.generate(spec, no_guess=True, seed=n))
        report(spec, took, "ms", 200)
    for degree in (3, 4, 6, 8, 12):
        graphs = [nx.gnm_random_graph(500, 250 * degree, seed) for seed in range(21)]
        [(took, _)] = timed(
            len(graphs), lambda n, of=graphs: mswp.generate(of[n], mines=100, no_guess=True, seed=n)
        )
        report(f"random graph, 500 cells, mean degree {degree}, 100 mines", took, "ms", 200)


def variants() -> None:
    """With the numbers of mines that 14 Minesweeper Variants has. Each call counts afresh."""
    laws = "quad connected triplet outside dual snake balance in-triplet"
    clues = "multiple liar wall negation cross-count partition eyesight"
    for rule in f"{laws} {clues}".split():
        spec = f"8x8/{({'dual': 20, 'balance': 24}).get(rule, 26)}"
        made = median_of(f"no-guess {spec} {rule}", 2, spec, variant=rule, no_guess=True)
        report("  revealed cells", median(len(board.revealed) for board in made), "")


def difficulties() -> None:
    for k in (1, 2, 3, 4):
        median_of(f"expert, difficulty {k}", 1 if k == 3 else None, "expert", difficulty=k)
    for k in (None, 1, 2, 3, 4):
        median_of(
            f"puzzle 10x10/25, difficulty {k or 'any'}", 1, "10x10/25", difficulty=k, puzzle=True
        )


def levels() -> None:
    dealt = mswp.generate("expert", count=9, seed=0)
    for name, terms in (("no guess", {}), ("difficulty 2", {"difficulty": 2})):
        [(took, _)] = timed(
            len(dealt),
            lambda n, terms=terms: mswp.generate(dealt[n], keep_mines=True, seed=n, **terms),
        )
        report(f"expert, mines kept, {name}", took / 1000, "s", 1)


def median_of(what: str, target: float | None, spec: str, **terms: object) -> list:
    [(took, made)] = timed(9, lambda seed: mswp.generate(spec, seed=seed, **terms)[0])
    report(what, took / 1000, "s", target)
    return made


def skew() -> None:
    """At 125 mines both ways of making a board occur, so they can be compared."""
    print(f"{'':<32}{'boards':>6}{'clumping':>16}{'mined on edge':>16}{'mined near start':>18}")
    for total, count in ((125, 600), (170, 300), (240, 100)):
        terms = {"mines": total, "first": FIRST, "start": "opening"}
        plain = mswp.generate(GRID, count=1000, seed=0, **terms)
        skew_row(f"{total}: plain deal", [board.mines for board in plain])
        made = [mswp.generate(GRID, no_guess=True, seed=n, **terms) for n in range(count)]
        skew_row(f"{total}: no-guess, uniform", [one[0].mines for one in made if one.uniform])
        skew_row(f"{total}: no-guess, repaired", [one[0].mines for one in made if one.repaired])
        if total == 170:
            others = (theirs(ms_toollib.laymine_solvable_adjust, total) for _ in range(count))
            skew_row(f"{total}: ms-toollib", list(map(mines_in, others)))


def skew_row(what: str, layouts: Sequence[Mines]) -> None:
    """Means, each with the half-width of its 95% interval."""
    if len(layouts) < 2:
        return
    columns = [
        list(map(clumping, layouts)),
        *([len(mines & part) / len(part) for mines in layouts] for part in (EDGE, NEAR)),
    ]
    means = (f"{fmean(c):.3f} ± {1.96 * stdev(c) / len(c) ** 0.5:.3f}" for c in columns)
    print(f"{what:<32}{len(layouts):>6}", *(f"{mean:>15}" for mean in means), flush=True)


if __name__ == "__main__":
    if not kernel.AVAILABLE:
        sys.exit("this benchmark needs the kernel")
    usual = [beside_toollib, other_shapes, variants, difficulties, levels]
    parts = {part.__name__: part for part in (*usual, skew)}
    for part in [parts[name] for name in sys.argv[1:]] or usual:
        part()
