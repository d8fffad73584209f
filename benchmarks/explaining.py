"""How long steps, hints and ratings take, in CPU time.

Given a file of 14 Minesweeper Variants, it holds `rate` against the difficulties recorded there.
"""

import re
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path

import mswp
from analysis import mid_games
from measuring import expert_boards, report


def cpu(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def explained(board: mswp.Board) -> str | bytes:
    return mswp.render(mswp.solve(board, strategy="safest", explain=True), "moves")


def hinted(position: mswp.Position) -> str | bytes:
    return mswp.render(mswp.analyse(position), "hint")


def whole_games(size: str) -> Iterator[mswp.Board]:
    """Boards on which no guess is needed, so that every game is played to its end."""
    return (mswp.generate(size, no_guess=True, seed=seed)[0] for seed in count())


def agreement(file: str, every: str = "1") -> None:
    """For each rule, how often our difficulty is the game's own plus each difference."""
    lines = [line.split() for line in Path(file).read_text().splitlines() if line.strip()]
    differences = defaultdict[str, Counter[int | None]](Counter)
    for fields, board in islice(zip(lines, mswp.load_all(file), strict=True), 0, None, int(every)):
        if sizes := re.findall(r"(\d+)x", "".join(fields[2:])):
            ours = mswp.rate(board).difficulty
            difference = None if ours is None else ours - max(map(int, sizes))
            differences[" ".join(board.variant) or "classic"][difference] += 1
    for rule, counts in differences.items():
        print(f"{rule:<12}{dict(counts.most_common())}")


def main() -> None:
    explained(next(expert_boards(1)))
    boards = list(islice(whole_games("expert"), 21))
    expert = statistics.median(cpu(explained, board) for board in boards)
    report("whole expert game with steps, median of 21", expert, "s", 0.3)
    large = statistics.median(cpu(explained, b) for b in islice(whole_games("96x50/990"), 5))
    report("ten times the cells, median of 5, against that", large / expert, "×", 13)
    ratings = [1000 * cpu(mswp.rate, board) for board in boards]
    report("rating an expert board, median of 21", statistics.median(ratings), "ms")

    hints = [1000 * cpu(hinted, position) for position in islice(mid_games(3), 50)]
    report("a hint in mid-game, median of 50", statistics.median(hints), "ms", 20)
    report("a hint in mid-game, slowest", max(hints), "ms")


if __name__ == "__main__":
    agreement(*sys.argv[1:]) if sys.argv[1:] else main()
