"""A position: what a player sees."""

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from dataclasses import dataclass, fields
from functools import partial
from itertools import repeat
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from mswp.arrays import from_rows
from mswp.cells import Cell, Graph, cell_name, cells_of, frozen, same_graph
from mswp.clues import Clue, Group, as_groups, same_groups
from mswp.errors import Error
from mswp.notebook import SvgRepr
from mswp.rules import CLASSIC, NONE, NUMBER, RuleNames, Variant, as_variant

HIDDEN = -1
_NOTHING_MORE: dict[str, object] = {
    **dict.fromkeys(["marks", "known", "unread"], frozenset()),
    **dict.fromkeys(["clues", "beyond"], MappingProxyType({})),
    "groups": (),
    "variant": CLASSIC,
}


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Position(SvgRepr):
    """An immutable record of what a player sees. It can be inconsistent, and marks can be wrong.

    The arguments are available as attributes.

    Args:
        graph: The cells and their neighbours, as for a `Board`.
        numbers: The ordinary number in each revealed cell.
        total: The number of mines, or None if it is unknown.
        marks: The flagged cells.
        clues: What other revealed cells show: a value, a `Clue`, or None for no number.
        known: Mines that are given. They count as marked.
        groups: Groups of cells, each with its count.
        variant: The laws and kinds of clue, such as `"liar quad"`.
        beyond: For cells at a cut side, names for their neighbours that are out of sight.
        unread: Cells that could not be read from a screenshot. They are never advised as a guess.

    Raises:
        Error: If a cell is not in the graph or is both revealed and marked, or if a position with
            `beyond` has a total or a variant.
    """

    graph: Graph
    numbers: Mapping[Cell, int]
    total: int | None
    marks: frozenset[Cell]
    clues: Mapping[Cell, Clue]
    known: frozenset[Cell]
    groups: tuple[Group, ...]
    variant: Variant
    beyond: Mapping[Cell, frozenset[Hashable]]
    unread: frozenset[Cell]

    def __init__(
        self,
        graph: Graph,
        numbers: Mapping[Any, int] | None = None,
        total: int | None = None,
        marks: Iterable[Cell] = (),
        *,
        clues: Mapping[Any, object] | None = None,
        known: Iterable[Cell] = (),
        groups: Iterable[Group] = (),
        variant: RuleNames = None,
        beyond: Mapping[Any, Iterable[Hashable]] | None = None,
        unread: Iterable[Cell] = (),
    ) -> None:
        graph = frozen(graph)
        cells = cells_of(graph)
        numbers = require_mapping(
            numbers, "numbers must map each revealed cell to the number that it shows"
        )
        shown = {
            cell: require_non_negative(number, "a cell's number")
            for cell, number in numbers.items()
        }
        known = cell_set(graph, known, "known")
        marks = cell_set(graph, marks, "marks") | known
        total = None if total is None else require_non_negative(total, "the mine total")
        variant = as_variant(variant)
        others = _clues(graph, clues, shown, known, variant) if clues or variant else {}
        revealed = cells.subset(shown, "numbers").union(others.keys() - known)
        if both := marks & revealed:
            raise Error(f"the cell {first_name(graph, both)} is both revealed and marked")
        unread = cell_set(graph, unread, "unread")
        if both := unread & revealed:
            raise Error(f"the cell {first_name(graph, both)} is both revealed and unread")
        groups = as_groups(graph, groups)
        if blank := [group.name for group in groups if group.mines is None]:
            raise Error(f"the group {blank[0]!r} needs its count of mines")
        beyond = require_mapping(
            beyond, "beyond must map cells to their neighbours that are out of sight"
        )
        cells.subset(beyond, "beyond")
        unseen = {cell: frozenset(near) for cell, near in beyond.items() if near}
        if unseen and (total is not None or variant):
            what = "a variant" if variant else "a mine total"
            raise Error(f"a position that is cut from a larger board cannot have {what}")
        _set(
            self,
            graph=graph,
            numbers=MappingProxyType(shown),
            total=total,
            marks=marks,
            clues=MappingProxyType(others),
            known=known,
            groups=groups,
            variant=variant,
            beyond=MappingProxyType(unseen),
            unread=unread,
        )
        for law in variant.rules_with_laws:
            law.forms(graph, total)

    @staticmethod
    def from_array(cells: Any, total: int | None = None, topology: str = "grid") -> "Position":
        """Return a position on `topology` with this `total`, from the rows of integers in `cells`.

        A negative integer is a hidden cell. Small positions of one size share their graph, so do
        not change its attributes. Raises `Error` if `cells` is not a rectangle of integers.
        """
        graph, shown = from_rows(cells, topology, "cells")
        total = None if total is None else require_non_negative(total, "the mine total")
        position = Position.__new__(Position)
        _set(position, **_NOTHING_MORE, graph=graph, total=total, _packed=shown)
        return position

    if not TYPE_CHECKING:  # a type checker would accept any misspelt name

        def __getattr__(self, name: str) -> object:
            """An array's numbers are named on demand: that costs as much as a count."""
            if name != "numbers" or "_packed" not in vars(self):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            pairs = zip(cells_of(self.graph).nodes, numbers_by_index(self), strict=True)
            _set(self, numbers=MappingProxyType({cell: n for cell, n in pairs if n != HIDDEN}))
            return self.numbers

    @property
    def hidden(self) -> list[Cell]:
        """The cells that are not revealed, marked ones included, in node order."""
        cells = [cell for cell in self.graph if cell not in self.numbers]
        if self.clues:
            return [cell for cell in cells if cell not in self.clues or cell in self.known]
        return cells

    @property
    def classic(self) -> bool:
        """Whether the only information is ordinary numbers and the total."""
        return not (self.clues or self.known or self.groups or self.variant or self.beyond)

    def _said(self) -> tuple[object, ...]:
        first = self.numbers, self.total, self.marks
        return *first, self.clues, self.known, self.variant, self.beyond, self.unread

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        same = self._said() == other._said() and same_groups(self.groups, other.groups)
        return same and same_graph(self.graph, other.graph)

    def __hash__(self) -> int:
        return hash((frozenset(self.numbers.items()), self.total, self.marks))

    def __reduce__(self) -> tuple[Callable[..., "Position"], tuple[object, ...]]:
        first = self.graph, dict(self.numbers), self.total, self.marks
        more = {name: getattr(self, name) for name in ("known", "groups", "variant", "unread")}
        return partial(Position, clues=dict(self.clues), beyond=dict(self.beyond), **more), first

    def __repr__(self) -> str:
        revealed = len(self.graph) - len(self.hidden)
        sizes = f"{len(self.graph)} cells, {revealed} revealed, {len(self.marks)} marked"
        return f"<Position: {', '.join([sizes, f'total={self.total}', *self.variant])}>"


