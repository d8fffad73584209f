"""What a board may have beside numbers: other clues, and groups with a count."""

from collections.abc import Hashable, Iterable, Set
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import groupby
from typing import Any

from mswp import rules
from mswp.cells import Cell, Graph, cells_of
from mswp.errors import Error
from mswp.forms import Value, as_value
from mswp.rules import NONE, Rule

# Stored pickles look for these names here.
rule_named = rules.built_in_rule
_unpickled = rules.unpickle_rule


@dataclass(frozen=True, init=False)
class Clue:
    """What a cell shows in place of its ordinary number. `Clue("none")` shows `?`.

    Args:
        kind: The name of a kind of clue, or its `Rule`. The attribute `rule` has the `Rule`.
        value: What the cell shows: an integer, a word or a tuple.

    Raises:
        Error: If `kind` is unknown or is a law.
    """

    kind: str
    value: Value
    rule: Rule = field(compare=False, repr=False)

    def __init__(self, kind: str | Rule, value: object = "?") -> None:
        if not isinstance(kind, str | Rule):
            raise Error(f"a clue's kind is a name such as 'liar', not {kind!r:.60}")
        rule = rules.rule_named(kind)
        if rule.is_law:
            raise Error(f"{kind} is a law, not a kind of clue")
        if (value == "?") != (rule == NONE):
            raise Error(f"a clue of the kind {kind} cannot show {value!r:.60}")
        object.__setattr__(self, "kind", rule.name)
        object.__setattr__(self, "value", as_value(value))
        object.__setattr__(self, "rule", rule)

    def __getstate__(self) -> dict[str, Any]:
        return {"kind": self.rule, "value": self.value}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Clue.__init__(self, **state)

    def __str__(self) -> str:
        return str(self.value)

    @property
    def text(self) -> str:
        """The value as it is drawn."""
        return self.rule.text_of(self.value)

    def opens(self, graph: Graph, cell: Cell) -> tuple[Cell, ...]:
        """Return the cells of `graph` that open automatically when `cell` shows this clue."""
        if self.rule is NONE:
            return ()
        form = self.rule.form(graph, cell)
        return self.rule.cached(graph, ("opens", cell, self.value), lambda: form.opens(self.value))


@dataclass(frozen=True)
class Group:
    """A set of cells whose mine count is shown from the start.

    Attributes:
        name: What explanations call the group.
        cells: Its cells.
        mines: The count. A `Board` computes it, and a `Position` requires it.
        one_run: Whether the mines are consecutive in `cells`, or None if the player is not told.
        colour: The colour of the cells in pictures.
        at: Where pictures put the count, as `(x, y, degrees)`.
    """

    name: str
    cells: tuple[Cell, ...]
    mines: int | None = None
    _: KW_ONLY
    one_run: bool | None = None
    colour: str | None = field(default=None, compare=False)
    at: tuple[float, float, float] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and self.name):
            raise Error(f"a group needs a name, not {self.name!r:.60}")
        try:
            cells = tuple(self.cells)
            repeated = len(set(cells)) < len(cells)
        except TypeError:
            raise Error(f"the group {self.name!r} needs a collection of cells") from None
        if repeated:
            raise Error(f"the group {self.name!r} names a cell twice")
        if self.one_run is not None and isinstance(self.cells, Set):
            raise Error(f"the group {self.name!r} has runs, so its cells need an order")
        mines = None if self.mines is None else as_value(self.mines)
        if isinstance(mines, str) or (mines or 0) < 0:
            raise Error(f"the group {self.name!r} cannot hold {mines!r:.60} mines")
        object.__setattr__(self, "cells", cells)
        object.__setattr__(self, "mines", mines)

    def __str__(self) -> str:
        """The count as Hexcells shows it: `3`, `{3}` in one run, or `-3-` in several."""
        return {None: "{}", True: "{{{}}}", False: "-{}-"}[self.one_run].format(self.mines)


def in_one_run(cells: Iterable[Cell], mines: Set[Cell]) -> bool:
    return sum(mine for mine, _ in groupby(cell in mines for cell in cells)) <= 1


def as_groups(graph: Graph, groups: Iterable[Group]) -> tuple[Group, ...]:
    """Checked, and with the cells in node order where their order says nothing."""
    if not isinstance(groups, Iterable):
        raise Error(f"groups must be a collection of mswp.Group, not {groups!r:.60}")
    cells, found = cells_of(graph), dict[str, Group]()
    for group in groups:
        if not isinstance(group, Group):
            raise Error(f"groups must be a collection of mswp.Group, not of {group!r:.60}")
        if group.name in found:
            raise Error(f"two groups have the name {group.name!r}")
        cells.subset(group.cells, f"the group {group.name!r}")
        if group.one_run is None:
            ordered = tuple(sorted(group.cells, key=cells.index.__getitem__))
            group = group if ordered == group.cells else replace(group, cells=ordered)
        found[group.name] = group
    return tuple(found.values())


def same_groups(one: tuple[Group, ...], other: tuple[Group, ...]) -> bool:
    """Whatever their order, and the order of nodes."""

    def said(group: Group) -> Hashable:
        cells = frozenset(group.cells) if group.one_run is None else group.cells
        return group.name, cells, group.mines, group.one_run

    return set(map(said, one)) == set(map(said, other))
