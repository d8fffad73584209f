"""Many reviews as a table, and summed up for each size of board."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any, TypeAlias

from mswp.errors import Error, printable
from mswp.explain.text.words import counted
from mswp.play.review_report import Review
from mswp.simulation.table import aligned
from mswp.solver.report import Report

Row: TypeAlias = dict[str, Any]

_LOSSES = {"guess": "a forced guess", "needless": "a needless guess", "blunder": "a blunder"}


class SizeTotals:
    """Running totals for each size of board. They take the same memory for any number of games."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._best: dict[str, float] = {}

    def add(self, row: Row) -> None:
        size = row["size"]
        self._counts[size].update(["games", row["outcome"], row["lost_by"]])
        if row["outcome"] == "won" and row["seconds"] is not None:
            self._best[size] = min(row["seconds"], self._best.get(size, inf))

    def rows(self) -> list[Row]:
        return [
            {
                "size": size,
                "games": counts["games"],
                "wins": counts["won"],
                "best_seconds": self._best.get(size),
                "losses": counts["lost"],
                "forced_guesses": counts["guess"],
                "needless_guesses": counts["needless"],
                "blunders": counts["blunder"],
            }
            for size, counts in sorted(self._counts.items(), key=lambda item: -item[1]["games"])
        ]

    def lines(self) -> Iterator[str]:
        table = [
            {
                "size": row["size"],
                "games": f"{row['games']:,}",
                "wins": f"{row['wins']:,}",
                "best time": "-" if row["best_seconds"] is None else f"{row['best_seconds']:.2f} s",
                "losses": f"{row['losses']:,}",
                "by forced guess": f"{row['forced_guesses']:,}",
                "by needless guess": f"{row['needless_guesses']:,}",
                "by blunder": f"{row['blunders']:,}",
            }
            for row in self.rows()
        ]
        yield from aligned(table, left=["size"]) if table else ["No game was reviewed."]


class ReviewTable(Report):
    """A table with a row for each of the `reviews` that `review_all` yields.

    Attributes:
        errors: The errors among them.
    """

    def __init__(self, reviews: Iterable[Review | Error] = ()) -> None:
        self.errors: list[Error] = []
        self._rows: list[Row] = []
        self._totals = SizeTotals()
        for one in reviews:
            if isinstance(one, Error):
                self.errors.append(one)
            else:
                self.add(*one.rows())

    def add(self, row: Row) -> None:
        """Add one game's `row`, as `Review.rows` returns it."""
        self._rows.append(row)
        self._totals.add(row)

    def rows(self) -> list[Row]:
        """The rows of the CSV table."""
        return list(self._rows)

    def as_dict(self) -> dict[str, Any]:
        return {"games": self.rows(), "sizes": self._totals.rows()}

    def lines(self) -> Iterator[str]:
        yield from map(game_line, self._rows)
        yield ""
        yield from self._totals.lines()


def game_line(row: Row) -> str:
    """One game in a line of text."""
    parts = [f"{row['size']}, {row['outcome']}"]
    if row["lost_by"] in _LOSSES:
        parts[0] += f" by {_LOSSES[row['lost_by']]}"
    if row["seconds"] is not None:
        parts[0] += f" after {row['seconds']:.2f} s"
    if row["bbbv_per_second"] is not None:
        parts.append(f"{row['bbbv_per_second']:.2f} 3BV/s")
    if row["guesses"] is not None:
        parts.append(counted(row["guesses"], "guess", "guesses"))
    if row["needless_guesses"]:
        parts.append(f"{row['needless_guesses']:,} needless")
    return f"{printable(row['file'] or 'game')}: {', '.join(parts)}"
