"""How long the levels in a folder take to play without a guess, by game.

python benchmarks/levels.py FOLDER
"""

import logging
import statistics
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import mswp
from measuring import report

# For each game: the targets for the median and the slowest level, in ms.
GAMES = {
    ".hexcells": ("Hexcells", 6, 10_000),
    ".puz": ("Tametsi", None, 1500),
    ".txt": ("14 Minesweeper Variants", 20, 3000),
}


def main(folder: Path) -> None:
    logging.getLogger("mswp").setLevel(logging.ERROR)
    mswp.solve(mswp.load(Path(__file__).parent.parent / "boards/kaye.txt"))  # imports CP-SAT
    times, outcomes = defaultdict(list), defaultdict(Counter)
    for file in sorted(file for file in folder.rglob("*") if file.suffix in GAMES):
        try:
            levels = [level for level in mswp.load_all(file) if isinstance(level, mswp.Board)]
        except mswp.Error as error:
            print(f"skipped {error}", file=sys.stderr)
            continue
        for number, level in enumerate(levels, 1):
            began = time.process_time()
            outcomes[file.suffix][mswp.solve(level, guess=False).outcome] += 1
            times[file.suffix].append(
                (1000 * (time.process_time() - began), f"{file.name}:{number}")
            )
    for suffix, found in times.items():
        game, median, slowest = GAMES[suffix]
        print(f"{game}: {', '.join(f'{n} {end}' for end, n in outcomes[suffix].most_common())}")
        report("  median CPU time", statistics.median(ms for ms, _ in found), "ms", median)
        report(f"  slowest, {max(found)[1]:.45}", max(found)[0], "ms", slowest)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
