"""Finding a strategy, and asking it for a guess."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from mswp import kernel
from mswp.board import Board
from mswp.cells import Cell
from mswp.errors import note
from mswp.game import Game
from mswp.plugin.entries import Entry
from mswp.plugin.registry import Registry
from mswp.position import Position
from mswp.solver.analysis import Analysis
from mswp.solver.strategies import lookahead

Strategy: TypeAlias = Callable[[Position, Analysis, Random], Cell]


def find_strategy(
    strategy: str | Strategy | None, registered: Registry, classic: bool = True
) -> Entry:
    """A strategy by name, a function as it is, or the default for None."""
    if callable(strategy):
        name = getattr(strategy, "__name__", type(strategy).__name__)
        return Entry("strategy", name, strategy, getattr(strategy, "__module__", name))
    if strategy is None and not classic:
        strategy = "builtin.safest"
    if strategy is None and not kernel.plays("best"):
        note("the C++ kernel is not installed, so the strategy is 'safest' instead of 'best'")
        strategy = "builtin.safest"
    entry = registered.get("strategy", "builtin.best" if strategy is None else strategy)
    if looks_ahead := lookahead.name_of(entry.function):
        lookahead.check_usable(looks_ahead, classic)
    return entry


def strategy_for(
    board: Board | Game, strategy: str | Strategy | None, registered: Registry
) -> Entry:
    """As `find_strategy`, for the board that it is to play."""
    return find_strategy(strategy, registered, board.classic)


def ask(strategy: Entry, analysis: Analysis, rng: Random) -> Cell:
    """The strategy's guess, which is sure to be a legal reveal."""
    position = analysis.position
    with strategy.wrap_errors():
        cell: Cell = strategy.function(position, analysis, rng)
    taken = position.numbers, position.clues, position.marks
    if cell not in position.graph or any(cell in cells for cells in taken):
        raise strategy.fault(f"chose {cell!r:.60}, which is not a hidden, unmarked cell")
    return cell
