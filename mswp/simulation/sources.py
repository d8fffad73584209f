"""Where the games come from: a dealer or a deck."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from os import PathLike
from random import Random
from typing import TypeAlias

import networkx as nx

from mswp.board import Board
from mswp.cells import cell_name, cells_of
from mswp.clues import Names, Variant
from mswp.errors import Error
from mswp.game import as_board
from mswp.generator.blanks import GraphSource, blank_of, names_a_shape
from mswp.generator.dealing import openings
from mswp.host import variants
from mswp.host.entries import Entry
from mswp.host.loading import load_all
from mswp.host.registry import Plugins
from mswp.limits import NEVER, Deadline
from mswp.position import Position
from mswp.simulation.batches import DealtBatch, DeckBatch

GAMES = 10_000


class Dealer:
    """Boards dealt at random."""

    def __init__(self, everything: DealtBatch) -> None:
        self._everything = everything
        self._left = everything.games
        self.games: int | None = len(self._left)
        self.start: str | None = everything.start
        self.classic = everything.blank.classic

    def uniform(self, deadline: Deadline) -> bool:
        """Whether the deals are. Raises `Impossible` if no layout obeys the laws."""
        return self.classic or self._everything.blank.draw(Random(0), deadline).uniform

    def take(self, size: int) -> DealtBatch | None:
        games, self._left = self._left[:size], self._left[size:]
        return replace(self._everything, games=games) if games else None

    def board(self, game: int, strategy: Entry) -> Board:
        board, first = self._everything.board(game, strategy, NEVER)
        if board is None:
            name = cell_name(cells_of(self._everything.graph).nodes[first], quoted=True)
            raise Error(f"game {game} was lost on its first cell, {name}, which cannot be revealed")
        return board


class Deck:
    """Given boards, read as they are needed."""

    def __init__(self, boards: Iterator[Board], seed: int, games: int | None) -> None:
        if (first := next(boards, None)) is None:
            raise Error("the deck holds no board")
        self._boards = islice(chain([first], boards), games)
        self._seed = seed
        self._taken = 0
        self._next = next(self._boards, None)
        self.games = games
        self.start: str | None = None
        self.classic = first.classic
        """Whether the first board is, by which the default strategy is chosen."""

    def uniform(self, deadline: Deadline) -> bool:
        return True

    def take(self, size: int) -> DeckBatch | None:
        if (board := self._next) is None:
            return None
        graph, classic, layouts, revealed = board.graph, board.classic, list[bytes](), []
        whole = []
        while board and (board.graph, board.classic) == (graph, classic) and len(layouts) < size:
            whole += [] if classic else [board]
            layouts.append(board.bits)
            revealed.append(board.revealed)
            board = next(self._boards, None)
        games = range(self._taken, self._taken + len(layouts))
        self._next, self._taken = board, games.stop
        return DeckBatch(graph, self._seed, games, layouts, revealed, whole)

    def board(self, game: int, strategy: Entry) -> Board:
        raise Error(f"a deck is not dealt: game {game} is its board number {game + 1}")


Batches: TypeAlias = Dealer | Deck


def batches_of(
    source: GraphSource | Iterable[Board],
    mines: int | None,
    games: int | None,
    start: str | None,
    seed: int,
    topology: str | None,
    parser: str | None,
    plugins: Plugins,
    symbols: str | None,
    variant: Names,
) -> Batches:
    """A SPEC, a graph or anything with `mines` is dealt on. Other boards are played as given."""
    if not isinstance(source, nx.Graph | Board | Position | str | bytes | PathLike):
        if not isinstance(source, Iterable):
            raise Error(f"expected a SPEC, a graph, a file or boards, not {type(source).__name__}")
        if mines is not None:
            raise Error("a deck's boards have their own mines")
        items: Iterable[object] = source
    elif mines is not None or isinstance(source, nx.Graph) or names_a_shape(source):
        blank = blank_of(source, mines, topology, parser, plugins, symbols, variant)
        start, total = start or "safe", blank.total
        if not openings(blank.cells, total, start):
            raise Error(f"no first cell leaves room for {total} mines with the start {start!r}")
        return Dealer(DealtBatch(blank, seed, range(GAMES if games is None else games), start))
    elif isinstance(source, Board | Position):
        items = [source]
    else:
        items = load_all(source, parser=parser, topology=topology, symbols=symbols, plugins=plugins)
    if start is not None:
        raise Error("a deck's boards have their own starts: to deal new ones, give --mines")
    return Deck(_boards(items, variants.variant(variant, plugins=plugins)), seed, games)


def _boards(items: Iterable[object], variant: Variant) -> Iterator[Board]:
    for game, item in enumerate(items):
        if not isinstance(item, Board | Position):
            raise Error(f"a deck holds boards, not {type(item).__name__}")
        if not game and not item.total:
            raise Error("this graph has no mines: give --mines to deal boards on it")
        board = item if isinstance(item, Board) else as_board(item, f"board {game + 1} of the deck")
        yield as_board(variants.with_variant(board, variant), "this") if variant else board
