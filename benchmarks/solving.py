"""How long the command takes to start, and to play expert boards and very large ones."""

import os
import statistics
import subprocess
import sysconfig
import tempfile
import time
from itertools import islice, product
from pathlib import Path
from random import Random

import mswp
from measuring import expert_boards, report, seconds

MSWP = Path(sysconfig.get_path("scripts")) / "mswp"


def run(*arguments: object) -> tuple[float, float, list[bytes]]:
    """The seconds, the peak megabytes and the output of one command."""
    began = time.perf_counter()
    with subprocess.Popen([MSWP, *map(str, arguments)], stdout=subprocess.PIPE) as process:
        assert process.stdout
        lines = process.stdout.readlines()
        usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - began, usage.ru_maxrss / 1024, lines


def large_board(side: int, seed: int) -> str:
    """Rows with 14% mines, and a revealed 3×3 patch every 25 cells."""
    cells = list(product(range(side), repeat=2))
    rows = [["H"] * side for _ in range(side)]
    hidden = [(i, j) for i, j in cells if not (11 <= i % 25 <= 13 and 11 <= j % 25 <= 13)]
    for i, j in set(cells).difference(hidden):
        rows[j][i] = "R"
    for i, j in Random(seed).sample(hidden, round(0.14 * len(cells))):
        rows[j][i] = "M"
    return "".join(" ".join(row) + "\n" for row in rows)


def main() -> None:
    starts = [run("--help")[0] for _ in range(20)]
    report("mswp --help, median of 20", statistics.median(starts), "s", 0.15)

    times = {}
    with tempfile.TemporaryDirectory() as folder:
        for side in (100, 316):
            (file := Path(folder) / "board.txt").write_text(large_board(side, seed=1))
            times[side], megabytes, lines = sorted(
                run("solve", file, "--no-guess") for _ in range(3)
            )[1]
            what = f"{side}×{side}, {len(lines) - 1:,} moves, {lines[-1].decode().strip()}"
            report(what, times[side], "s", 15 if side == 316 else None)
    report("316×316, peak memory", megabytes, "MB", 600)
    report("316×316 against 100×100", times[316] / times[100], "×", 13)

    boards = list(islice(expert_boards(seed=1), 200))
    mswp.solve(boards[0])
    for engine, target in (("cpsat", 100), ("count", None)):
        mean = statistics.mean(seconds(mswp.solve, board, engine=engine) for board in boards)
        report(f"expert game with {engine}, mean of {len(boards)}", 1000 * mean, "ms", target)


if __name__ == "__main__":
    main()
