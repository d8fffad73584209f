"""Every state that a board's game can reach, and every move in each."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from mswp import predicates
from mswp.board import Board
from mswp.errors import IllegalMove
from mswp.game import Game, Inspector, bare_game
from mswp.moves import Action
from mswp.predicates import State
from mswp.verify.small_boards import NAMES, starts

Key: TypeAlias = tuple[frozenset[tuple[int, int]], frozenset[int], frozenset[int]]
Needed: TypeAlias = tuple[predicates.Precondition, ...]
Finding: TypeAlias = tuple[int, str] | None


class Reached(NamedTuple):
    """A state, and a shortest way to it."""

    start: Board
    moves: tuple[str, ...]
    state: State


class Violation(NamedTuple):
    """`rank` puts a broken invariant before a broken postcondition, which says less."""

    rank: int
    claim: str
    start: Board
    moves: tuple[str, ...]


def checked_game(without: predicates.Precondition | None = None) -> type[Game]:
    """The game less one precondition, and without contracts: the checker makes the same checks."""
    return bare_game(_preconditions(without))


def _preconditions(without: predicates.Precondition | None) -> dict[Action, Needed]:
    return {
        action: tuple(rule for rule in needed if rule is not without)
        for action, needed in predicates.PRECONDITIONS.items()
    }


class Explorer:
    """Searches one board breadth first. It goes no further from a state that shows a fault."""

    def __init__(self, board: Board, without: predicates.Precondition | None = None) -> None:
        self.faults: list[Violation] = []
        self.tried = 0
        self._board = board
        self._class = checked_game(without)
        self._game = self._class(board)
        self._cells = range(len(board.graph))
        self._moves = [
            (action, i, getattr(self._game, action), needed)
            for action, needed in _preconditions(without).items()
            for i in self._cells
        ]
        self._seen: set[Key] = set()

    def __iter__(self) -> Iterator[Reached]:
        for start in starts(self._board):
            state = Inspector(self._class(start)).state
            if fault := self._bad_start(start, state):
                self.faults.append(Violation(*fault, start, ()))
            elif self._is_new(state):
                queue = [Reached(start, (), state)]
                for here in queue:
                    yield here
                    queue += self._onward(here)

    def _is_new(self, state: State) -> bool:
        before = len(self._seen)
        self._seen.add((frozenset(state.numbers.items()), frozenset(state.marks), state.exploded))
        return len(self._seen) > before

    def _onward(self, here: Reached) -> Iterator[Reached]:
        old, game = here.state, Inspector(self._game)
        new = game.state = old.copy()
        self.tried += len(self._moves)
        fault: Finding
        for action, i, move, needed in self._moves:
            unmet = _unmet(needed, old, i)
            try:
                result = move(NAMES[i])
            except IllegalMove:
                if unmet and new == old:
                    continue
                fault = 2, "A refusal changes the game." if unmet else "A legal move is refused."
            except Exception as error:
                fault = 2, f"The game raises {error!r}."
            else:
                fault = self._bad_move(action, i, old, new, result)
                if unmet and not fault:
                    fault = 2, f"A move is let through against {predicates.name(unmet)}."
            moves = (*here.moves, f"{action} {NAMES[i]}")
            if fault:
                self.faults.append(Violation(*fault, here.start, moves))
            elif self._is_new(new):
                yield Reached(here.start, moves, new)
            new = game.state = old.copy()

    def _bad_start(self, start: Board, state: State) -> Finding:
        for rule in predicates.GRAPH_INVARIANTS + predicates.INVARIANTS:
            if not rule(state, self._cells):
                return 0, broken(rule)
        blank = State(state.neighbours, frozenset(map(NAMES.index, map(str, start.mines))))
        opened = predicates.opening(blank, map(NAMES.index, map(str, start.revealed)))
        if state != State(blank.neighbours, blank.mines, state.numbers):
            return 2, "The game starts with marks, or with other mines than its board."
        if state.numbers.keys() != opened:
            return 2, "The game starts with other cells open than its board reveals."
        return None

    def _bad_move(self, action: Action, i: int, old: State, new: State, result: object) -> Finding:
        for invariant in predicates.INVARIANTS:
            if not invariant(new, self._cells):
                return 0, broken(invariant)
        for rule in predicates.POSTCONDITIONS[action]:
            if not rule(old, new, i):
                return 1, broken(rule)
        if (result or {}) != {NAMES[j]: n for j, n in new.numbers.items() if j not in old.numbers}:
            return 2, "A move returns other numbers than it opened."
        if (self._game.won, self._game.lost) != (predicates.won(new), not predicates.safe(new)):
            return 2, "The game is wrong about whether it is won or lost."
        return None


def _unmet(needed: Needed, state: State, i: int) -> predicates.Precondition | None:
    for rule in needed:
        if not rule(state, i):
            return rule
    return None


def broken(rule: Callable[..., bool]) -> str:
    return f"This breaks {predicates.name(rule)}: {rule.__doc__}"
