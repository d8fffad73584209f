"""What the symbols of a table mean. Convention ranks the readings, and the rules veto."""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.lines import Line, at, excerpt
from mswp_plugins.formats.rows import symbols
from mswp_plugins.formats.rows.symbols import BLANK, DOUBT
from mswp_plugins.formats.rows.tables import Table
from mswp_plugins.formats.states import HOLE, Value, assemble
from mswp_plugins.formats.variant_data import VariantData, shows_counts

_MOST_SYMBOLS = 5  # besides numbers, and those that the user has explained
_MOST_TRIED = 300
SOLVED_CELLS = 20_000
_SOLVING_SECONDS = 5
_IN_BOARDS = {"mine": "M", "revealed": "R", "hole": HOLE}
_IN_POSITIONS = {"hidden": "H", "zero": "0", "flag": "F", "mine": "*", "safe": "S", "hole": HOLE}

Roles = Mapping[str, str]


class SymbolSummary:
    """A table on its lattice, summed up so that a reading is checked in a few steps."""

    def __init__(self, source: mswp.Source, table: Table, topology: Line | None) -> None:
        self.source, self.table, self.topology = source, table, topology
        self.cells = {
            (x, y): symbol for y, row in enumerate(table.split.rows) for x, symbol in enumerate(row)
        }
        self.counts = Counter(self.cells.values())

    @cached_property
    def graph(self) -> Any:
        return grids.lattice(self.source, *self.table.size, self.topology)

    @cached_property
    def surroundings(self) -> dict[tuple[str, tuple[str, ...]], Any]:
        """A cell for each way in which a symbol is surrounded."""
        found: dict[tuple[str, tuple[str, ...]], Any] = {}
        symbol = self.cells.__getitem__
        for cell, near in self.graph.adjacency():
            found.setdefault((symbol(cell), tuple(sorted(map(symbol, near)))), cell)
        return found


@dataclass(frozen=True, eq=False)
class SymbolRoles:
    """A role for each symbol. `cost` is how unusual it is, and with `doubt` it is only offered."""

    sheet: SymbolSummary
    roles: Roles
    is_board: bool
    cost: float
    doubt: bool
    fault: mswp.ParseError | None = None
    """Where a number is at odds with the cells beside it."""

    @cached_property
    def fits(self) -> bool:
        """Whether some layout fits. A position too large to decide at once is taken to."""
        if self.fault or self.is_board or len(self.sheet.cells) > SOLVED_CELLS:
            return not self.fault
        position = self.value(None)
        assert isinstance(position, mswp.Position)
        return has_layout(self.sheet.source, position)

    def value(self, total: int | None) -> Value:
        sheet, letters = self.sheet, {}
        played = not {"number", "zero"}.isdisjoint(self.roles.values())
        played &= not {"safe", "hidden"}.isdisjoint(self.roles.values())
        for symbol, role in self.roles.items():
            if not self.is_board:
                letters[symbol] = symbol if role == "number" else _IN_POSITIONS[role]
            else:  # the numbers of a solved board are not revealed, as those beside safe cells are
                seen = played and role in ("number", "zero")
                letters[symbol] = "R" if seen else _IN_BOARDS.get(role, "H")
        states = {cell: letters[symbol] for cell, symbol in sheet.cells.items()}
        if self.is_board:
            uncovered = sheet.table.split.uncovered or ()
            states |= {cell: "R" for cell in uncovered if states[cell] == "H"}
        else:
            states |= {cell: "?" for cell, state in states.items() if state == "H"}
        graph = sheet.graph
        if holes := [cell for cell, state in states.items() if state == HOLE]:
            graph = grids.lattice(sheet.source, *sheet.table.size, sheet.topology, holes)
        for (x, y), state in states.items() if len(graph) + len(holes) != len(states) else ():
            if state != HOLE and (x, y) not in graph:
                message = f"this topology has no cell at {x} {y}: name its symbol with hole="
                raise mswp.ParseError(message, sheet.table.line_of(y))
        return assemble(sheet.source, graph, states, total)


def has_layout(source: mswp.Source, position: mswp.Position) -> bool:
    """Whatever the total, which is often the counter on screen, and whatever the laws."""
    kinds = mswp.Variant(rule for rule in source.variant.rules if not rule.is_law)
    try:
        bare = VariantData(kinds, cut=[*source.cut]).added_to(replace(position, total=None))
    except mswp.Error:  # it takes more of the file to tell what the numbers are
        return True
    return mswp.analyse(bare, time_limit=_SOLVING_SECONDS).consistent is not False


def readings(sheet: SymbolSummary, given: Roles) -> Iterator[SymbolRoles]:
    """The likelier ways to give each symbol a role that make a board or a position."""
    table = sheet.table
    _check_alphabet(sheet, given)
    options = [symbols.costs(symbol, table.symbols, given) for symbol in table.symbols]
    if table.split.margin and BLANK in table.symbols and BLANK not in given:
        options[table.symbols.index(BLANK)] = {"zero": 0}
    choices = product(*(option.items() for option in options))
    for choice in heapq.nsmallest(_MOST_TRIED, choices, lambda c: sum(cost for _, cost in c)):
        roles = dict(zip(table.symbols, (role for role, _ in choice), strict=True))
        told = bool(given) and all(s in given or symbols.is_number(s) for s in roles)
        if (is_board := _is_board(roles, given, told)) is not None:
            fault, oddities = _check(sheet, roles, is_board)
            costs = [cost for _, cost in choice] + _oddities(sheet, roles, given, is_board)
            costs = [0] if told else costs + oddities
            yield SymbolRoles(
                sheet, roles, is_board, table.cost + sum(costs), max(costs) >= DOUBT, fault
            )


