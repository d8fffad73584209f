"""A `Game` whose mines are dealt at its first reveal, for bots in Python."""

import os

import networkx as nx

from mswp.cells import Cell, Graph
from mswp.errors import unknown_name
from mswp.game import Game, refusal
from mswp.limits import time_limited
from mswp.moves import Action, Move
from mswp.notation import ACTIONS
from mswp.play.session import GameSession
from mswp.play.startup import first_session
from mswp.plugin.registry import Plugins
from mswp.position import Position
from mswp.rules import RuleNames


@time_limited
def new_game(
    source: str | os.PathLike[str] | Graph = "beginner",
    *,
    mines: int | None = None,
    variant: RuleNames = None,
    no_guess: bool = False,
    start: str | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    plugins: Plugins = (),
) -> Game:
    """Return a game whose mines are dealt at its first reveal, as in `mswp play`.

    Args:
        source: A board size such as `"9x9/10"`, a graph, or a file.
        mines: The number of mines to deal.
        variant: The laws and kinds of clue.
        no_guess: Whether to deal a board that needs no guess from the first cell.
        start: What the first cell is: `"safe"` (the default), `"opening"` or `"any"`.
        seed: Makes the deal repeatable.
        time_limit: The seconds that the deal may take.
        plugins: Plugins to use besides the installed ones.

    Raises:
        Error: If no board can be dealt with these settings.
    """
    given = os.fspath(source) if isinstance(source, os.PathLike) else source
    session = first_session(
        Position(given) if isinstance(given, nx.Graph) else given,
        mines=mines,
        variant=variant,
        no_guess=no_guess,
        start=start,
        seed=seed,
        time_limit=time_limit,
        plugins=plugins,
    )
    return _DeferredGame(session)


class _DeferredGame(Game):
    """It has no board of its own, and passes every move to a session."""

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self.classic = session.classic

    @property
    def position(self) -> Position:
        return self._session.position

    @property
    def won(self) -> bool:
        return self._session.outcome == "won"

    @property
    def lost(self) -> bool:
        return self._session.outcome == "lost"

    @property
    def cleared(self) -> bool:
        return self._session.cleared

    def play(self, action: Action, cell: Cell, guess: bool = False) -> Move:
        if action not in ACTIONS:
            raise unknown_name("action", action, ACTIONS)
        if not self._session.has_board and cell not in self._session.graph:
            raise refusal(action, cell, "there is no such cell")
        return self._session.play(Move(action, cell, guess))

    def reveal(self, cell: Cell) -> dict[Cell, int]:
        return dict(self.play("reveal", cell).opened)

    def mark(self, cell: Cell) -> None:
        self.play("mark", cell)

    def unmark(self, cell: Cell) -> None:
        self.play("unmark", cell)

    def __repr__(self) -> str:
        state = self._session.outcome or ("in play" if self._session.has_board else "not dealt yet")
        total = self.position.total
        mines = "total hidden" if total is None else f"{total} mines"
        return f"<Game: {len(self._session.graph)} cells, {mines}, {state}>"
