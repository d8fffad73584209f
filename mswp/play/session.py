"""One game, whose board may be dealt only once the first cell is chosen."""

from dataclasses import dataclass, replace
from typing import Literal, cast

from mswp.board import Board
from mswp.cells import Cell
from mswp.clues import Clue
from mswp.errors import Error, IllegalMove
from mswp.game import Game, refusal
from mswp.generator import generate
from mswp.generator.template import BoardTemplate
from mswp.moves import Move
from mswp.play.chords import chord, shown
from mswp.plugin.recording import Click, Recording
from mswp.position import Position


@dataclass(frozen=True)
class Deal:
    """The settings with which `generate` makes a board, once the first cell is chosen."""

    blank: BoardTemplate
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


class GameSession:
    """A game from its deal to its end. A front end passes on what its player does, and draws.

    `play` makes one move by the bare rules, as a program expects. `dig` and `flag` are a person's
    clicks, each of which may make several moves. `moves` holds all that were made, and `clicks`
    what made them. `seconds` is the time played so far, if the front end keeps it.
    """

    def __init__(self, source: Board | Deal) -> None:
        self.deal = source if isinstance(source, Deal) else None
        played_on = source.blank if isinstance(source, Deal) else source
        self.graph = played_on.graph
        self.classic = played_on.classic
        self.moves: list[Move] = []
        self.clicks: list[Click] = []
        self.undone = 0
        self.resumed = False
        self.seconds: float | None = None
        self._moves_before: list[int] = []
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

    def retry(self) -> "GameSession":
        """The same mines from the start. If the first reveal dealt them, it is made again."""
        again = GameSession(self._board or self._source)
        again.deal = self.deal
        if self._fixed_clicks:
            again._click(self.clicks[0])
            again._mark_the_rest()
        return again

    def _is_dealing_click(self, first: Click) -> bool:
        """Whether the board was dealt for this click, and so has its cell revealed already."""
        return first.action == "reveal" and bool(self._board and first.cell in self._board.revealed)

    @classmethod
    def resume(cls, saved: Recording, deal: Deal | None = None) -> "GameSession":
        """A saved game, where it was left. With the `deal` that made it, `next` deals anew."""
        session = cls(saved.board)
        session.deal = deal
        session.undone, session.seconds, session.resumed = saved.undone, saved.seconds, True
        for number, click in enumerate(saved.clicks, 1):
            if session.outcome == "won":
                break  # a recording may go on with clicks that do nothing
            try:
                session._click(click)
            except IllegalMove as error:
                raise Error(f"click {number} of the saved game is illegal: {error}") from None
        if not saved.unfinished:
            session._mark_the_rest()
        return session

    def continues(self, saved: Recording) -> bool:
        """Whether this is the saved game, perhaps with more clicks."""
        same_clicks = self.clicks[: len(saved.clicks)] == list(saved.clicks)
        return same_clicks and self._board == saved.board

    @property
    def recording(self) -> Recording:
        """The game so far, to save or to review. It holds the mines."""
        if self._board is None:
            raise Error("there is no game yet: the mines are dealt at the first reveal")
        return Recording(
            self._board,
            self.clicks,
            seconds=self.seconds,
            undone=self.undone,
            unfinished=self.cleared and not self.outcome,
        )

    @property
    def _fixed_clicks(self) -> int:
        """The click that dealt the mines cannot be taken back."""
        return 1 if self.clicks and self._is_dealing_click(self.clicks[0]) else 0

    @property
    def can_undo(self) -> bool:
        return len(self.clicks) > self._fixed_clicks

    def undo(self) -> None:
        """Take back the last click, even one that ended the game. The mines stay where they are."""
        if not self.can_undo:
            raise IllegalMove(why := "there is nothing to undo", why=why)
        assert self._board
        self.clicks.pop()
        self.undone += 1
        del self.moves[self._moves_before.pop() :]
        game = self._start(self._board)
        for move in self.moves[self._fixed_clicks :]:
            game.play(move.action, move.cell)

    def next(self) -> "GameSession":
        """The deal of the next seed, or the same board afresh if it was given."""
        if self.deal is None:
            return GameSession(self._source)
        return GameSession(replace(self.deal, seed=(self.deal.seed + 1) % 2**63))

    @property
    def has_board(self) -> bool:
        return self._game is not None

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = (self._game or cast(Deal, self.deal).blank).position
        return self._position

    @property
    def outcome(self) -> Literal["won", "lost"] | None:
        game = self._game
        return None if game is None else "won" if game.won else "lost" if game.lost else None

    @property
    def cleared(self) -> bool:
        """Whether every safe cell is revealed."""
        return self._game is not None and self._game.cleared

    @property
    def hit(self) -> Cell | None:
        """The mine that lost the game, or the safe cell of a wrong mark where marks are checked."""
        return self.moves[-1].cell if self.outcome == "lost" else None

    @property
    def board(self) -> Board | None:
        """The board with its mines, once the game is over."""
        return self._board if self.outcome else None

    @property
    def mines(self) -> frozenset[Cell]:
        """Where the mines were. It is empty until the game is over."""
        return self.board.mines if self.board else frozenset()

    def prepare(self, first: Cell, time_limit: float | None = None) -> None:
        """Generate the board for a first reveal. It changes nothing visible, so a thread may."""
        if self.deal and not self.has_board:
            deal = replace(self.deal, time_limit=time_limit or self.deal.time_limit)
            self._prepared = first, deal.board(first)

    def play(self, move: Move) -> Move:
        """Make one move, and give it with all that it showed. The first reveal deals the mines."""
        made = self._move(move)
        self._record(Click(move.action, move.cell), len(self.moves) - 1)
        return made

    def _move(self, move: Move) -> Move:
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
        self._click(Click("chord" if shown(self.position, cell) else "reveal", cell))
        self._mark_the_rest()

    def flag(self, cell: Cell) -> None:
        """Mark a cell, or take its mark away."""
        self._click(Click("unmark" if cell in self.position.marks else "mark", cell))
        self._mark_the_rest()

    def _click(self, click: Click) -> None:
        before = len(self.moves)
        if not self.clicks and self._is_dealing_click(click):
            start = self.position
            self.moves.append(Move("reveal", click.cell, opened=start.numbers, clues=start.clues))
        elif click.action != "chord":
            self._move(Move(click.action, click.cell))
        elif clue := shown(self.position, click.cell):
            self._chord(click.cell, clue)
        self._record(click, before)

    def _record(self, click: Click, before: int) -> None:
        if len(self.moves) > before:  # so that every undo changes something
            self.clicks.append(click)
            self._moves_before.append(before)

    def _chord(self, cell: Cell, clue: Clue) -> None:
        done = set[Cell]()
        for other in chord(self.position, cell, clue):
            if other not in done and not self.outcome:
                move = self._move(Move("reveal", other))
                done.update(move.opened, move.clues)

    def _mark_the_rest(self) -> None:
        """Mark the remaining mines once every safe cell is revealed, as people expect."""
        if self.cleared and not self.outcome:
            position = self.position
            for cell in position.hidden:
                if cell not in position.marks:
                    self._move(Move("mark", cell))
