"""One game, whose board may be dealt only once the first cell is chosen."""

from dataclasses import dataclass, replace
from typing import Literal, cast

from mswp.board import Board
from mswp.cells import Cell
from mswp.clues import Clue
from mswp.game import Game, refusal
from mswp.generator import generate
from mswp.generator.blanks import Blank
from mswp.moves import Move
from mswp.play.chords import chord, shown
from mswp.position import Position


@dataclass(frozen=True)
class Deal:
    """A board to come. It is the one that `generate` gives for these terms and the first cell."""

    blank: Blank
    seed: int
    start: str | None = "safe"
    no_guess: bool = False
    time_limit: float | None = None
    difficulty: int | None = None

    def board(self, first: Cell | None) -> Board:
        board: Board = generate(
            self.blank,
            no_guess=self.no_guess,
            difficulty=self.difficulty,
            seed=self.seed,
            start=self.start,
            first=first,
            time_limit=self.time_limit,
        )[0]
        return board


class Round:
    """A game from its deal to its end. A front end passes on what its player does, and draws.

    `play` makes one move by the bare rules, as a program expects. `dig` and `flag` are a person's
    clicks, each of which may make several moves. `moves` holds all that were made, so they give
    the same position again on a `retry`.
    """

    def __init__(self, source: Board | Deal) -> None:
        self.deal = source if isinstance(source, Deal) else None
        self._on = source.blank if isinstance(source, Deal) else source
        self.graph = self._on.graph
        self.classic = self._on.classic
        self.moves: list[Move] = []
        self._source = source
        self._prepared: tuple[Cell, Board] | None = None
        self._board: Board | None = None
        self._game: Game | None = None
        self._position: Position | None = None
        if isinstance(source, Board):
            self._start(source)
        elif source.start == "any" or not source.blank.total:
            self._start(replace(source, start="any", no_guess=False, difficulty=None).board(None))

    def _start(self, board: Board) -> Game:
        self._board, self._game, self._position = board, Game(board), None
        return self._game

    def retry(self) -> "Round":
        """The same round before any move. The same first cell gives the same mines."""
        return Round(self._source)

    def next(self) -> "Round":
        """The deal of the next seed, or the same board afresh if it was given."""
        if self.deal is None:
            return self.retry()
        return Round(replace(self.deal, seed=(self.deal.seed + 1) % 2**63))

    @property
    def dealt(self) -> bool:
        return self._game is not None

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = (self._game or cast(Blank, self._on)).position
        return self._position

    @property
    def outcome(self) -> Literal["won", "lost"] | None:
        game = self._game
        return None if game is None else "won" if game.won else "lost" if game.lost else None

    @property
    def cleared(self) -> bool:
        """Whether every safe cell is revealed."""
        position = self.position
        opened = len(position.numbers) + len(position.clues.keys() - position.known)
        return self.dealt and len(self.graph) - opened == self._on.total

    @property
    def hit(self) -> Cell | None:
        """The mine that lost the game, or the safe cell of a wrong mark where marks are checked."""
        return self.moves[-1].cell if self.outcome == "lost" else None

    @property
    def mines(self) -> frozenset[Cell]:
        """Where the mines were. It is empty until the game is over."""
        return self._board.mines if self._board and self.outcome else frozenset()

    def prepare(self, first: Cell, time_limit: float | None = None) -> None:
        """Do the slow part of a first reveal ahead. Nothing shows, so any thread may do it."""
        if self.deal and not self.dealt:
            deal = replace(self.deal, time_limit=time_limit or self.deal.time_limit)
            self._prepared = first, deal.board(first)

    def play(self, move: Move) -> Move:
        """Make one move, and give it with all that it showed. The first reveal deals the mines."""
        if self._game is not None:
            made = self._game.play(move.action, move.cell, move.guess)
        elif move.action == "reveal":
            if self._prepared is None or self._prepared[0] != move.cell:
                self.prepare(move.cell)
            assert self._prepared
            start = self._start(self._prepared[1]).position
            made = replace(move, opened=dict(start.numbers), clues=dict(start.clues))
        else:
            raise refusal(move.action, move.cell, "the mines are dealt at the first reveal")
        self._position = None
        self.moves.append(made)
        return made

    def dig(self, cell: Cell) -> None:
        """Reveal a hidden cell, or chord: reveal what a clue makes safe, given the marks."""
        if clue := shown(self.position, cell):
            self._chord(cell, clue)
        else:
            self.play(Move("reveal", cell))
        self._mark_the_rest()

    def flag(self, cell: Cell) -> None:
        """Mark a cell, or take its mark away."""
        self.play(Move("unmark" if cell in self.position.marks else "mark", cell))
        self._mark_the_rest()

    def _chord(self, cell: Cell, clue: Clue) -> None:
        done = set[Cell]()
        for other in chord(self.position, cell, clue):
            if other not in done and not self.outcome:
                move = self.play(Move("reveal", other))
                done.update(move.opened, move.clues)

    def _mark_the_rest(self) -> None:
        """People expect to have won once only mines are left."""
        if self.cleared and not self.outcome:
            position = self.position
            for cell in position.hidden:
                if cell not in position.marks:
                    self.play(Move("mark", cell))