def _check_alphabet(sheet: SymbolSummary, given: Roles) -> None:
    strange = [s for s in sheet.table.symbols if not (s in given or symbols.is_number(s))]
    wrong = [s for s in strange if len(s) > 1 and not symbols.is_usual(s) and s[0] not in "-:"]
    if len(strange) > _MOST_SYMBOLS or len(wrong) > 2 or "..." in wrong:
        rarest = min(wrong or strange, key=lambda s: (symbols.is_usual(s), sheet.counts[s]))
        row = next(y for (_, y), symbol in sheet.cells.items() if symbol == rarest)
        with at(sheet.table.line_of(row)):
            raise mswp.ParseError(f"{excerpt(rarest)} is no cell that mswp knows")


def _is_board(roles: Roles, given: Roles, told: bool) -> bool | None:
    """Whether these roles make a board or a position. None if they make neither."""
    used = set(roles.values()) - {"hole"}
    numbered = bool(used & {"number", "zero"})
    if "revealed" in used:
        return True if used <= {"revealed", "mine", "hidden", "safe"} else None
    if roles.get("0") == "safe" and "number" in used:
        return None
    if "mine" in used and "flag" not in used:
        # In our own boards, and so in what a user says, a hidden cell is one without a mine.
        sure = all(s in given or s in "Hh" for s, role in roles.items() if role == "hidden")
        if "hidden" not in used or (sure and not numbered and "safe" not in used):
            checked = "number" in used or ("zero" not in used and used != {"mine"})
            return True if told or checked else None
    if used == {"safe"}:
        return True
    return False if "hidden" in used or (told and used) else None


def _oddities(sheet: SymbolSummary, roles: Roles, given: Roles, is_board: bool) -> list[float]:
    """What speaks against a reading as a whole, before any number is looked at."""
    used = Counter("zero" if s == "0" and role == "number" else role for s, role in roles.items())
    explained = Counter(role for s, role in roles.items() if s in given)
    costs: list[float] = [
        DOUBT
        for role, count in used.items()
        if role != "number" and count > max(1, explained[role])
    ]
    mines = sum(sheet.counts[s] for s, role in roles.items() if role == "mine")
    numbered = used["number"] or used["zero"]
    total = sheet.table.total if sheet.source.total is None else sheet.source.total
    if is_board:
        crowded = 2 * mines > len(sheet.cells) and not numbered and roles.get("*") != "mine"
        costs += [DOUBT * (crowded and "M" not in roles), total not in (None, mines)]
        costs += [2 * bool(numbered and used["safe"])]
        if used["safe"] or not numbered:  # the rules cannot bear out a guess at a strange symbol
            strange = [s for s in roles if not (s in given or symbols.is_usual(s) or s.isdigit())]
            costs += [DOUBT * bool(strange)]
    else:
        known = [s for s, role in roles.items() if role in ("mine", "safe")]
        # Beside a symbol that may be a 0, a * is more likely a mine of a solved board.
        usual = 0 if roles.keys() & {"?", "H"} else 1
        costs += [usual if s in ("*", "S", "💣") or s in given else DOUBT for s in known]
        costs += [DOUBT * (not used["number"] and len(roles) > 1 and "H" not in roles)]
        costs += [DOUBT * (sheet.table.split.uncovered is not None)]
    return costs


def _check(
    sheet: SymbolSummary, roles: Roles, is_board: bool
) -> tuple[mswp.ParseError | None, list[float]]:
    """The first number that its neighbours rule out, and what else the numbers speak against."""
    unflooded = overflagged = unseen = False
    if {"number", "zero"}.isdisjoint(roles.values()):
        return None, []
    if not shows_counts(sheet.source.variant):
        lost = mswp.ParseError("a board's numbers must be true counts: write it in H, M and R")
        return lost if is_board else None, []
    for (symbol, near), (x, y) in sheet.surroundings.items():
        role, around = roles[symbol], [roles[other] for other in near]
        unseen |= role == "mine" and "number" not in around
        if role not in ("number", "zero"):
            continue
        number, mines = int(symbol) if role == "number" else 0, around.count("mine")
        flags, hidden = around.count("flag"), 0 if is_board else around.count("hidden")
        # Beyond a cut side there is room for more, and the search for a layout counts it.
        if number < mines or (number > mines + flags + hidden and not sheet.source.cut):
            what = "mine" if is_board or number < mines else "hidden cell"
            beside = counted(mines + (flags + hidden) * (number > mines), what)
            message = f"the {number} at {x} {y} is beside {beside}"
            return mswp.ParseError(message, sheet.table.line_of(y)), []
        unflooded |= role == "zero" and hidden > 0  # a game opens the cells around a 0
        overflagged |= mines + flags > number
    # Numbers that match several mines exactly are a solved board, and hardly a finished game.
    mines = sum(sheet.counts[s] for s, role in roles.items() if role == "mine")
    solved = is_board and mines > 1 and not unseen and "safe" not in roles.values()
    return None, [2 * unflooded, 2 * overflagged, -0.75 * solved]
