"""Moves, and the reasons behind them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, TypeAlias

from mswp.cells import Cell, cell_name
from mswp.clues import Clue

Action: TypeAlias = Literal["reveal", "mark", "unmark"]
Outcome: TypeAlias = Literal["won", "lost", "stuck", "undecided"]


@dataclass(frozen=True)
class Reason:
    """Why a cell is forced: a minimal set of numbered cells, and whether the total is needed.

    `str(reason)` is the argument as a sentence.
    """

    numbers: tuple[Cell, ...]
    total: bool
    sentence: str

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True, slots=True)
class Move:
    """One move. `str(move)` is its line in a transcript.

    `opened` holds the numbers that a reveal showed, and `clues` all else that the move showed.
    """

    action: Action
    cell: Cell
    guess: bool = False
    _: KW_ONLY
    opened: Mapping[Cell, int] = field(default_factory=dict, compare=False, repr=False)
    clues: Mapping[Cell, Clue] = field(default_factory=dict, compare=False, repr=False)
    reason: Reason | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{'guess ' * self.guess}{self.action} {cell_name(self.cell, quoted=True)}"
