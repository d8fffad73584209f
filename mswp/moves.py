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
    """Why a cell is forced: a minimal set of cells' clues, groups and laws, and the total or not.

    With the cells that are revealed or known, they suffice on their own. `numbers` holds the cells,
    whatever their kind of clue. `str(reason)` is the argument as a sentence.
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
    """Cells that follow from a few clues, and from the cells that were proved before.

    `clues` are cells, and `groups` and `laws` names. Unless it is the `smallest`, a budget ran out:
    none of its clues can be spared, but another step may need fewer. `secrets` has the value of
    each secret that it proves, and such a step may prove no cell. `str(step)` is its sentence.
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
        """How many clues it takes. A group and the total count as one each, and laws are free."""
        return len(self.clues) + len(self.groups) + self.total

    def proves_only(self, mines: Set[Cell]) -> bool:
        """Whether all that it proves is some of these mines, such as those already flagged."""
        return bool(self.mines) and mines >= {*self.mines} and not (self.safe or self.secrets)

    def __str__(self) -> str:
        return self.sentence


class _Deferring:
    """Room for the function that finds a move's reason, which is none of its fields."""

    __slots__ = ("_find_reason",)


@dataclass(frozen=True, slots=True)
class Move(_Deferring):
    """One move. `str(move)` is its line in a transcript.

    `opened` holds the numbers that a reveal showed, and `clues` all else that the move showed.
    The last of `steps` proves the cell, and any before it prove cells which that one needs.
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
        return f"{'guess ' * self.guess}{self.action} {cell_name(self.cell, quoted=True)}"


def explained(move: Move, steps: tuple[Step, ...], reason: Callable[[], Reason | None]) -> Move:
    """The move with its steps, and with a reason that is found when it is first read."""
    move = Move(move.action, move.cell, opened=move.opened, clues=move.clues, steps=steps)
    object.__setattr__(move, "_find_reason", reason)
    object.__delattr__(move, "reason")
    return move
