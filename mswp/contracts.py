"""The rules as icontract contracts on a game. Imported only if MSWP_CONTRACTS is set.

A game refuses an illegal move itself, with `IllegalMove`, so the contracts bind the moves that it
admits. A `ViolationError` therefore always means a fault in the game, and never in its player.
"""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Protocol, TypeAlias

import icontract

from mswp import predicates
from mswp.cells import Cell, CellIndex
from mswp.moves import Action


class GameInternals(Protocol):
    """What the contracts need to see of a game."""

    cells: CellIndex

    @property
    def state(self) -> predicates.State: ...

    @property
    def admit(self) -> Callable[[Action, Cell], int]: ...


Inspect: TypeAlias = Callable[[Any], GameInternals]


def enforce(game: type[Any], inspect: Inspect) -> None:
    """Put the contracts on the constructor and the moves of this class of games."""
    for rule in predicates.GRAPH_INVARIANTS + predicates.INVARIANTS:
        contract = icontract.ensure(_at_start(rule, inspect), _text(rule), enabled=True)
        game.__init__ = contract(game.__init__)
    for action in predicates.PRECONDITIONS:
        setattr(game, action, _bound(action, getattr(game, action), inspect))


class _Step:
    """A game's state before a move, and after it once the move is made."""

    def __init__(self, game: GameInternals, cell: Cell) -> None:
        self.game = game
        self.old = game.state.copy()
        self.i = game.cells.index[cell]

    @cached_property
    def opened(self) -> set[int]:
        new = self.game.state
        same_size = len(new.numbers) == len(self.old.numbers)
        return set() if same_size else new.numbers.keys() - self.old.numbers.keys()

    @cached_property
    def touched(self) -> set[int]:
        """Where an invariant that held before can be broken now, given the postconditions."""
        new = self.game.state
        return self.opened | (new.marks - self.old.marks) | new.exploded


def _bound(action: Action, move: Callable[..., Any], inspect: Inspect) -> Callable[..., Any]:
    contracts: list[Callable[[Any], Any]] = [
        *(icontract.ensure(_kept(r), _text(r), enabled=True) for r in predicates.INVARIANTS),
        *(
            icontract.ensure(_met(r), _text(r), enabled=True)
            for r in predicates.POSTCONDITIONS[action]
        ),
        icontract.ensure(_returns_what_opened, "A move returns what it opened.", enabled=True),
        icontract.snapshot(lambda self, cell: _Step(inspect(self), cell), "step", enabled=True),
        *(
            icontract.require(_given(r, inspect), _text(r), enabled=True)
            for r in predicates.PRECONDITIONS[action]
        ),
    ]
    checked = move
    for contract in contracts:
        checked = contract(checked)

    @wraps(move)
    def admitted(self: Any, cell: Cell) -> Any:
        inspect(self).admit(action, cell)
        return checked(self, cell)

    return admitted


def _text(rule: Callable[..., bool]) -> str:
    return f"{predicates.name(rule)}: {rule.__doc__}"


def _at_start(rule: predicates.Invariant, inspect: Inspect) -> Callable[..., bool]:
    def invariant(self: Any) -> bool:
        game = inspect(self)
        return rule(game.state, range(len(game.cells.nodes)))

    return invariant


def _given(rule: predicates.Precondition, inspect: Inspect) -> Callable[..., bool]:
    def precondition(self: Any, cell: Cell) -> bool:
        game = inspect(self)
        return rule(game.state, game.cells.index[cell])

    return precondition


def _kept(rule: predicates.Invariant) -> Callable[..., bool]:
    def invariant(OLD: Any) -> bool:
        return rule(OLD.step.game.state, OLD.step.touched)

    return invariant


def _met(rule: predicates.Postcondition) -> Callable[..., bool]:
    def postcondition(OLD: Any) -> bool:
        return rule(OLD.step.old, OLD.step.game.state, OLD.step.i)

    return postcondition


def _returns_what_opened(result: dict[Cell, int] | None, OLD: Any) -> bool:
    game = OLD.step.game
    numbered = OLD.step.opened - game.state.opens.keys()
    return (result or {}) == {game.cells.nodes[i]: game.state.numbers[i] for i in numbered}
