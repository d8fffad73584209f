"""Rows in any symbols: find the shape, then the meaning, and refuse if two readings remain."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import islice

import mswp
from mswp_plugins.formats.graphs import edge_lists, matrix
from mswp_plugins.formats.lines import excerpt
from mswp_plugins.formats.rows import minesolve, preamble, symbols
from mswp_plugins.formats.rows.infer_symbols import Grid, Reading, readings
from mswp_plugins.formats.rows.symbols import BLANK, UNUSUAL
from mswp_plugins.formats.rows.tables import tables
from mswp_plugins.formats.states import Value

_MOST_OFFERED = 8
_MOST_SOLVED = 12
_MOST_NEIGHBOURS = 8  # on a grid; other lattices are asked
_TIE = 0.5
SEVERAL_READINGS = "this can be read in more ways than one"


class AmbiguousRows(mswp.ParseError):
    """The rows make sense in more ways than one, or only in an unusual way. It names them."""


class ForeignRows:
    """The readings of one board's text, whose first line has the number `line`."""

    def __init__(self, source: mswp.Source, text: str, line: int, has_variant_lines: bool) -> None:
        self._source = source
        self.preamble = preamble.take(text, line)
        option = source.symbols or self.preamble.symbols or ""
        found = tables(self.preamble, bool(re.search("(?i)zero=(blank|space|. .(?!\\S))", option)))
        given = symbols.parse(option, {symbol for table in found for symbol in table.symbols})
        may_be_minesolve = not given and minesolve.could_be(text)
        self._readings: list[Reading] = []
        faults = []
        for table in found:
            if BLANK in given and BLANK not in table.symbols:  # blanks that are named are cells
                table = replace(table, cost=table.cost + UNUSUAL)
            if table.split.padded and given.get(BLANK, "zero") != "zero":
                continue
            topology = self.preamble.topology
            grid = Grid(source, table, topology, given, has_variant_lines, may_be_minesolve)
            try:
                self._readings += readings(grid)
            except mswp.ParseError as error:
                faults.append(error)
        if not self._readings:
            neither = "no cell is hidden and none is a mine, so this is not a position or a board"
            raise faults[0] if faults else mswp.ParseError(neither)
        self._readings.sort(key=lambda reading: (reading.cost, BLANK not in reading.roles))

    @property
    def blank_may_be_a_cell(self) -> bool:
        """Whether a game could show these rows with a blank for each 0 or each hidden cell."""
        return any(BLANK in r.roles and r.cost < 2 and r.fits for r in self._readings)

    @cached_property
    def best(self) -> Reading:
        """The one reading that convention and the rules leave."""
        if explicit := [reading for reading in self._readings if reading.grid.is_explicit]:
            return self._best_shape(explicit)
        sound = [reading for reading in self._readings if not reading.fault]
        best = next((r for r in islice(sound, _MOST_SOLVED) if not r.is_unusual and r.fits), None)
        if best is None or any(r.is_unusual and r.cost < best.cost and r.fits for r in sound):
            return self._contradiction(sound)
        if rivals := _rivals(best, sound):
            raise _ambiguous(SEVERAL_READINGS, [best, *rivals, *sound])
        if best.is_board and not best.grid.given and matrix.could_be(best.grid.table.split.rows):
            raise AmbiguousRows(
                f"this can be a layout of mines, with {symbols.option(best.roles)}, "
                "or the adjacency matrix of a graph, with --from matrix"
            )
        return best

    @staticmethod
    def _best_shape(explicit: list[Reading]) -> Reading:
        """With every symbol named, a position is read even if no layout fits it."""
        close = [reading for reading in explicit if reading.cost < explicit[0].cost + 2]
        best = next((reading for reading in close if len(close) == 1 or reading.fits), close[0])
        if best.fault and (best.is_board or best.grid.table.split.padded):
            raise best.fault
        if rivals := _rivals(best, close):
            raise _ambiguous(SEVERAL_READINGS, [best, *rivals])
        return best

    def _contradiction(self, sound: list[Reading]) -> Reading:
        """A position that contradicts itself is still read, if its symbols leave no doubt."""
        plain = [reading for reading in self._readings if _is_plain_position(reading)]
        if len(plain) == 1 or (plain and plain[0].is_minesolve):
            return plain[0]
        cause, usual = "its symbols have no usual meaning that fits the rules", self._readings[0]
        if usual.fault and not usual.is_unusual:
            cause += f" (as {usual}, {usual.fault.message})"
        if not any(reading.fits for reading in sound[:_MOST_SOLVED]):
            raise mswp.ParseError(cause, usual.fault.line if usual.fault else None)
        raise _ambiguous(cause, sound)

    def offer(self) -> str:
        return f"{symbols.option(self.best.roles)} makes it {self.best}"

    def value(self) -> Value:
        grid, roles = self.best.grid, self.best.roles
        total, left = grid.table.total, self.preamble.settings.get("left")
        if total is None and left is not None:
            total = left + sum(grid.counts[s] for s, role in roles.items() if role == "flag")
        return self.best.value(total)

    def read(self) -> Value:
        """The board or position, with notes on all that was inferred."""
        source, best, value = self._source, self.best, self.value()
        for number, title in self.preamble.titles:
            if edge_lists.is_heading(title) and all(map(symbols.is_number, best.roles)):
                raise mswp.ParseError("this heads a table of edges: remove the lines above", number)
            source.note(f"line {number} is skipped as a title: {excerpt(title.strip())}")
        for part, what in best.grid.table.remarks:
            source.note(f"took {part} for {what}")
        if not best.grid.is_explicit and "=" in (option := symbols.option(best.roles)):
            source.note(f"read as {best}, as if with {option}")
        if isinstance(value, mswp.Position) and (solved := self._solved_board(value)):
            option = symbols.option(solved.roles)
            source.note(f"every hidden cell is a mine: {option} makes it a board, which is played")
            return source.playable(value, mswp.Board(value.graph, value.hidden))
        return value

    def _solved_board(self, position: mswp.Position) -> Reading | None:
        """The reading of a minesolve position as a board, if each hidden cell must be a mine."""
        source, best = self._source, self.best
        if not best.is_minesolve or source.variant or source.cut:
            return None
        roles = {s: "mine" if s in "xX" else role for s, role in best.roles.items()}
        solved = next((r for r in self._readings if r.roles == roles and r.is_board), None)
        if not solved or solved.fault or source.total not in (None, len(position.hidden)):
            return None
        seen = all(position.numbers.keys() & position.graph[cell] for cell in position.hidden)
        return solved if seen else None


