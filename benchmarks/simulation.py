"""How fast `simulate` plays expert: with each strategy, on two cores, and from a deck."""

import statistics
import tempfile
from pathlib import Path

import mswp
from measuring import report, seconds

GAMES, DECK, ROUNDS = 40_000, 50_000, 3


def per_game(source: str | Path, games: int, jobs: int, strategy: str = "safest") -> float:
    taken = seconds(mswp.simulate, source, games=games, jobs=jobs, seed=1, strategy=strategy)
    return 1000 * taken / games


def main() -> None:
    per_game("expert", 100, 1)
    rounds = [[per_game("expert", GAMES, jobs) for jobs in (1, 2)] for _ in range(ROUNDS)]
    one, two = map(statistics.median, zip(*rounds, strict=True))
    report("a game with best, one job", per_game("expert", 8000, 1, "best"), "ms", 1)
    report("a game with deep, one job", per_game("expert", 2000, 1, "deep"), "ms", 10)
    report("a game with safest, one job", one, "ms", 0.15)
    report(f"the same, two jobs ({one / two:.2f} times as fast)", two, "ms", one / 1.8)

    dealt = mswp.simulate("expert", games=0, seed=1, strategy="safest")
    with tempfile.TemporaryDirectory() as folder:
        ids = str(mswp.render([dealt.board(game) for game in range(DECK // 10)], "tatham"))
        (deck := Path(folder) / "deck.txt").write_text(ids * 10)
        report(f"a game from a deck of {DECK:,}, one job", per_game(deck, DECK, 1), "ms")
        report(f"a game from a deck of {DECK:,}, two jobs", per_game(deck, DECK, 2), "ms")


if __name__ == "__main__":
    main()
