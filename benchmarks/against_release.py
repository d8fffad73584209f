"""This tree beside another release of mswp, on the same inputs, in one run.

python benchmarks/against_release.py OTHER_PYTHON [--levels FOLDER] [--only WORD]

OTHER_PYTHON is an interpreter that has the other release installed. Each job runs in a fresh
process of each release, uses only the documented interface, and is timed in CPU seconds.
It needs Linux.
"""

import argparse
import json
import logging
import os
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import mswp
from measuring import report, stuck_positions

LAWS = {  # the mines on 7×7 and on 8×8
    **dict.fromkeys(["quad", "connected", "triplet", "outside", "snake"], (20, 26)),
    "in-triplet": (20, 26),
    "dual": (14, 20),
    "balance": (21, 24),
}
PLAYED = ["quad", "connected", "dual"]
SHOWN = (3, 5, 8)  # cells in a position under a law
GAMES = 4
LONGEST = 10  # seconds, after which a case is given up and counts as that long
NOISE = 1.05  # up to this ratio, a job counts as no slower and no larger
BOARDS = Path(__file__).resolve().parent.parent / "boards"

Work = Iterator[Callable[[], object]]


def under_law(law: str, side: int, mines: list[list[int]], shown: list[list[int]]) -> mswp.Board:
    graph = mswp.topology(f"{side}x{side}")
    return mswp.Board(graph, map(tuple, mines), map(tuple, shown), variant=law)


def chances(boards: list[Any]) -> Work:
    def analyse(position: mswp.Position) -> float | None:
        """A checksum of the chances, or None if they are not exact."""
        analysis = mswp.analyse(position)
        if not analysis.exact:
            return None
        return round(sum(chance**2 for chance in analysis.probabilities.values()), 8)

    for board in boards:
        yield partial(analyse, mswp.Game(under_law(*board)).position)


def simulation(law: str) -> Work:
    spec = f"7x7/{LAWS[law][0]}"
    for games in (1, GAMES):
        yield partial(mswp.simulate, spec, variant=law, games=games, jobs=1, seed=1)


def classic_self_play(_: None) -> Work:
    def wins(seed: int) -> int:
        return mswp.simulate("expert", games=500, jobs=1, seed=seed).strategies[0].wins

    return (partial(wins, seed) for seed in range(6))


def arrays(positions: list[list[list[int]]]) -> Work:
    def analyse_all() -> None:
        for rows in positions:
            mswp.analyse(mswp.Position.from_array(rows, total=99)).to_array()

    yield from [analyse_all] * 20


def no_guess(_: None) -> Work:
    for seed in range(10):
        yield lambda seed=seed: len(mswp.generate("expert", no_guess=True, count=50, seed=seed))


def levels(files: list[str]) -> Work:
    yield lambda: mswp.solve(mswp.load(BOARDS / "kaye.txt")).outcome  # loads CP-SAT
    for file in files:
        for level in islice(mswp.load_all(file), 60):
            if isinstance(level, mswp.Board):
                yield lambda level=level: mswp.solve(level, guess=False).outcome


def work_here() -> None:
    """Run the job on standard input. Its first item is not timed, since it loads the libraries."""
    logging.getLogger("mswp").setLevel(logging.ERROR)
    # A CPU timer would make Linux round the CPU clock to its ticks.
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    job, argument = json.load(sys.stdin)
    times, answers = [], []
    for call in globals()[job](argument):
        began = time.process_time()
        signal.alarm(LONGEST)
        try:
            answer = call()
        except KeyboardInterrupt:
            answer = None
        signal.alarm(0)
        times.append(time.process_time() - began)
        answers.append(answer if isinstance(answer, str | int | float) else None)
    # `ru_maxrss` would be at least the peak of the parent process.
    memory = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    json.dump({"times": times[1:], "answers": answers[1:], "memory": memory}, sys.stdout)


def run(python: str, job: Callable[[Any], Work], argument: object) -> dict[str, Any]:
    request = json.dumps([job.__name__, argument])
    output = subprocess.check_output([python, __file__, "--work"], input=request, text=True)
    return json.loads(output)


