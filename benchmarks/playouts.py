"""How long five candidates of a stuck expert position take to reach ± 1 point, on one core.

None drops out. It is CPU time, with the analysis and the advice that names the candidates.
"""

import statistics
import time
from itertools import islice

import mswp
from measuring import report, stuck_positions
from mswp.limits import NEVER
from mswp.solver.strategies.playouts import race

POSITIONS = 41
STRIDE = 7  # the guesses of one game are much alike


def sharpen(position: mswp.Position) -> tuple[float, int]:
    """The seconds, and the play-outs of each candidate."""
    began = time.process_time()
    advice = mswp.analyse(position).best
    for wins in race(position, [], 10**6, NEVER, keep=[advice.cell, *advice.runners_up], jobs=1):
        if max(win.error for win in wins.values()) <= 0.01:
            break
    return time.process_time() - began, wins[advice.cell].playouts


def main() -> None:
    positions = islice(stuck_positions(seed=1), 0, POSITIONS * STRIDE, STRIDE)
    seconds, playouts = zip(*map(sharpen, positions), strict=True)
    played = [taken for taken, n in zip(seconds, playouts, strict=True) if n]
    print(f"{POSITIONS} positions, of which {POSITIONS - len(played)} were searched out")
    report("median", statistics.median(seconds), "s", 2)
    report("median of those that were played out", statistics.median(played), "s")
    report(
        "their median play-outs of each candidate", statistics.median(filter(None, playouts)), ""
    )
    report("slowest", max(seconds), "s")


if __name__ == "__main__":
    main()
