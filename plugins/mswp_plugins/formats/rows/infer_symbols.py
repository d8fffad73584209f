"""The possible meanings of a table's symbols, ranked by convention and checked by the rules."""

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
from mswp_plugins.formats.lines import Line, excerpt
from mswp_plugins.formats.rows import minesolve, symbols
from mswp_plugins.formats.rows.symbols import BLANK, UNUSUAL
from mswp_plugins.formats.rows.tables import Table
from mswp_plugins.formats.states import HOLE, Value, assemble
from mswp_plugins.formats.variant_data import VariantData, shows_counts

_MOST_SYMBOLS = 5  # besides numbers, and those that the user has named
_MOST_TRIED = 300
_MOST_SOLVED_CELLS = 20_000
_SOLVING_SECONDS = 5
_IN_BOARDS = {"mine": "M", "revealed": "R", "hole": HOLE}
_IN_POSITIONS = {"hidden": "?", "zero": "0", "flag": "F", "mine": "*", "safe": "S", "hole": HOLE}

Roles = Mapping[str, str]


@dataclass
class Grid:
    """A table on its lattice, summarised so that a reading is quick to check."""

    source: mswp.Source
    table: Table
    topology: Line | None
    given: Roles
    """The roles that the user has named."""
    has_variant_lines: bool
    may_be_minesolve: bool

    @cached_property
    def cells(self) -> dict[tuple[int, int], str]:
        rows = self.table.split.rows
        return {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells.values())

    @cached_property
    def graph(self) -> Any:
        return grids.lattice(self.source, *self.table.size, self.topology)

    @cached_property
    def neighbourhoods(self) -> dict[tuple[str, tuple[str, ...]], Any]:
        """One cell for each combination of a symbol and its neighbours' symbols."""
        found: dict[tuple[str, tuple[str, ...]], Any] = {}
        symbol = self.cells.__getitem__
        for cell, near in self.graph.adjacency():
            found.setdefault((symbol(cell), tuple(sorted(map(symbol, near)))), cell)
        return found

    def touches(self, symbol: str, others: str) -> bool:
        return any(own == symbol and set(near) & set(others) for own, near in self.neighbourhoods)

    @property
    def is_explicit(self) -> bool:
        """Whether the user has named every symbol that is not a number."""
        named = (s in self.given or symbols.is_number(s) for s in self.table.symbols)
        return bool(self.given) and all(named)


@dataclass(frozen=True, eq=False)
class Reading:
    """A role for each symbol. The lower its `cost`, the more usual it is."""

    grid: Grid
    roles: Roles
    is_board: bool
    cost: float
    is_unusual: bool
    """Such a reading is offered, but never assumed."""
    fault: mswp.ParseError | None
    """The first number that its neighbours rule out."""
    is_minesolve: bool = False

    def __str__(self) -> str:
        width, height = self.grid.table.size
        return f"a {'board' if self.is_board else 'position'} of {width}x{height}"

    @cached_property
    def fits(self) -> bool:
        """Whether some layout fits. A position that is too large to solve is assumed to."""
        if self.fault or self.is_board or len(self.grid.cells) > _MOST_SOLVED_CELLS:
            return not self.fault
        position = self.value(None)
        assert isinstance(position, mswp.Position)
        return has_layout(self.grid.source, position)

    def value(self, total: int | None) -> Value:
        grid, letters, used = self.grid, {}, set(self.roles.values())
        # The numbers of a solved board are hidden. Beside unnumbered safe cells they are revealed.
        in_play = used & {"number", "zero"} and used & {"safe", "hidden"}
        for symbol, role in self.roles.items():
            if not self.is_board:
                letters[symbol] = symbol if role == "number" else _IN_POSITIONS[role]
            elif in_play and role in ("number", "zero"):
                letters[symbol] = "R"
            else:
                letters[symbol] = _IN_BOARDS.get(role, "H")
        states = {cell: letters[symbol] for cell, symbol in grid.cells.items()}
        states |= {cell: "R" for cell in grid.table.split.uncovered or () if states[cell] == "H"}
        graph = grid.graph
        if holes := [cell for cell, state in states.items() if state == HOLE]:
            graph = grids.lattice(grid.source, *grid.table.size, grid.topology, holes)
        for (x, y), state in states.items():
            if state != HOLE and (x, y) not in graph:
                message = f"this topology has no cell at {x} {y}: name its symbol with hole="
                raise mswp.ParseError(message, grid.table.line_of(y))
        return assemble(grid.source, graph, states, total)