def compare(
    name: str,
    other: str,
    job: Callable[[Any], Work],
    argument: object,
    target: float,
    average: Callable[[list[float]], float] = statistics.median,
) -> None:
    with ThreadPoolExecutor() as pool:  # at once, so that both meet the same load
        old, new = pool.map(lambda python: run(python, job, argument), (other, sys.executable))
    before, after = average(old["times"]), average(new["times"])
    report(f"{name}: {1000 * before:.1f} to {1000 * after:.1f} ms", after / before, "×", target)
    slowest = 1000 * max(old["times"]), 1000 * max(new["times"])
    print(f"  the slowest case: {slowest[0]:.1f} to {slowest[1]:.1f} ms")
    if target == NOISE:
        report("  peak memory", new["memory"] / old["memory"], "×", NOISE)
    pairs = list(zip(old["answers"], new["answers"], strict=True))
    if job is chances and any(None in pair for pair in pairs):
        print(
            f"  estimated or given up: {old['answers'].count(None)} to {new['answers'].count(None)}"
        )
    if different := sum(a != b for a, b in pairs if None not in (a, b)):
        print(f"  DIFFERENT ANSWERS: {different} of {len(pairs)}")


def cold_start(other: str) -> None:
    # As in an installed package, the modules are compiled. The first round does that.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}

    def seconds(python: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with tempfile.TemporaryDirectory() as folder:
            command = [python, "-m", "mswp", "solve", BOARDS / "expert.txt"]
            subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    rounds = [(seconds(other), seconds(sys.executable)) for _ in range(6)][1:]
    before, after = map(statistics.median, zip(*rounds, strict=True))
    report(f"a cold solve: {1000 * before:.0f} to {1000 * after:.0f} ms", after / before, "×", 0.7)


def positions_under(law: str) -> list[Any]:
    """Lawful boards with a few safe cells shown. An easy one comes first, and is not timed."""
    rng, found = Random(law), []
    for side, total in zip((7, 8), LAWS[law], strict=True):
        boards = mswp.generate(f"{side}x{side}/{total}", variant=law, count=len(SHOWN), seed=1)
        for board, shown in zip(boards, SHOWN, strict=True):
            safe = sorted(set(board.graph) - board.mines)
            if not found:
                found.append([law, side, sorted(board.mines), rng.sample(safe, 12)])
            found.append([law, side, sorted(board.mines), rng.sample(safe, shown)])
    return found


def expert_arrays() -> list[list[list[int]]]:
    return [
        [[position.numbers.get((x, y), -1) for x in range(30)] for y in range(16)]
        for position in islice(stuck_positions(1), 200)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="a Python interpreter that has the other release")
    parser.add_argument("--levels", type=Path, help="a folder with levels of the three games")
    parser.add_argument("--only", default="", help="run only the jobs with this word in their name")
    options = parser.parse_args()

    def job(name: str, work: Callable[[Any], Work], make: Callable[[], object], *rest: Any) -> None:
        if options.only in name:
            compare(name, options.other, work, make(), *rest)

    for law in LAWS:
        job(f"chances, {law}", chances, partial(positions_under, law), 0.1)
    for law in PLAYED:
        job(f"self-play, {law}", simulation, partial(str, law), 0.1)
    if options.only in "a cold solve":
        cold_start(options.other)
    job("classic self-play", classic_self_play, lambda: None, NOISE)
    job("arrays", arrays, expert_arrays, NOISE)
    job("no-guess boards", no_guess, lambda: None, NOISE)
    for game, suffix in [("Hexcells", "hexcells"), ("Tametsi", "puz"), ("14MV", "txt")]:
        files = sorted(map(str, options.levels.rglob(f"*.{suffix}"))) if options.levels else []
        if files:
            some = files[:: 1 + len(files) // 60]
            job(f"levels, {game}", levels, partial(list, some), NOISE, statistics.mean)


if __name__ == "__main__":
    work_here() if sys.argv[1:] == ["--work"] else main()
