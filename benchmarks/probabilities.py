"""How fast mswp gives probabilities, beside ms-toollib on the same positions.

Each side gets nested lists, and is timed until the chances are out. ms-toollib is also told the
mines that are known. With the argument `webs` it uses wide positions, on which a call of ms-toollib
that times out counts as TIMEOUT.
"""

import signal
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import islice
from random import Random

import ms_toollib

import mswp
from measuring import report, stuck_positions
from mswp.cells import cells_of
from mswp.kernel import _native, native_graph
from mswp.position import numbers_by_index

WIDTH, HIDDEN, MARKED = 30, 10, 11
TIMEOUT = 2.0
TURN = 50  # positions: the sides take turns, so that both meet the same load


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


def rival_with_limit(rows: list[list[int]], total: int) -> tuple[float, list[float] | None]:
    """In a process of its own, which ends after TIMEOUT seconds of CPU time."""
    limit = signal.ITIMER_PROF, TIMEOUT
    with ProcessPoolExecutor(1, initializer=signal.setitimer, initargs=limit) as pool:
        try:
            return pool.submit(rival, rows, total).result()
        except BrokenExecutor:
            return TIMEOUT, None


def rival_rows(position: mswp.Position) -> list[list[int]]:
    cells = [
        position.numbers.get(cell, MARKED if cell in position.marks else HIDDEN)
        for cell in position.graph
    ]
    return in_rows(cells)


def in_rows(cells: list[int]) -> list[list[int]]:
    return [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]


def from_lists(rows: list[list[int]], total: int) -> object:
    return mswp.analyse(mswp.Position.from_array(rows, total)).to_array()


def from_new_graph(numbers: dict[tuple[int, int], int], total: int) -> object:
    return mswp.analyse(mswp.Position(mswp.topology("30x16"), numbers, total)).probabilities


def compare(name: str, positions: list[mswp.Position], ask_rival: Callable[..., tuple]) -> None:
    graph = native_graph(cells_of(positions[0].graph))
    inputs = [(graph, numbers_by_index(position), position.total) for position in positions]
    from_lists([[-1] * WIDTH] * 16, 1)  # the first call builds the graph
    ours, calls, plain, theirs = [], [], [], []
    for start in range(0, len(positions), TURN):
        some, given = positions[start : start + TURN], inputs[start : start + TURN]
        lists = [(in_rows(shown), total) for _, shown, total in given]
        ours += [timed(lambda *a: _native.count(*a).chances, *one) for one in given]
        calls += [timed(from_lists, *one) for one in lists]
        theirs += [ask_rival(rival_rows(position), position.total) for position in some]
        plain += [timed(from_new_graph, dict(p.numbers), p.total) for p in some[::5]]

    if not all(chances for _, chances in ours):
        raise SystemExit("a position was too wide for the kernel")
    differing = sum(
        any(abs(a - b) > 1e-6 for a, b, n in zip(own.flat, other, shown, strict=True) if n < 0)
        for (_, own), (_, other), (_, shown, _) in zip(calls, theirs, inputs, strict=True)
        if other
    )
    late = sum(taken == TIMEOUT for taken, _ in theirs)
    failed = sum(chances is None for _, chances in theirs) - late
    print(f"{len(positions)} {name}: ms-toollib timed out on {late}, ", end="")
    print(f"failed on {failed} and differs on {differing}")
    for label, average in (("mean", statistics.mean), ("median", statistics.median)):
        other = 1000 * average(taken for taken, _ in theirs if taken)
        report(f"  {label}, ms-toollib", other, "ms")
        for way, times, target in (
            ("the kernel alone", ours, other / 10),
            ("from_array to to_array", calls, other / 10),
            ("with a new graph each time", plain, None),
        ):
            own = 1000 * average(taken for taken, _ in times)
            report(f"  {label}, {way} ({other / own:.1f} times as fast)", own, "ms", target)


def main() -> None:
    if sys.argv[1:] == ["webs"]:
        compare("wide webs", list(islice(webs(seed=1), 40)), rival_with_limit)
    else:
        compare("stuck expert positions", list(islice(stuck_positions(seed=1), 1000)), rival)


if __name__ == "__main__":
    main()
