"""One game, whose board may be dealt only once the first cell is chosen."""

from dataclasses import dataclass, replace

from mswp.board import Board
from mswp.cells import Cell, Graph, cell_name, cells_of
from mswp.errors import Error, IllegalMove
from mswp.explain.words import counted
from mswp.game import Game
from mswp.generator import generate
from mswp.generator.dealing import checked_seed, graph_and_total, names_a_shape
from mswp.generator.request import requests
from mswp.host.loading import as_board, load_shape
from mswp.host.registry import Plugins
from mswp.position import Position


@dataclass(frozen=True)
class Deal:
    """A board to come. It is the one that `generate` gives for these terms and the first cell."""

    graph: Graph
    total: int
    seed: int
    start: str | None = "safe"
    no_guess: bool = False
    time_limit: float | None = None

    def board(self, first: Cell | None) -> Board:
        return generate(
            self.graph,
            mines=self.total,
            no_guess=self.no_guess,
            seed=self.seed,
            start=self.start,
            first=first,
            time_limit=self.time_limit,
        )[0]


class Round:
    """A game's moves, and the `position` that they have led to."""

    def __init__(self, source: Board | Deal) -> None:
        self.deal = source if isinstance(source, Deal) else None
        self.graph = source.graph
        self.total = source.total
        self.hit: Cell | None = None
        self._source = source
        self._board: Board | None = None
        self._game: Game | None = None
        self._position: Position | None = None
        if isinstance(source, Board):
            self._begin(source)
        elif not source.total:
            self._begin(Board(source.graph))
        elif source.start == "any":
            self._begin(source.board(None))

    def _begin(self, board: Board) -> Game:
        self._board, self._game, self._position = board, Game(board), None
        return self._game

    def next(self) -> "Round":
        """The deal of the next seed, or the same board afresh if it was given."""
        if self.deal is None:
            return Round(self._source)
        return Round(replace(self.deal, seed=(self.deal.seed + 1) % 2**63))

    @property
    def dealt(self) -> bool:
        return self._game is not None

    @property
    def position(self) -> Position:
        if self._position is None:
            game = self._game
            self._position = game.position if game else Position(self.graph, total=self.total)
        return self._position

    @property
    def outcome(self) -> str | None:
        game = self._game
        return None if game is None else "won" if game.won else "lost" if game.lost else None

    @property
    def mines(self) -> frozenset[Cell]:
        """Where the mines were. It is empty until the game is over."""
        return self._board.mines if self._board and self.outcome else frozenset()

    def reveal(self, cell: Cell) -> dict[Cell, int]:
        if self.deal and self._game is None:
            return self.open(self.deal.board(cell))
        opened = self._playing("reveal", cell).reveal(cell)
        self.hit = None if opened else cell
        return opened

    def open(self, board: Board) -> dict[Cell, int]:
        """Begin on the board that `deal` gave, whose first cell is revealed."""
        return dict(self._begin(board).position.numbers)

    def mark(self, cell: Cell) -> None:
        self._playing("mark", cell).mark(cell)

    def unmark(self, cell: Cell) -> None:
        self._playing("unmark", cell).unmark(cell)

    def dig(self, cell: Cell) -> None:
        """Reveal a hidden cell, or chord: reveal the rest around a number that has its marks."""
        position, cells = self.position, cells_of(self.graph)
        if (number := position.numbers.get(cell)) is None:
            self.reveal(cell)
            return
        near = [cells.nodes[i] for i in cells.neighbours[cells.index[cell]]]
        if (marks := len(position.marks.intersection(near))) != number:
            raise IllegalMove(f"this {number} has {counted(marks, 'flag')} beside it")
        done = {*position.numbers, *position.marks}
        for other in near:
            if other not in done and not self.outcome:
                done.update(self.reveal(other))

    def finish(self) -> None:
        """Mark the hidden cells if only mines are left, as people expect."""
        position = self.position
        if not self.outcome and len(self.graph) - len(position.numbers) == self.total:
            for cell in set(position.hidden) - position.marks:
                self.mark(cell)

    def _playing(self, action: str, cell: Cell) -> Game:
        if self._game is None:
            name = cell_name(cell, quoted=True)
            raise IllegalMove(f"cannot {action} {name}: the mines are dealt at the first reveal")
        self._position = None
        return self._game


def first_round(
    source: str,
    *,
    mines: int | None = None,
    no_guess: bool = False,
    start: str | None = None,
    seed: int | None = None,
    topology: str | None = None,
    parser: str | None = None,
    time_limit: float | None = None,
    plugins: Plugins = (),
) -> Round:
    """A SPEC, an untouched position or anything with `mines` is dealt on. A board is played."""
    if names_a_shape(source):
        graph, total = graph_and_total(source, mines, topology, parser, plugins)
    else:
        given = load_shape(source, parser, topology, plugins)
        blank = isinstance(given, Position) and not (given.numbers or given.marks)
        if mines is None and given.total != 0 and not blank:
            board = as_board(given, source)
            if no_guess or start:
                raise Error(f"{source} has its own mines: to deal new ones, give --mines")
            return Round(board)
        graph, total = graph_and_total(given, mines)
    start = start or (None if no_guess else "safe")
    requests(cells_of(graph), total, no_guess, start, None)  # refuses now what no cell allows
    return Round(Deal(graph, total, checked_seed(seed), start, no_guess, time_limit))
