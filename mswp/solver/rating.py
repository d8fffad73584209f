"""How hard a board is, to think through and to click through."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mswp.board import Board
from mswp.cells import Cell, cell_name
from mswp.clues import Clue
from mswp.errors import Error, Undecided, printable
from mswp.explain.bbbv import count_clicks
from mswp.explain.difficulty import solve_by_steps
from mswp.explain.text.words import counted, mention
from mswp.game import Game
from mswp.inference.constraints import Forced
from mswp.inference.engines import AUTO
from mswp.limits import Deadline, Overrun, time_limited
from mswp.plugin.recording import Recording
from mswp.position import Position
from mswp.rules import NONE
from mswp.solver.forced_play import play_until_stuck
from mswp.solver.puzzles import playable
from mswp.solver.report import Report

_MOST_NAMED = 40


@dataclass(frozen=True)
class Rating(Report):
    """How hard a board is.

    Attributes:
        difficulty: The smallest K such that steps of at most K clues win the board. It is None if a
            guess is needed or the rating was `stopped`.
        exact: False if a budget ran out, so that the true difficulty may be lower.
        steps: The number of steps of each size.
        needs_total: Whether the board cannot be won without the mine total.
        bbbv: The 3BV: the fewest reveals that clear the board from blank.
        openings: The number of connected groups of 0s.
        islands: The number of connected groups of safe cells that no opening reveals.
        stopped: Which budget ran out, or None.
        name: What the command line calls the board, or None.
        stuck_cells: If a guess is needed, the cells that are still undecided when play stops.
        position: The position in which play stops, or the start if no guess is needed.
    """

    difficulty: int | None
    exact: bool
    steps: Mapping[int, int]
    needs_total: bool | None
    bbbv: int
    openings: int
    islands: int
    stopped: str | None = None
    name: str | None = None
    stuck_cells: tuple[Cell, ...] = ()
    position: Position = field(kw_only=True, compare=False, repr=False)

    def as_dict(self) -> dict[str, Any]:
        return {
            "board": self.name,
            "difficulty": self.difficulty,
            "exact": self.exact,
            "steps": {str(size): n for size, n in self.steps.items()},
            "stuck_cells": [cell_name(cell) for cell in self.stuck_cells],
            "needs_total": self.needs_total,
            "bbbv": self.bbbv,
            "openings": self.openings,
            "islands": self.islands,
            "stopped": self.stopped,
        }

    def lines(self) -> Iterator[str]:
        if self.name:
            yield f"Board: {printable(self.name)}"
        if self.stopped:
            yield f"Difficulty: undecided, since {self.stopped}"
        elif self.difficulty is None:
            yield "Difficulty: none, since a guess is needed"
        else:
            yield f"Difficulty: {'' if self.exact else 'at most '}{self.difficulty}"
        if self.steps:
            label = "Steps until then" if self.difficulty is None else "Steps"
            sizes = (f"{n:,} of {counted(size, 'clue')}" for size, n in self.steps.items())
            yield f"{label}: {', '.join(sizes)}"
        if cells := self.stuck_cells:
            names = ", ".join(map(mention, cells[:_MOST_NAMED]))
            more = f" and {len(cells) - _MOST_NAMED:,} more" if cells[_MOST_NAMED:] else ""
            yield f"Play stops at {counted(len(cells), 'cell')}: {names}{more}"
        if self.needs_total is not None:
            yield f"The mine total is {'needed' if self.needs_total else 'not needed'}."
        parts = counted(self.openings, "opening"), counted(self.islands, "island")
        yield f"3BV: {self.bbbv:,}, with {parts[0]} and {parts[1]}"


@time_limited
def rate(board: Board | Position | Recording, *, time_limit: float | None = None) -> Rating:
    """Rate how hard a board is, and return the `Rating`.

    Args:
        board: A board, a puzzle that exactly one layout fits, or a recording, which is rated from
            its first click.
        time_limit: The seconds after which the rating is returned as `stopped`.

    Raises:
        Error: If the board's mines are not known.
    """
    deadline = Deadline(time_limit)
    board = playable(board, "this", deadline)
    start = Game(board).position
    rating = Rating(None, False, {}, None, *count_clicks(board), position=start)
    shows_more = (board.clues.get(cell) != Clue(NONE) for cell in set(start.hidden) - board.mines)
    puzzle = start if board.total_hidden and not any(shows_more) else None
    try:
        found = solve_by_steps(board, None, deadline, puzzle)
        steps = dict(sorted(found.sizes.items()))
        rating = replace(rating, difficulty=found.difficulty, exact=found.exact, steps=steps)
        if found.difficulty is None:
            stuck = tuple(cell for i, cell in enumerate(board.graph) if i not in found.proved)
            return replace(rating, stuck_cells=stuck, position=_position(board, found.proved))
        return replace(rating, needs_total=found.used_total and _needs_total(board, deadline))
    except (Undecided, Overrun) as error:
        return replace(rating, stopped=str(error))


def _position(board: Board, proved: Forced) -> Position:
    """What the player sees with the proved cells revealed or flagged."""
    cells = {cell for i, cell in enumerate(board.graph) if i in proved}
    game = Game(board.__replace__(revealed=cells - board.mines))
    for cell in (cells & board.mines) - board.known:
        game.mark(cell)
    return game.position


def _needs_total(board: Board, deadline: Deadline) -> bool:
    """Whether some mine could not be proved by a player who was not told the total."""
    try:
        game = Game(board.__replace__(total_hidden=True))
    except Error:  # a law has no meaning without it
        return True
    play_until_stuck(game, AUTO, deadline)
    return not game.won
