"""An example or a counterexample, in a form that the other commands read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mswp.board import Board
from mswp.cells import cell_name
from mswp.plugin.writer import render
from mswp.position import Position
from mswp.solver.report import Report


@dataclass(frozen=True)
class Example(Report):
    """A board or position with the moves that follow, and what they show.

    A state that no game can be in has no `start`, and is put in words in `details`.
    """

    claim: str
    start: Board | Position | None
    moves: tuple[str, ...] = ()
    details: tuple[str, ...] = ()

    def _text(self) -> str | None:
        return None if self.start is None else str(render(self.start))

    def lines(self) -> Iterator[str]:
        yield f"# {self.claim}"
        yield from (self._text() or "").splitlines()
        if self.moves:
            yield f"# Moves: {', '.join(self.moves)}"
        yield from (f"# {line}" for line in self.details)

    def as_dict(self) -> dict[str, Any]:
        return {
            "claim": self.claim,
            "start": self._text(),
            "moves": list(self.moves),
            "details": list(self.details),
        }


def listed(cells: Any) -> str:
    return " ".join(sorted(map(cell_name, cells))) or "none"
