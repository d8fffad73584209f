"""Rows in any alphabet: work out the shape, then the meaning, and refuse if two remain."""

from dataclasses import replace
from functools import cached_property
from itertools import islice

import mswp
from mswp_plugins.formats.graphs import matrix
from mswp_plugins.formats.lines import excerpt
from mswp_plugins.formats.rows import preamble, symbols
from mswp_plugins.formats.rows.infer_symbols import SymbolRoles, SymbolSummary, readings
from mswp_plugins.formats.rows.symbols import BLANK, DOUBT
from mswp_plugins.formats.rows.tables import tables
from mswp_plugins.formats.states import Value

_MOST_OFFERED = 6
_MOST_SOLVED = 12
_TIE = 0.5


class AmbiguousRows(mswp.ParseError):
    """The rows make sense in more ways than one, or only in an unusual way. It names them."""


class Rows:
    """The text of one board. `line` is the number of its first line."""

    def __init__(self, source: mswp.Source, text: str, line: int = 1) -> None:
        self._source = source
        self.margins = preamble.take(text, line)
        self._given = source.symbols or self.margins.symbols
        self._readings: list[SymbolRoles] = []
        faults = []
        found = self.tables = tables(self.margins)
        among = {symbol for table in found for symbol in table.symbols}
        given = symbols.parse(self._given or "", among)
        self._explained = set(given)
        for table in found:
            if given:  # they settle the shape too: blanks are cells if they are named
                odd = (BLANK in given) != (BLANK in table.symbols)
                table = replace(table, cost=table.cost + DOUBT * odd)
            sheet = SymbolSummary(source, table, self.margins.topology)
            try:
                self._readings += readings(sheet, given)
            except mswp.ParseError as error:
                faults.append(error)
        if not self._readings:
            raise (
                faults[0]
                if faults
                else mswp.ParseError(
                    "no cell is hidden and none is a mine, so this is no position and no board"
                )
            )
        self._readings.sort(key=lambda reading: reading.cost)

    @cached_property
    def best(self) -> SymbolRoles:
        """The one reading that convention and the rules leave."""
        sound = [reading for reading in self._readings if not reading.fault]
        best = next((r for r in islice(sound, _MOST_SOLVED) if r.doubt or r.fits), None)
        if best is None or best.doubt or self._is_told(self._readings[0]):
            best = self._despite_the_rules() or best
        if best is None or best.doubt:
            cause, usual = (
                "its symbols have no usual meaning that fits the rules",
                self._readings[0],
            )
            if usual.fault and not usual.doubt:
                cause += f" (as {_kind(usual)}, {usual.fault.message})"
                sound = [usual] * (not usual.is_board) + sound
            raise self._unclear(cause, sound)
        rivals = [r for r in sound if r.cost < best.cost + _TIE and r is not best]
        rivals = [r for r in rivals[:_MOST_SOLVED] if r.fits]
        if rivals and not self._is_told(best):
            raise self._unclear("this can be read in more ways than one", [best, *rivals, *sound])
        if not self._given and best.is_board and matrix.could_be(best.sheet.table.split.rows):
            raise AmbiguousRows(
                f"this can be a layout of mines, with {symbols.option(best.roles)}, "
                "or the adjacency matrix of a graph, with --from matrix"
            )
        return best

    def _is_told(self, reading: SymbolRoles) -> bool:
        named = (s in self._explained or symbols.is_number(s) for s in reading.roles)
        return bool(self._given) and all(named)

    def _despite_the_rules(self) -> SymbolRoles | None:
        """A position that contradicts itself is still read, if its symbols leave no doubt."""
        if told := [reading for reading in self._readings if self._is_told(reading)]:
            fits = (r for r in told if r.cost < told[0].cost + 2 and (told[1:] == [] or r.fits))
            if (reading := next(fits, told[0])).is_board and reading.fault:
                raise reading.fault
            return reading
        plain = [
            reading
            for reading in self._readings
            if reading.cost <= 0
            and not (reading.is_board or reading.doubt)
            and sum(role not in ("number", "flag") for role in reading.roles.values()) == 1
        ]
        return plain[0] if len(plain) == 1 else None

    def _unclear(self, cause: str, sound: list[SymbolRoles]) -> mswp.ParseError:
        offers: dict[str, str] = {}
        shapes = {reading.sheet.table.remarks for reading in sound[:2]}
        for reading in sound:
            option = symbols.option(reading.roles)
            if offers and (
                len(offers) == _MOST_OFFERED or reading.cost > sound[0].cost + DOUBT + 1
            ):
                break
            if "=" in option:
                offers.setdefault(option, f"{option} for {_kind(reading)}")
        if sound[1:] and len(shapes) == 1 and sound[0].roles == sound[1].roles:
            cause += f" (it may also be {_kind(sound[1])}: if so, put commas between the cells)"
        if len(shapes) > 1:
            doubtful = " and ".join(f"{part} may be {what}" for part, what in max(shapes, key=len))
            cause += f" ({doubtful}: if so, remove that)"
        if not offers:
            return mswp.ParseError(
                cause, fault.line if (fault := self._readings[0].fault) else None
            )
        return AmbiguousRows(f"{cause}: give {', or '.join(offers.values())}")

    def offer(self) -> str:
        return f"{symbols.option(self.best.roles)} makes it {_kind(self.best)}"

    def value(self) -> Value:
        sheet, roles = self.best.sheet, self.best.roles
        total, left = sheet.table.total, self.margins.settings.get("left")
        if total is None and left is not None:
            total = left + sum(sheet.counts[s] for s, role in roles.items() if role == "flag")
        return self.best.value(total)

    def read(self) -> Value:
        """The board or position, with notes on all that was worked out."""
        reading, value = self.best, self.value()
        for number, title in self.margins.titles:
            self._source.note(f"line {number} is skipped as a title: {excerpt(title.strip())}")
        for part, what in reading.sheet.table.remarks:
            self._source.note(f"took {part} for {what}")
        option = symbols.option(reading.roles)
        if not self._is_told(reading) and "=" in option:
            self._source.note(f"read as {_kind(reading)}, as if with {option}")
        return value


def _kind(reading: SymbolRoles) -> str:
    width, height = reading.sheet.table.size
    return f"a {'board' if reading.is_board else 'position'} of {width}x{height}"
