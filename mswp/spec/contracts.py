"""The rules as icontract contracts on a game. Imported only if MSWP_CONTRACTS is set.

A game refuses an illegal move itself, with `IllegalMove`, so the contracts bind the moves that it
admits. A `ViolationError` therefore always means a fault in the game, and never in its player.
"""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

import icontract

from mswp.cells import Cell
from mswp.moves import Action
from mswp.spec import rules


def enforce(game: type[Any]) -> None:
    """Put the contracts on the constructor and the moves of this class of games."""
    for rule in rules.GRAPH_INVARIANTS + rules.INVARIANTS:
        game.__init__ = icontract.ensure(_at_start(rule), _text(rule), enabled=True)(game.__init__)
    for action in rules.PRECONDITIONS:
        setattr(game, action, _bound(action, getattr(game, action)))


class _Step:
    """A game's state before a move, and after it once the move is made."""

    def __init__(self, game: Any, cell: Cell) -> None:
        self.game = game
        self.old: rules.State = game._state.copy()
        self.i: int = game._cells.index[cell]

    @cached_property
    def opened(self) -> set[int]:
        new: rules.State = self.game._state
        same_size = len(new.numbers) == len(self.old.numbers)
        return set() if same_size else new.numbers.keys() - self.old.numbers.keys()

    @cached_property
    def touched(self) -> set[int]:
        """Where an invariant that held before can be broken now, given the postconditions."""
        new: rules.State = self.game._state
        return self.opened | (new.marks - self.old.marks) | new.exploded


def _bound(action: Action, move: Callable[..., Any]) -> Callable[..., Any]:
    contracts: list[Callable[[Any], Any]] = [
        *(icontract.ensure(_kept(r), _text(r), enabled=True) for r in rules.INVARIANTS),
        *(icontract.ensure(_met(r), _text(r), enabled=True) for r in rules.POSTCONDITIONS[action]),
        icontract.ensure(_returns_what_opened, "A move returns what it opened.", enabled=True),
        icontract.snapshot(lambda self, cell: _Step(self, cell), "step", enabled=True),
        *(
            icontract.require(_given(r), _text(r), enabled=True)
            for r in rules.PRECONDITIONS[action]
        ),
    ]
    checked = move
    for contract in contracts:
        checked = contract(checked)

    @wraps(move)
    def admitted(self: Any, cell: Cell) -> Any:
        self._admit(action, cell)
        return checked(self, cell)

    return admitted


def _text(rule: Callable[..., bool]) -> str:
    return f"{rules.name(rule)}: {rule.__doc__}"


def _at_start(rule: rules.Invariant) -> Callable[..., bool]:
    def invariant(self: Any) -> bool:
        return rule(self._state, range(len(self._cells.nodes)))

    return invariant


def _given(rule: rules.Precondition) -> Callable[..., bool]:
    def precondition(self: Any, cell: Cell) -> bool:
        return rule(self._state, self._cells.index[cell])

    return precondition


def _kept(rule: rules.Invariant) -> Callable[..., bool]:
    def invariant(self: Any, OLD: Any) -> bool:
        return rule(self._state, OLD.step.touched)

    return invariant


def _met(rule: rules.Postcondition) -> Callable[..., bool]:
    def postcondition(self: Any, OLD: Any) -> bool:
        return rule(OLD.step.old, self._state, OLD.step.i)

    return postcondition


def _returns_what_opened(self: Any, result: dict[Cell, int] | None, OLD: Any) -> bool:
    return (result or {}) == {self._cells.nodes[i]: self._state.numbers[i] for i in OLD.step.opened}