_FIELDS = [one.name for one in fields(Position)]


def _set(position: Position, **attributes: object) -> None:
    """Give a new position its attributes, although it is frozen."""
    for name, value in attributes.items():
        object.__setattr__(position, name, value)


def _clues(
    graph: Graph, given: object, numbers: dict[Cell, int], known: Set[Cell], variant: Variant
) -> dict[Cell, Clue]:
    """Each cell's `Clue`. Those that are true counts go to `numbers` instead."""
    given, clues = require_mapping(given, "clues must map cells to what they show"), {}
    if both := cells_of(graph).subset(given, "clues") & numbers.keys():
        raise Error(f"the cell {first_name(graph, both)} has both a number and another clue")
    for cell, shown in given.items():
        clue = as_clue(shown, variant)
        if clue.rule.on_mine != (cell in known):
            owner = "a known mine" if clue.rule.on_mine else "a safe cell"
            raise Error(f"{clue.rule.mention} at {first_name(graph, [cell])} needs {owner}")
        if clue.rule == NUMBER:
            numbers[cell] = require_non_negative(clue.value, "a cell's number")
        else:
            variant.check_clue(clue.rule, graph, cell)
            clues[cell] = clue
    kinds = variant.clue_rules
    if numbers and NUMBER not in kinds:
        raise Error(
            f"numbers are true counts, which no cell shows under {' and '.join(map(str, kinds))}: "
            f"give what the cells show as clues, or add 'number' to the variant"
        )
    for rule in variant.rules:
        rule.check_shape(graph)
    return clues


def as_clue(shown: object, variant: Variant) -> Clue:
    """None is a safe cell with no number, and a bare value has the variant's one kind of clue."""
    if isinstance(shown, Clue):
        return shown
    if shown is None or shown == "?":
        return Clue(NONE)
    if len(kinds := [kind for kind in variant.clue_rules if kind != NONE] or [NUMBER]) > 1:
        raise Error(
            f"{shown!r:.60} could be a clue of the kind {' or '.join(map(str, kinds))}: say which"
        )
    return Clue(kinds[0], shown)


def cell_set(graph: Graph, cells: Iterable[Cell], role: str) -> frozenset[Cell]:
    """Some cells of a frozen graph. A mapping to truth values chooses those that are true."""
    found = cells_of(graph).subset(cells, role)
    if not isinstance(cells, Mapping) or all(isinstance(v, Mapping) for v in cells.values()):
        return found  # networkx's views of nodes map them to their attributes
    if role == "revealed" and not all(type(v).__name__.startswith("bool") for v in cells.values()):
        return found  # a position's numbers, of which 0 is one
    if all(value is None for value in cells.values()):
        return found  # a dict that stands for an ordered set
    if strange := [v for v in cells.values() if not (isinstance(v, Hashable) and v in (0, 1))]:
        raise Error(
            f"{role} must be cells, or map cells to True or False, not to {strange[0]!r:.60}"
        )
    return frozenset(cell for cell, value in cells.items() if value)


def require_mapping(given: Any, complaint: str) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping | None):
        raise Error(complaint)
    return given or {}


def first_name(graph: Graph, cells: Iterable[Cell]) -> str:
    return cell_name(min(cells, key=cells_of(graph).index.__getitem__), quoted=True)


def copy_unchecked(position: Position, **changes: object) -> Position:
    """A copy with fields that are known to be right, for a game that makes many positions."""
    copy = Position.__new__(Position)
    _set(copy, **{name: getattr(position, name) for name in _FIELDS} | changes)
    return copy


def packed_numbers(position: Position) -> bytes | None:
    """The array that a position was made from, if any, as C ints. The kernel reads it as it is."""
    return vars(position).get("_packed")


def numbers_by_index(position: Position) -> list[int]:
    """Each cell's number in node order, or HIDDEN: all that an engine may know beside the total."""
    if packed := packed_numbers(position):
        return [number if number >= 0 else HIDDEN for number in memoryview(packed).cast("i")]
    return list(map(position.numbers.get, position.graph, repeat(HIDDEN)))


def require_non_negative(value: Any, role: str) -> int:
    """The value as an int from 0 up, or an error that names its role."""
    try:
        if (number := operator.index(value)) >= 0:
            return number
    except TypeError:
        pass
    raise Error(f"{role} must be a whole number from 0 up, not {value!r:.60}")
