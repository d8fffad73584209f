"""A round behind the face of a `Game`, for bots in Python."""

import os

import networkx as nx

from mswp.cells import Cell, Graph
from mswp.errors import unknown_name
from mswp.game import Game, refusal
from mswp.moves import Action, Move
from mswp.notation import ACTIONS
from mswp.play.session import GameSession
from mswp.play.startup import first_session
from mswp.plugin.registry import Plugins
from mswp.position import Position
from mswp.rules import RuleNames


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
    """A game whose mines are dealt at its first reveal, as in `mswp play`.

    `source` is a SPEC, or a graph or file with `mines`. Until the deal, only a reveal is legal.
    """
    given = os.fspath(source) if isinstance(source, os.PathLike) else source
    current = first_session(
        Position(given) if isinstance(given, nx.Graph) else given,
        mines=mines,
        variant=variant,
        no_guess=no_guess,
        start=start,
        seed=seed,
        time_limit=time_limit,
        plugins=plugins,
    )
    return _Dealt(current)


class _Dealt(Game):
    """It has no board of its own: the round makes the real game, and is handed every move."""

    def __init__(self, current: GameSession) -> None:
        self._round = current
        self.classic = current.classic

    @property
    def position(self) -> Position:
        return self._round.position

    @property
    def won(self) -> bool:
        return self._round.outcome == "won"

    @property
    def lost(self) -> bool:
        return self._round.outcome == "lost"

    @property
    def cleared(self) -> bool:
        return self._round.cleared

    def play(self, action: Action, cell: Cell, guess: bool = False) -> Move:
        if action not in ACTIONS:
            raise unknown_name("action", action, ACTIONS)
        if not self._round.dealt and cell not in self._round.graph:
            raise refusal(action, cell, "there is no such cell")
        return self._round.play(Move(action, cell, guess))

    def reveal(self, cell: Cell) -> dict[Cell, int]:
        return dict(self.play("reveal", cell).opened)

    def mark(self, cell: Cell) -> None:
        self.play("mark", cell)

    def unmark(self, cell: Cell) -> None:
        self.play("unmark", cell)

    def __repr__(self) -> str:
        state = self._round.outcome or ("in play" if self._round.dealt else "not dealt yet")
        return f"<Game: {len(self._round.graph)} cells, {self.position.total} mines, {state}>"
