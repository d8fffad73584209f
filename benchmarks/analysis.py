"""How long a whole analysis takes, its advice included."""

import statistics
from collections.abc import Iterator
from itertools import islice

import mswp
from measuring import expert_boards, report, seconds, stuck_positions


def analysed(position: mswp.Position, *, explain: bool = False, layouts: bool = False) -> object:
    analysis = mswp.analyse(position, explain=explain, layouts=layouts)
    return analysis.best, explain and analysis.reasons


def mid_games(seed: int) -> Iterator[mswp.Position]:
    """Expert games at the moment when half of their safe cells are revealed."""
    for board in expert_boards(seed):
        game, shown = mswp.Game(board), 0
        for move in mswp.solve(board, engine="count", strategy="safest"):
            getattr(game, move.action)(move.cell)
            if (shown := shown + len(move.opened)) >= 190:
                yield game.position
                break


def main() -> None:
    stuck = list(islice(stuck_positions(seed=2), 500))
    analysed(stuck[0])
    times = [1000 * seconds(analysed, position) for position in stuck]
    report("stuck expert position, median of 500", statistics.median(times), "ms", 50)
    report("stuck expert position, slowest", max(times), "ms")

    times = [seconds(analysed, position, explain=True) for position in islice(mid_games(3), 100)]
    report("all reasons in mid-game, median of 100", statistics.median(times), "s", 0.5)
    report("all reasons in mid-game, slowest", max(times), "s", 0.5)

    empty = mswp.Position(mswp.topology("255x255"), total=13_000)
    report("empty 255×255/13000, layouts counted", seconds(analysed, empty, layouts=True), "s", 10)


if __name__ == "__main__":
    main()
