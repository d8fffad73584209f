"""Several runs or players as one table of text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mswp.errors import printable
from mswp.explain.text.words import percent

if TYPE_CHECKING:
    from mswp.simulation.statistics import Score, Simulation


def table(runs: Sequence[Simulation], boards: bool) -> Iterator[str]:
    rows = [
        (_board(run) if boards else {}) | _score(score) for run in runs for score in run.strategies
    ]
    return aligned(rows, left=("board", "player", "kinds"))


def aligned(rows: list[dict[str, str]], left: Sequence[str]) -> Iterator[str]:
    """Rows under their keys, flush right but for the columns in `left`. Empty ones are left out."""
    heads = [head for head in rows[0] if any(row[head] for row in rows)]
    rows = [{head: head for head in heads}, *rows]
    widths = {head: max(len(row[head]) for row in rows) for head in heads}
    for row in rows:
        fields = (f"{row[head]:{'<' if head in left else '>'}{widths[head]}}" for head in heads)
        yield "  ".join(fields).rstrip()


def _board(run: Simulation) -> dict[str, str]:
    density = percent(run.mines / run.cells, 1) if run.cells and run.mines is not None else ""
    mines = "" if run.mines is None else f"{run.mines:,}"
    name, games = printable(run.name), f"{run.games:,}"
    return {"board": name, "mines": mines, "density": density, "games": games}


def _score(score: Score) -> dict[str, str]:
    return {
        "player": printable(score.name),
        "wins": f"{score.wins:,}",
        "rate": "" if score.rate is None else percent(score.rate, 2),
        "95% interval": " to ".join(percent(end, 2) for end in score.interval),
        "undecided": f"{score.undecided:,}" if score.undecided else "",
        "time": "" if score.seconds is None else f"{score.seconds:,.1f} s",
        "faults": "" if score.faults is None else f"{score.faults:,}",
        "kinds": ", ".join(f"{count:,} {kind}" for kind, count in (score.kinds or {}).items()),
    }
