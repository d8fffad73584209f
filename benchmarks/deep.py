"""How much more often `deep` wins expert games than `best`, and what a game costs.

Real games would need hours to show so small a lead. So both are played out from the first click on
the same layouts, which has the same mean and far less noise. It takes 25 minutes of one core.
"""

import argparse
import time

import numpy as np

import mswp
from measuring import report
from mswp import kernel
from mswp.cells import cells_of

SEEDS = {"safe": 2004, "opening": 2005}
MINES = 99
PLAYOUTS = 40_000
GAMES = 10_000


def played_out(strategy: str, start: str, layouts: range) -> np.ndarray:
    """Each layout's chance to win, in points."""
    cells = cells_of(mswp.topology("grid:30x16"))
    first = kernel.first_cell(cells, MINES, strategy, start)
    shown, safety = [-1] * len(cells.nodes), 1 - MINES / len(cells.nodes)
    if start == "opening":
        shown[first], first, safety = 0, cells.neighbours[first][0], 1
    games = kernel.Playouts(cells, shown, MINES, strategy)
    return 100 * np.array(games.play([first], SEEDS[start], layouts)) / safety


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--only", choices=SEEDS)
    options = parser.parse_args()
    for start in [options.only] if options.only else SEEDS:
        layouts = range(round(PLAYOUTS * options.scale))
        lead = played_out("deep", start, layouts) - played_out("best", start, layouts)
        error = 1.96 * lead.std(ddof=1) / len(lead) ** 0.5
        print(f"\n{start}, {len(lead):,} play-outs: deep leads by {lead.mean():.3f} ± {error:.3f}")
        games, began = round(GAMES * options.scale), time.process_time()
        result = mswp.simulate(
            "expert", games=games, start=start, strategy="deep", seed=SEEDS[start], jobs=1
        )
        print(*result.lines(), sep="\n")
        report(
            "a game, in time of one core", 1000 * (time.process_time() - began) / games, "ms", 10
        )


if __name__ == "__main__":
    main()