def has_layout(source: mswp.Source, position: mswp.Position) -> bool:
    """Whether a layout fits the clues. The total, often a counter on screen, is ignored."""
    kinds = mswp.Variant(rule for rule in source.variant.rules if not rule.is_law)
    try:
        bare = VariantData(kinds, cut=[*source.cut]).added_to(replace(position, total=None))
    except mswp.Error:  # it takes more of the file to tell what the numbers are
        return True
    return mswp.analyse(bare, time_limit=_SOLVING_SECONDS).consistent is not False


def readings(grid: Grid) -> Iterator[Reading]:
    """The likelier ways to give each symbol a role that make a board or a position."""
    table = grid.table
    _check_alphabet(grid)
    options = [symbols.costs(symbol, table.symbols, grid.given) for symbol in table.symbols]
    if table.split.padded and BLANK in table.symbols:
        options[table.symbols.index(BLANK)] = {"zero": 0}
    if as_minesolve := _minesolve_reading(grid):
        yield as_minesolve
    choices = product(*(option.items() for option in options))
    for choice in heapq.nsmallest(_MOST_TRIED, choices, lambda c: sum(cost for _, cost in c)):
        roles = dict(zip(table.symbols, (role for role, _ in choice), strict=True))
        is_board = _is_board(grid, roles)
        if is_board is None or (as_minesolve and roles == as_minesolve.roles):
            continue
        fault, costs = _check_numbers(grid, roles, is_board)
        if table.split.padded and not grid.is_explicit and (fault or costs[:1] > [0]):
            continue
        if not grid.is_explicit:
            costs += [cost for _, cost in choice] + _penalties(grid, roles, is_board)
        is_unusual = any(cost >= UNUSUAL for cost in costs)
        yield Reading(grid, roles, is_board, table.cost + sum(costs), is_unusual, fault)


def _minesolve_reading(grid: Grid) -> Reading | None:
    """Minesolve's meaning, which is preferred wherever a game could show it."""
    table, used = grid.table, set(grid.table.symbols)
    if not grid.may_be_minesolve or table.remarks or table.split.padded:
        return None
    if sum(len(line.text) == table.size[0] for line in table.lines) != table.size[1]:
        return None  # its cells are not joined, or a blank row is left out
    if grid.touches(BLANK, minesolve.HIDDEN) or ("0" in used and BLANK in table.borders):
        return None
    roles = {s: "number" if s.isdigit() else "zero" if s == BLANK else "hidden" for s in used}
    # Dots that touch no other hidden symbol are more likely the 0s.
    dotted = "." in used and used & set("xX?") and used.isdisjoint([BLANK, "0"])
    cost = UNUSUAL - 0.5 if dotted and not grid.touches(".", "xX?") else -2
    fault = _check_numbers(grid, roles, is_board=False)[0]
    return Reading(grid, roles, False, cost, False, fault, is_minesolve=True)


def _check_alphabet(grid: Grid) -> None:
    strange = [s for s in grid.table.symbols if not (s in grid.given or symbols.is_number(s))]
    wrong = [s for s in strange if len(s) > 1 and not symbols.is_usual(s) and s[0] not in "-:"]
    if len(strange) > _MOST_SYMBOLS or len(wrong) > 2 or "..." in wrong:
        rarest = min(wrong or strange, key=lambda s: (symbols.is_usual(s), grid.counts[s]))
        row = next(y for (_, y), symbol in grid.cells.items() if symbol == rarest)
        message = f"{excerpt(rarest)} is not a cell that mswp knows"
        raise mswp.ParseError(message, grid.table.line_of(row))


def _is_board(grid: Grid, roles: Roles) -> bool | None:
    """Whether these roles make a board or a position. None if they make neither."""
    used = set(roles.values()) - {"hole"}
    numbered = bool(used & {"number", "zero"})
    if "revealed" in used:
        return True if used <= {"revealed", "mine", "hidden", "safe"} else None
    if roles.get("0") == "safe" and "number" in used:
        return None
    if "mine" in used and "flag" not in used:
        # In our own boards, and so in what a user says, a hidden cell is one without a mine.
        sure = all(s in grid.given or s in "Hh" for s, role in roles.items() if role == "hidden")
        if "hidden" not in used or (sure and not numbered and "safe" not in used):
            checked = "number" in used or ("zero" not in used and used != {"mine"})
            return True if grid.is_explicit or checked else None
    if used == {"safe"}:
        return True
    won = {"flag", "number"} <= used <= {"flag", "number", "zero"}
    return False if "hidden" in used or won or (grid.is_explicit and used) else None


