"""How often `best` wins: on expert, and against `safest` on the same boards elsewhere.

The whole run takes over an hour of one core. `--scale 0.01` plays a hundredth of the games.
"""

import argparse
import time

import networkx as nx

import mswp
from measuring import report

# Fixed before any game was played with them. Training deals from seeds above 10**9.
SEEDS = {"safe": 2001, "opening": 2002, "paired": 2003}
EXPERT_GAMES = 2_000_000
TARGETS = {"safe": 0.415, "opening": 0.549}
# Expert: David Hill's Java solver. The others: MineSweeperProb.
PUBLISHED = {
    ("expert", "safe"): "41.13%",
    ("expert", "opening"): "54.3%",
    ("beginner", "safe"): "91.70%",
    ("beginner", "opening"): "97.17%",
    ("intermediate", "safe"): "78.23%",
    ("intermediate", "opening"): "89.08%",
}
RANDOM_GRAPH = "a random graph, 100 cells, 250 edges, 20 mines"
PAIRED = [
    ("beginner", "safe", 500_000),
    ("beginner", "opening", 500_000),
    ("intermediate", "safe", 200_000),
    ("intermediate", "opening", 200_000),
    ("30x16/130", "safe", 50_000),
    ("torus:20x20/80", "safe", 50_000),
    ("hex:20x20/70", "safe", 50_000),
    (RANDOM_GRAPH, "safe", 50_000),
]


def play(board: str, start: str, games: int, seed: int, strategies: list[str], jobs: int | None):
    source, mines = board, None
    if board == RANDOM_GRAPH:
        source, mines = nx.gnm_random_graph(100, 250, seed=seed), 20
    began = time.process_time()  # the kernel plays in threads of this process
    result = mswp.simulate(
        source, mines=mines, games=games, start=start, strategy=strategies, seed=seed, jobs=jobs
    )
    published = PUBLISHED.get((board, start))
    print(f"\n{board}" + (f" (published: {published})" if published else ""))
    print(*result.lines(), sep="\n")
    return result.strategies[-1], 1000 * (time.process_time() - began) / result.games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", choices=SEEDS)
    options = parser.parse_args()
    for start, target in TARGETS.items():
        if options.only in (None, start):
            games = round(EXPERT_GAMES * options.scale)
            best, cost = play("expert", start, games, SEEDS[start], ["best"], options.jobs)
            print(f"{'met' if best.rate >= target else 'MISSED'}: {target:.1%}")
            report("a game, in time of one core", cost, "ms", 1)
    for board, start, games in PAIRED if options.only in (None, "paired") else []:
        games = round(games * options.scale)
        best, _ = play(board, start, games, SEEDS["paired"], ["safest", "best"], options.jobs)
        print(
            f"{'met' if best.difference_interval[0] > 0 else 'MISSED'}: clearly above safest",
            flush=True,
        )


if __name__ == "__main__":
    main()
