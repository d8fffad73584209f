"""Pencil puzzles: CPU time under the rules of 14 Minesweeper Variants, and on a large board.

Run `python benchmarks/puzzles.py`, perhaps with the name of a part: `variants` or `large`.
"""

import sys
import time
from statistics import median

import networkx as nx

import mswp
from measuring import report
from mswp import kernel

# Rules, a size, and the least CPU seconds that MinesweeperVariants took for such a puzzle.
REQUESTS = [
    ("", "6x6/14", 3.2),
    ("1Q", "6x6/14", 2.9),
    ("1C", "6x6/14", 12.3),
    ("1T", "6x6/14", 2.7),
    ("1O", "6x6/14", 3.5),
    ("1S", "6x6/14", 3.8),
    ("1M", "6x6/14", 2.9),
    ("1L", "6x6/14", 3.3),
    ("1W", "6x6/14", 3.5),
    ("1N", "6x6/14", 3.4),
    ("1X", "6x6/14", 2.8),
    ("1P", "6x6/14", 3.7),
    ("1E", "6x6/14", 3.2),
    ("1T'", "6x6/14", 2.9),
    ("1T'", "7x7/20", 5.0),
    ("1H", "6x6/14", 3.5),
    ("1X'", "6x6/14", 3.2),
    ("1X'", "7x7/20", 4.7),
    ("1K", "6x6/14", 3.1),
    ("1W'", "6x6/14", 3.8),
    ("1W'", "7x7/20", 6.8),
    ("2H", "6x6/14", 2.3),
    ("2C", "6x6/14", 6.5),
    ("2F", "6x6/14", 3.4),
    ("2X", "6x6/14", 3.2),
    ("2D", "6x6/14", 2.8),
    ("2P", "6x6/14", 3.0),
    ("2E", "6x6/14", 4.3),
    ("2M", "6x6/14", 3.5),
    ("2L", "6x6/14", 4.0),
    ("2X'", "6x6/14", 3.6),
    ("2X'", "7x7/20", 4.3),
    ("2I", "6x6/14", 3.1),
    ("2S", "6x6/14", 2.3),
    ("2E'", "6x6/14", 4.1),
    ("2E'", "7x7/20", 4.8),
    ("2L'", "6x6/14", 3.9),
    ("2L'", "7x7/20", 6.9),
    ("1D", "6x6/10", 3.5),
    ("1B", "6x6/12", 3.1),
    ("1D'", "6x6/10", 4.5),
    ("1D'", "7x7/14", 6.9),
    ("1A", "6x6/10", 3.0),
    ("1U", "6x6/10", 3.7),
    ("2G", "6x6/12", 6.4),
    ("2G'", "6x6/12", 3.6),
    ("2G'", "7x7/18", 5.2),
    ("2B", "6x6/12", 3.4),
    ("2T", "6x6/18", 2.8),
    ("2Z", "6x6/14", 2.7),
    ("1Q 1L", "6x6/14", 2.7),
    ("1C 1W", "6x6/14", 7.0),
    ("2G 2A", "6x6/12", 30.4),
    ("2H 2E", "6x6/14", 4.2),
    ("2C 2P", "6x6/14", 7.9),
    ("2B 2M", "6x6/12", 4.3),
    ("2T 2D", "6x6/18", 2.2),
    ("2S 2L", "6x6/14", 3.1),
    ("1L1M", "6x6/14", 3.2),
    ("1M1X", "6x6/14", 2.3),
    ("1M1N", "6x6/14", 2.3),
    ("1N1X", "6x6/14", 3.2),
    ("2E^", "6x6/14", 4.7),
    ("2A", "5x5/10", 20.5),
    ("2A", "5x5/8", 18.5),
]
SEEDS = range(5)


def seconds_for(spec: str, rules: str, seed: int) -> float:
    """One request for one puzzle, on a new graph, so that no rule has been compiled for it."""
    size, mines = spec.split("/")
    graph = nx.Graph(mswp.topology(size))
    began = time.process_time()
    mswp.generate(graph, mines=int(mines), variant=rules or None, puzzle=True, seed=seed)
    return time.process_time() - began


def variants() -> None:
    seconds_for("3x3/2", "quad", 0)  # which imports the generator and the rules
    every = []
    for rules, spec, peer in REQUESTS:
        times = [1000 * seconds_for(spec, rules, seed) for seed in SEEDS]
        what = f"{spec} {rules or 'classic'}: median {median(times):.0f} ms, slowest"
        report(what, max(times), "ms", 100 * peer)
        every += times
    report("the median of all puzzles", median(every), "ms", 30)


def large() -> None:
    times = [seconds_for("32x32/205", "", seed) for seed in SEEDS]
    report(f"32x32/205: slowest {max(times):.1f} s, median", median(times), "s", 10)


if __name__ == "__main__":
    if not kernel.AVAILABLE:
        sys.exit("this benchmark needs the kernel")
    parts = {"variants": variants, "large": large}
    for name in sys.argv[1:] or parts:
        parts[name]()
