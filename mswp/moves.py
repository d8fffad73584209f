"""Moves, and the reasons behind them."""

from collections.abc import Callable, Mapping, Set
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from mswp.cells import Cell, cell_name
from mswp.clues import Clue
from mswp.forms import Value

Action: TypeAlias = Literal["reveal", "mark", "unmark"]
Outcome: TypeAlias = Literal["won", "lost", "stuck", "undecided"]


@dataclass(frozen=True)
class Reason:
    """A minimal set of clues that proves one cell, or a conflict, without any earlier step.

    Attributes:
        numbers: The cells whose clues it uses, of any kind.
        total: Whether it uses the mine total.
        sentence: The argument in words, which `str` also gives.
        groups: The names of the groups that it uses.
        laws: The names of the laws that it uses.
    """

    numbers: tuple[Cell, ...]
    total: bool
    sentence: str
    groups: tuple[str, ...] = ()
    laws: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True)
class Step:
    """A deduction from a few clues and from the cells that were proved before it.

    Attributes:
        safe: The cells that it proves safe.
        mines: The cells that it proves to be mines.
        clues: The cells whose clues it uses.
        total: Whether it uses the mine total.
        pattern: The name of a well-known pattern, such as `"1-2-1"`, or None.
        sentence: The argument in words, which `str` also gives.
        groups: The names of the groups that it uses.
        laws: The names of the laws that it uses.
        smallest: False if a budget ran out, so that a smaller step may exist.
        secrets: The value of each secret that it proves. Such a step may prove no cell.
    """

    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    clues: tuple[Cell, ...]
    total: bool
    pattern: str | None
    sentence: str
    groups: tuple[str, ...] = ()
    laws: tuple[str, ...] = ()
    smallest: bool = True
    secrets: Mapping[str, Value] = field(default_factory=dict, hash=False)
    notes: tuple[str, ...] = ()
    """What its rules say. The sentence ends with these, in brackets."""

    @property
    def size(self) -> int:
        """The number of clues. Each group and the total count as one, and laws do not count."""
        return len(self.clues) + len(self.groups) + self.total

    def proves_only(self, mines: Set[Cell]) -> bool:
        """Return whether it proves nothing but cells in `mines`, such as the flagged ones."""
        return bool(self.mines) and mines >= {*self.mines} and not (self.safe or self.secrets)

    def __str__(self) -> str:
        return self.sentence


class _Deferring:
    """Room for the function that finds a move's reason, which is none of its fields."""

    __slots__ = ("_find_reason",)


@dataclass(frozen=True, slots=True)
class Move(_Deferring):
    """One move. `str(move)` is its line in a transcript.

    Attributes:
        action: `"reveal"`, `"mark"` or `"unmark"`.
        cell: The cell that was played.
        guess: Whether the move was a guess.
        opened: The ordinary numbers that appeared, by cell.
        clues: Any other clues that appeared, by cell.
        reason: In an explained solution, the clues that prove the move on their own.
        steps: In an explained solution, the steps that lead to the move. The last one proves it.
    """

    action: Action
    cell: Cell
    guess: bool = False
    _: KW_ONLY
    opened: Mapping[Cell, int] = field(default_factory=dict, compare=False, repr=False)
    clues: Mapping[Cell, Clue] = field(default_factory=dict, compare=False, repr=False)
    reason: Reason | None = field(default=None, compare=False, repr=False)
    steps: tuple[Step, ...] = field(default=(), compare=False, repr=False)

    if not TYPE_CHECKING:  # a type checker would accept any misspelt name

        def __getattr__(self, name: str) -> Reason | None:
            if name != "reason":
                raise AttributeError(f"'Move' object has no attribute {name!r}")
            object.__setattr__(self, name, self._find_reason())
            return self.reason

    def __str__(self) -> str:
        line = f"{self.action} {cell_name(self.cell, quoted=True)}"
        return f"guess {line}" if self.guess else line


def explained(move: Move, steps: tuple[Step, ...], reason: Callable[[], Reason | None]) -> Move:
    """The move with its steps, and with a reason that is found when it is first read."""
    move = Move(move.action, move.cell, opened=move.opened, clues=move.clues, steps=steps)
    object.__setattr__(move, "_find_reason", reason)
    object.__delattr__(move, "reason")
    return move
