"""How fast the kernel gives probabilities, beside ms-toollib on the same positions.

Inputs are prepared first, and each side's call alone is timed. ms-toollib is also told the mines
that are known. It runs in a process of its own, and a call that times out counts as TIMEOUT.
"""

import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

import ms_toollib

import mswp
from measuring import report, stuck_positions
from mswp.cells import cells_of
from mswp.kernel import _native, native_graph
from mswp.position import shown_of

WIDTH, HIDDEN, MARKED = 30, 10, 11
TIMEOUT = 2.0


def webs(seed: int) -> Iterator[mswp.Position]:
    """30×16 with 30% mines, and 20% to 35% of the cells shown at random."""
    rng, graph = Random(seed), mswp.topology("30x16")
    while True:
        mines = set(rng.sample(list(graph), 144))
        safe = [cell for cell in graph if cell not in mines]
        shown = rng.sample(safe, round(rng.uniform(0.2, 0.35) * len(graph)))
        yield mswp.Position(graph, {c: len(mines.intersection(graph[c])) for c in shown}, 144)


def timed(call: Callable[..., object], *arguments: object) -> tuple[float, object]:
    began = time.thread_time()
    answer = call(*arguments)
    return time.thread_time() - began, answer


def rival(rows: list[list[int]], total: int) -> tuple[float, list[float] | None]:
    try:
        taken, (chances, _) = timed(ms_toollib.cal_probability_onboard, rows, total)
    except BaseException:  # a panic in Rust is no Exception
        return 0, None
    return taken, [chance for row in chances for chance in row]


def rival_answers(positions: list[mswp.Position]) -> Iterator[tuple[float, list[float] | None]]:
    """No chances where it failed or timed out."""
    pool = multiprocessing.Pool(1)
    try:
        for position in positions:
            cells = [
                position.numbers.get(cell, MARKED if cell in position.marks else HIDDEN)
                for cell in position.graph
            ]
            rows = [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
            try:
                yield pool.apply_async(rival, (rows, position.total)).get(TIMEOUT)
            except multiprocessing.TimeoutError:
                pool.terminate()
                pool = multiprocessing.Pool(1)
                yield TIMEOUT, None
    finally:
        pool.terminate()


def compare(name: str, positions: list[mswp.Position]) -> None:
    graph = native_graph(cells_of(positions[0].graph))
    inputs = [(graph, shown_of(position), position.total) for position in positions]
    ours = [timed(lambda *a: _native.count(*a).chances, *arguments) for arguments in inputs]
    whole = [timed(lambda p: mswp.analyse(p).probabilities, p)[0] for p in positions]
    theirs = list(rival_answers(positions))

    if not all(chances for _, chances in ours):
        raise SystemExit("a position was too wide for the kernel")
    differing = sum(
        any(abs(a - b) > 1e-6 for a, b, n in zip(own, other, shown, strict=True) if n < 0)
        for (_, own), (_, other), (_, shown, _) in zip(ours, theirs, inputs, strict=True)
        if other
    )
    late = sum(taken == TIMEOUT for taken, _ in theirs)
    failed = sum(chances is None for _, chances in theirs) - late
    print(f"{len(positions)} {name}: ms-toollib timed out on {late}, ", end="")
    print(f"failed on {failed} and differs on {differing}")
    for label, average in (("mean", statistics.mean), ("median", statistics.median)):
        own = 1000 * average(taken for taken, _ in ours)
        other = 1000 * average(taken for taken, _ in theirs if taken)
        report(f"  {label}, ms-toollib", other, "ms")
        report(f"  {label}, kernel ({other / own:.1f} times as fast)", own, "ms", other / 10)
        report(f"  {label}, through mswp.analyse", 1000 * average(whole), "ms")


def main() -> None:
    compare("stuck expert positions", list(islice(stuck_positions(seed=1), 1000)))
    compare("wide webs", list(islice(webs(seed=1), 40)))


if __name__ == "__main__":
    main()
