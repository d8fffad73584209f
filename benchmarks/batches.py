"""Many positions and many recordings in one call: the time on two cores, and the memory.

python benchmarks/batches.py [FOLDER]

The expert games are the folder's recordings named 30x16*, or else saved games that `safest` won.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import mswp
from measuring import expert_boards, report, stuck_positions


def measure(what: str, target: float | None, *arguments: object) -> None:
    command = [sys.executable, "-P", "-m", "mswp", *map(str, arguments), "--jobs", "2"]
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{what} failed")
    report(what, time.perf_counter() - began, "s", target)
    report("  CPU time of all processes", usage.ru_utime + usage.ru_stime, "s")
    report("  memory of the largest process", usage.ru_maxrss / 1024, "MB")


def won_games(folder: Path) -> Iterator[Path]:
    for number, board in enumerate(expert_boards(1)):
        solution = mswp.solve(board, engine="count", strategy="safest")
        if solution.outcome == "won":
            clicks = [mswp.Click(move.action, move.cell) for move in solution]
            mswp.save(mswp.Recording(board, clicks), file := folder / f"{number}.mswp")
            yield file


def main(folder: Path, recordings: Path | None) -> None:
    positions = list(islice(stuck_positions(seed=2), 1000))
    mswp.save(positions, deck := folder / "deck.txt")
    measure("1,000 stuck expert positions in a deck", 5, "analyse", deck, "--format", "json")
    files = [folder / f"{number}.txt" for number in range(len(positions))]
    for position, file in zip(positions, files, strict=True):
        file.write_text(str(mswp.render(position)))
    measure("the same in 1,000 files", 5, "analyse", *files, "--format", "json")

    games = cycle(sorted(recordings.glob("30x16*")) if recordings else islice(won_games(folder), 8))
    for count, target in ((20, None), (200, 30)):
        (copies := folder / f"{count} games").mkdir()
        for number, game in enumerate(islice(games, count)):
            shutil.copy(game, copies / f"{number}{game.suffix}")
        options = "--playouts", 0, "--format", "csv"
        measure(f"{count} expert games", target, "review", copies, *options)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), Path(sys.argv[1]) if sys.argv[1:] else None)
