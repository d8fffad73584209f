"""Where the games come from: a dealer or a deck."""

import inspect
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TypeAlias

import networkx as nx

from mswp.board import Board
from mswp.cells import cells_of
from mswp.errors import Error
from mswp.explain.text.words import counted
from mswp.game import as_board
from mswp.generator.template import names_a_shape, template_of
from mswp.limits import NEVER, Deadline
from mswp.plugin import rule_lookup
from mswp.plugin.entries import Entry
from mswp.plugin.loader import load_all
from mswp.plugin.registry import registry
from mswp.plugin.topologies import parse_spec
from mswp.position import Position
from mswp.rules import Variant
from mswp.simulation.batches import DealtBatch, DeckBatch, Seeded, kind_of, start_name
from mswp.simulation.mine_ranges import Amounts, split_mine_range, totals
from mswp.simulation.options import SimulationOptions

GAMES = 10_000


class Dealer:
    """Boards dealt at random."""

    def __init__(self, name: str, everything: DealtBatch) -> None:
        template = everything.template
        self._everything = everything
        self._left = everything.games
        self.name = name
        self.games: int | None = len(self._left)
        self.start: str | None = everything.start
        self.first = everything.first
        self.fresh = everything.seeded is not None
        """Whether each game has a graph of its own."""
        self.fits_kernel = everything.fits_kernel
        self.variant = template.variant
        self.sizes, self.totals = {len(template.graph)}, {template.total}

    def identity(self) -> object:
        """What tells these boards from others of the same name."""
        template = self._everything.template
        return template.cells.neighbours, template.total, [group.name for group in template.groups]

    def is_uniform(self, deadline: Deadline) -> bool:
        return self._everything.is_uniform(deadline)

    def take(self, size: int) -> DealtBatch | None:
        games, self._left = self._left[:size], self._left[size:]
        return replace(self._everything, games=games) if games else None

    def board(self, game: int, strategy: Entry | None) -> Board:
        [batch] = replace(self._everything, games=range(game, game + 1)).parts()
        board, first = batch.board(game, strategy, NEVER)
        if board is None:
            name = start_name(batch.template.cells, first)
            raise Error(f"game {game} was lost on its first cell, {name}, which cannot be revealed")
        return board


class Deck:
    """Given boards, read as they are needed."""

    def __init__(self, name: str, boards: Iterator[Board], seed: int, games: int | None) -> None:
        if (first := next(boards, None)) is None:
            raise Error("the deck holds no board")
        self._boards = islice(chain([first], boards), games)
        self._top = first
        self._seed = seed
        self._taken = 0
        self._next = next(self._boards, None)
        self.name = name
        self.games = games
        self.start: str | None = None
        self.first = None
        self.fresh = False
        self.fits_kernel = DeckBatch.of([first], seed, 0).fits_kernel
        """Whether the first board does, by which the default strategy is chosen."""
        self.variant = first.variant
        self.sizes, self.totals = {len(first.graph)}, {first.total}

    def identity(self) -> object:
        return cells_of(self._top.graph).neighbours, self._top.bits

    def is_uniform(self, deadline: Deadline) -> bool:
        return True

    def take(self, size: int) -> DeckBatch | None:
        if (board := self._next) is None:
            return None
        kind, boards = kind_of(board), list[Board]()
        while board and kind_of(board) == kind and len(boards) < size:
            boards.append(board)
            board = next(self._boards, None)
        batch = DeckBatch.of(boards, self._seed, self._taken)
        self._next, self._taken = board, batch.games.stop
        self.sizes.add(len(batch.graph))
        self.totals.update(batch.totals)
        return batch

    def board(self, game: int, strategy: Entry | None) -> Board:
        raise Error(f"a deck is not dealt: game {game} is its board number {game + 1}")


BoardSource: TypeAlias = Dealer | Deck


def board_sources_of(
    source: Any, mines: Amounts, seed: int, options: SimulationOptions
) -> list[BoardSource]:
    """A SPEC, a graph or anything with `mines` is dealt on, once for each number of mines.

    Other boards are played as given.
    """
    source, mines = split_mine_range(source, mines)
    if not isinstance(source, nx.Graph | Board | Position | str | bytes | os.PathLike):
        if not isinstance(source, Iterable):
            raise Error(f"expected a SPEC, a graph, a file or boards, not {type(source).__name__}")
        if mines is not None:
            raise Error("a deck's boards have their own mines")
        items: Iterable[object] = source
    elif mines is not None or isinstance(source, nx.Graph) or names_a_shape(source):
        return list(_dealers(source, mines, seed, options))
    elif isinstance(source, Board | Position):
        items = [source]
    else:
        items = load_all(source, **options.reading)
    if options.start is not None or options.first is not None:
        raise Error("without --mines, boards keep their own starts: leave out --start and --first")
    boards = _boards(items, rule_lookup.variant(options.variant, plugins=options.plugins))
    return [Deck(_name(source, "a deck"), boards, seed, options.games)]


def _dealers(
    source: Any, mines: Amounts, seed: int, options: SimulationOptions
) -> Iterator[Dealer]:
    name, seeded = _name(source, "a graph"), None
    if names_a_shape(source):
        registered = registry(options.plugins)
        spec = parse_spec(source, options.topology, registered)
        shape = registered.get("topology", spec.topology)
        name = str(replace(spec, total=None, percent=None))
        if _takes_a_seed(shape) and "seed" not in dict(spec.options):
            seeded = Seeded(shape, spec)
            source = str(replace(spec, options=(*spec.options, ("seed", seed))))
    template = template_of(
        source, None if mines is None else 0, variant=options.variant, **options.reading
    )
    games, cells = range(GAMES if options.games is None else options.games), len(template.graph)
    for total in [template.total] if mines is None else totals(mines, cells):
        if total > cells:
            raise Error(
                f"there is no room for {counted(total, 'mine')} on {counted(cells, 'cell')}"
            )
        own = template if total == template.total else replace(template, total=total)
        batch = DealtBatch(own, seed, games, options.start or "safe", options.first, seeded)
        yield Dealer(name, batch.checked())


def _takes_a_seed(shape: Entry) -> bool:
    with suppress(ValueError):  # a compiled function may have no signature
        return "seed" in inspect.signature(shape.function).parameters
    return False


def _name(source: object, otherwise: str) -> str:
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else os.fspath(source)
    return str(source.name or otherwise) if isinstance(source, nx.Graph) else otherwise


def _boards(items: Iterable[object], variant: Variant) -> Iterator[Board]:
    for game, item in enumerate(items):
        if not isinstance(item, Board | Position):
            raise Error(f"a deck holds boards, not {type(item).__name__}")
        if not game and not item.total:
            raise Error("this graph has no mines: give --mines to deal boards on it")
        board = item if isinstance(item, Board) else as_board(item, f"board {game + 1} of the deck")
        yield as_board(rule_lookup.with_variant(board, variant), "this") if variant else board