def _penalties(grid: Grid, roles: Roles, is_board: bool) -> list[float]:
    """The costs of a reading as a whole, before any number is looked at."""
    used = Counter("zero" if s == "0" and role == "number" else role for s, role in roles.items())
    allowed = Counter(role for s, role in roles.items() if s in grid.given)
    costs: list[float] = []
    for role, count in used.items():
        starred = role == roles.get("*") == "flag"  # stars may stand beside other flags
        if role != "number" and count > max(1, allowed[role]) + starred:
            costs.append(UNUSUAL)
    if any(roles[symbol] == "hole" for symbol in grid.table.borders):  # a wall round the board
        costs.append(-0.25)
    if not is_board:
        return costs + _position_penalties(grid, roles)
    mines = sum(grid.counts[s] for s, role in roles.items() if role == "mine")
    numbered = used["number"] or used["zero"]
    total = grid.table.total if grid.source.total is None else grid.source.total
    if total not in (None, mines):
        costs.append(1)
    if numbered and used["safe"]:
        costs.append(2)
    crowded = 2 * mines > len(grid.cells) and roles.get("*") != "mine" and "M" not in roles
    if crowded and not numbered:
        costs.append(UNUSUAL)
    strange = not all(s in grid.given or symbols.is_usual(s) or s.isdigit() for s in roles)
    if strange and (used["safe"] or not numbered):  # the rules cannot confirm such a guess
        costs.append(UNUSUAL)
    return costs


def _position_penalties(grid: Grid, roles: Roles) -> list[float]:
    used, costs = set(roles.values()), list[float]()
    star_is_ours = grid.has_variant_lines or "M" in roles or ("H" in roles and "number" in used)
    # Beside a symbol that may be a 0, a * is more likely a mine of a solved board.
    usual = 0 if roles.keys() & {"?", "H"} else 1
    for symbol, role in roles.items():
        if role in ("mine", "safe"):
            plain = symbol in ("S", "💣", *grid.given) or (symbol == "*" and star_is_ours)
            costs.append(usual if plain else UNUSUAL)
        elif symbol == "*" and role == "flag" and symbol not in grid.given:
            costs.append(UNUSUAL if star_is_ours or "hidden" not in used else usual)
    numbered = any(role == "number" and symbol != "0" for symbol, role in roles.items())
    if not numbered and len(roles) > 1 and "H" not in roles:
        costs.append(UNUSUAL)
    if grid.table.split.uncovered is not None:
        costs.append(UNUSUAL)
    return costs


def _check_numbers(
    grid: Grid, roles: Roles, is_board: bool
) -> tuple[mswp.ParseError | None, list[float]]:
    """The first number that its neighbours rule out, or else the costs that the numbers add."""
    unflooded = overflagged = unseen = False
    if {"number", "zero"}.isdisjoint(roles.values()):
        return None, []
    if not shows_counts(grid.source.variant):
        lost = mswp.ParseError("a board's numbers must be true counts: write it in H, M and R")
        return lost if is_board else None, []
    for (symbol, near), (x, y) in grid.neighbourhoods.items():
        role, around = roles[symbol], [roles[other] for other in near]
        unseen |= role == "mine" and "number" not in around
        if role not in ("number", "zero"):
            continue
        number, mines = int(symbol) if role == "number" else 0, around.count("mine")
        flags, hidden = around.count("flag"), 0 if is_board else around.count("hidden")
        message = None
        if number < mines or (is_board and number > mines):
            message = f"the {number} at {x} {y} is beside {counted(mines, 'mine')}"
        elif number > mines + flags + hidden and not grid.source.cut:
            beside = counted(mines + flags + hidden, "hidden cell")
            message = f"the {number} at {x} {y} is beside {beside}"
        elif symbol == BLANK and flags + hidden and BLANK in grid.table.borders:
            message = f"the blank at {x} {y} is a 0 beside a hidden cell: remove any blank margin"
        if message:
            return mswp.ParseError(message, grid.table.line_of(y)), []
        unflooded |= role == "zero" and hidden > 0  # a game opens the cells around a 0
        overflagged |= mines + flags > number
    # Numbers that match several mines exactly are a solved board, and hardly a finished game.
    mines = sum(grid.counts[s] for s, role in roles.items() if role == "mine")
    solved = is_board and mines > 1 and not unseen and "safe" not in roles.values()
    if overflagged and roles.get("*") == "flag" and "?" not in roles:
        return None, [UNUSUAL]
    return None, [2 if unflooded else 0, 2 if overflagged else 0, -0.75 if solved else 0]