def _rivals(best: Reading, others: list[Reading]) -> list[Reading]:
    close = [reading for reading in others if reading.cost < best.cost + _TIE]
    return [reading for reading in close[:_MOST_SOLVED] if reading is not best and reading.fits]


def _is_plain_position(reading: Reading) -> bool:
    """Whether one symbol is the hidden one, and the others are flags and possible numbers."""
    if reading.is_board or reading.is_unusual or reading.cost > 0:
        return False
    others = [role for role in reading.roles.values() if role not in ("number", "flag")]
    most = max(_MOST_NEIGHBOURS, *(degree for _, degree in reading.grid.graph.degree))
    numbers = [int(symbol) for symbol, role in reading.roles.items() if role == "number"]
    return reading.is_minesolve or (others == ["hidden"] and max(numbers, default=0) <= most)


def _ambiguous(cause: str, candidates: list[Reading]) -> AmbiguousRows:
    """The error that offers the `--symbols` of each reading, where those select it."""
    fitting = [
        reading for reading in list(dict.fromkeys(candidates))[:_MOST_SOLVED] if reading.fits
    ]
    first, offers = fitting[0], dict[str, Reading]()
    highest_cost = first.cost + (UNUSUAL if first.cost >= 2 else 2)
    for reading in fitting:
        if reading.cost <= highest_cost and len(offers) < _MOST_OFFERED:
            offers.setdefault(symbols.option(reading.roles), reading)
    twin = next((r for r in _rivals(first, fitting) if r.roles == first.roles), None)
    shapes = {reading.grid.table.remarks for reading in ([first, twin] if twin else fitting[:2])}
    if len(shapes) > 1:
        doubts = " and ".join(f"{part} may be {what}" for part, what in max(shapes, key=len))
        cause += f" ({doubts})"
    if twin:  # no symbols can tell these two apart
        return AmbiguousRows(
            f"{cause}: it is {first} or {twin}, so remove any line that is not a row, "
            "put commas between the cells, and write a symbol for each blank cell"
        )
    options = [f"{option} for {reading}" for option, reading in offers.items() if "=" in option]
    return AmbiguousRows(f"{cause}: give {', or '.join(options)}" if options else cause)
