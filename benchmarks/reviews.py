"""How long `mswp review` takes, as a whole command: on hasty expert games, and on recordings.

python benchmarks/reviews.py [FOLDER]

If the folder has an expected.tsv, with a file and its figures on each line, they are compared.
"""

import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import mswp
from measuring import expert_boards, report

KEYS = ("width", "height", "mines", "won", "3bv", "openings", "islands", "clicks")
HASTE = 0.04  # the share of reveals that are made anywhere, proved or not


def reviewed(file: Path) -> tuple[dict, float]:
    """The review, and the CPU time of all its processes."""
    began = sum(os.times()[2:4])
    command = [sys.executable, "-P", "-m", "mswp", "review", str(file), "--format", "json"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return json.loads(printed), sum(os.times()[2:4]) - began


def hasty_games(folder: Path, count: int) -> Iterator[Path]:
    """Wins with far more guesses than a person survives."""
    for number, board in enumerate(islice(expert_boards(1), count)):
        game, rng, clicks = mswp.Game(board), Random(number), []
        while left := [cell for cell in game.position.hidden if cell not in board.mines]:
            safe = sorted(mswp.analyse(game).safe)
            cell = rng.choice(left if not safe or rng.random() < HASTE else safe)
            game.reveal(cell)
            clicks.append(mswp.Click("reveal", cell))
        mswp.save(mswp.Recording(board, clicks), file := folder / f"{number}.mswp")
        yield file


def summarise(what: str, found: list[tuple[dict, float]]) -> None:
    guesses = [review["guesses"] for review, _ in found]
    print(f"{what}: {len(found)} games, with {min(guesses)} to {max(guesses)} guesses")
    report("  median CPU time", statistics.median(time for _, time in found), "s")
    report("  slowest", max(time for _, time in found), "s", 3)


def compare(table: Path, reviews: dict[str, dict]) -> None:
    rows, wrong = list(csv.DictReader(table.read_text().splitlines(), delimiter="\t")), 0
    for row in rows:
        own = reviews[row["file"]]
        own = own | {"3bv": own["bbbv"], "won": "yes" if own["won"] else "no"}
        if differing := [key for key in KEYS if str(own[key]) != row[key]]:
            wrong += 1
            print(f"  {row['file']} differs in {', '.join(differing)}")
    report(f"files whose figures differ, of {len(rows)}", wrong, "", 0)


def main(folder: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as own:
        summarise("hasty expert wins", [*map(reviewed, hasty_games(Path(own), 5))])
    if folder:
        found = {file.name: reviewed(file) for file in sorted(folder.glob("*.[arem][vm][fv]"))}
        experts = [one for one in found.values() if one[0]["mines"] == 99]
        summarise("recorded expert games", experts or [*found.values()])
        if (table := folder / "expected.tsv").exists():
            compare(table, {name: review for name, (review, _) in found.items()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
