"""The model checker and the referee. Pass a number of cells to check more than 5."""

import sys
from itertools import islice

import mswp
from measuring import expert_boards, report, seconds
from mswp.verify.model_check import check


def main(cells: int) -> None:
    results = []
    took = seconds(lambda: results.append(check(cells)))
    print(results[0])
    report(f"model check, {cells} cells", took, "s", 120 if cells == 5 else None)
    games = [
        (board, mswp.solve(board, strategy="safest")) for board in islice(expert_boards(1), 50)
    ]
    took = seconds(lambda: [mswp.replay(board, solution) for board, solution in games])
    report("replay, the mean of 50 expert games", 1000 * took / len(games), "ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
