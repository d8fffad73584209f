"""The log of a simulation: a CSV row for each game and strategy."""

import csv
import io
from collections.abc import Sequence
from typing import BinaryIO

from mswp.cells import cell_name, cells_of
from mswp.simulation.batches import NO_CELL, Batch, Results

_OUTCOMES = ("lost", "won", "undecided")


class Log:
    """`seed` is what `mswp solve --seed` needs in order to make the same guesses."""

    def __init__(self, stream: BinaryIO, names: Sequence[str]) -> None:
        self._stream = stream
        self._names = [_inert(name) for name in names]
        stream.write(b"game,strategy,start,outcome,guesses,seed\n")

    def add(self, batch: Batch, played: Sequence[Results]) -> None:
        nodes = cells_of(batch.graph).nodes
        used = {first for games in played for first in games.firsts} - {NO_CELL}
        starts = {first: _inert(cell_name(nodes[first], quoted=True)) for first in used}
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            (game, name, starts.get(firsts[i]), _OUTCOMES[ends[i]], guesses[i], batch.seed + game)
            for i, game in enumerate(batch.games)
            for name, (ends, guesses, firsts) in zip(self._names, played, strict=True)
        )
        self._stream.write(text.getvalue().encode())


def _inert(text: str) -> str:
    """A spreadsheet would run a field that starts like a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text
