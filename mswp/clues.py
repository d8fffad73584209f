"""What a board may have beside numbers: other clues, groups with a count, and laws."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import groupby
from typing import Any, Self, TypeAlias, TypeVar

import mswp
from mswp.cells import Cell, Graph, cells_of
from mswp.errors import Error
from mswp.forms import Connected, Scan, Sum, Value, as_value

T = TypeVar("T")


class _Cache(dict[Hashable, Any]):
    """Left behind by pickles and copies."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return dict, ()


class Rule(str):
    """The name of a kind of clue or of a law, which carries the function that declares it.

    So a value that names a plugin's rule can be solved without that plugin being given again.
    """

    function: Callable[..., Any]
    is_law = False
    built_in = False
    topology: str | None = None
    on_mine = False
    checks_marks = False

    def __new__(cls, name: str, function: Callable[..., Any], **traits: object) -> Self:
        rule = super().__new__(cls, name)
        vars(rule).update(traits, function=function)
        return rule

    @property
    def help(self) -> str:
        """The first paragraph of the function's docstring."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    def __reduce__(self) -> tuple[Callable[..., "Rule"], tuple[object, ...]]:
        """A built-in goes by name, so that a pickle outlives the place of its function."""
        if self.built_in:
            return rule_named, (str(self),)
        import cloudpickle

        return _unpickled, (str(self), cloudpickle.dumps(vars(self)))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @contextmanager
    def wrap_errors(self) -> Iterator[None]:
        """What the plugin's code raises within this block becomes an `Error` that names it."""
        try:
            yield
        except Error:
            raise
        except Exception as error:
            raise Error(f"{self.mention} failed: {type(error).__name__}: {error}") from error

    @property
    def mention(self) -> str:
        return f"the {'law' if self.is_law else 'clue'} {str(self)!r}"

    def cached(self, graph: Graph, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, worked out once for this rule on a frozen graph."""
        # On the graph itself, because forms refer to their graph, and must not keep it alive.
        if not isinstance(cache := vars(graph).get("_forms"), _Cache):
            cache = vars(graph)["_forms"] = _Cache()
        if (entry := (self.function, key)) not in cache:
            with self.wrap_errors():
                cache[entry] = make()
        found: T = cache[entry]
        return found

    def check_shape(self, graph: Graph) -> None:
        if self.topology is not None:
            shape = self.cached(graph, "shape", lambda: mswp.lattice(graph))
            if shape is None or shape.topology != self.topology:
                actual = "a graph of no named shape" if shape is None else shape.topology
                raise Error(f"{self.mention} needs a {self.topology}, and this board is {actual}")

    def form(self, graph: Graph, cell: Cell) -> Scan:
        """This kind of clue, on one cell."""

        def declared() -> Scan:
            self.check_shape(graph)
            if not isinstance(form := self.function(graph, cell), Scan):
                raise Error(f"{self.mention} gave {form!r:.60}, not a Sum, a Function or a Scan")
            cells_of(graph).subset(form.cells, self.mention)
            return form

        return self.cached(graph, ("form", cell), declared)

    def forms(self, graph: Graph, total: int | None) -> tuple[Scan | Connected, ...]:
        """The parts of this law."""

        def declared() -> tuple[Scan | Connected, ...]:
            self.check_shape(graph)
            wants_total = "total" in inspect.signature(self.function).parameters
            given = self.function(graph, total=total) if wants_total else self.function(graph)
            forms = tuple(given) if isinstance(given, Iterable) else (given,)
            for form in forms:
                if not isinstance(form, Scan | Connected):
                    raise Error(f"{self.mention} gave {form!r:.60}, not a form such as mswp.Sum")
                cells_of(graph).subset(form.cells, self.mention)
            return forms

        return self.cached(graph, ("forms", total), declared)


def _unpickled(name: str, traits: bytes) -> Rule:
    import pickle

    return Rule(name, **pickle.loads(traits))


def _number(graph: Graph, cell: Cell) -> Scan:
    """The number of mines among the cell's neighbours."""
    return Sum(graph[cell])


def _none(graph: Graph, cell: Cell) -> Scan:
    """A safe cell with no number."""
    return Sum((), shows=lambda _: "?")


NUMBER = Rule("number", _number, built_in=True)
NONE = Rule("none", _none, built_in=True)

Variant: TypeAlias = tuple[Rule, ...]
"""Laws, and the kinds of clue that cells are dealt, in alphabetical order. Empty is classic."""
RuleNames: TypeAlias = str | Iterable[str] | None


def rule_named(name: str) -> Rule:
    """The rule of a name. Only the plugin host knows the names, so the package is asked."""
    if isinstance(name, Rule):
        return name
    if name in (NUMBER, NONE):
        return NUMBER if name == NUMBER else NONE
    if len(found := mswp.variant([name, NONE])) != 2:
        raise Error(f"{name!r:.60} is not the name of one rule")
    return next(rule for rule in found if rule != NONE)


def split_names(names: RuleNames) -> list[str]:
    """`"liar quad"` or `["liar", "quad"]`, as single names."""
    if not isinstance(names, Iterable | None):
        raise Error(f"a variant is names such as 'liar quad', not {names!r:.60}")
    found: list[str] = []
    for name in [names] if isinstance(names, str) else names or ():
        if not isinstance(name, str):
            raise Error(f"a variant is names such as 'liar quad', not {name!r:.60}")
        found += [name] if isinstance(name, Rule) else name.replace(",", " ").split()
    return found


def as_variant(names: RuleNames, find: Callable[[str], Rule] = rule_named) -> Variant:
    """Numbers alone are what a board has anyway, so they make no variant."""
    rules = sorted({name if isinstance(name, Rule) else find(name) for name in split_names(names)})
    plain = dealt_kinds(tuple(rules)) == [NUMBER]
    return tuple(rule for rule in rules if not (plain and rule == NUMBER))


def dealt_kinds(variant: Variant) -> list[Rule]:
    """The kinds of clue that the safe cells of a variant have."""
    return [rule for rule in variant if not (rule.is_law or rule.on_mine)] or [NUMBER]


@dataclass(frozen=True, init=False)
class Clue:
    """What a cell shows, if that is not the true count of its neighbours.

    `kind` names a clue. `Clue("none")` is a safe cell with no number, which shows `?`.
    """

    kind: Rule
    value: Value

    def __init__(self, kind: str, value: object = "?") -> None:
        if not isinstance(kind, str):
            raise Error(f"a clue's kind is a name such as 'liar', not {kind!r:.60}")
        rule = rule_named(kind)
        if rule.is_law:
            raise Error(f"{kind} is a law, not a kind of clue")
        if (value == "?") != (rule == NONE):
            raise Error(f"a clue of the kind {kind} cannot show {value!r:.60}")
        vars(self).update(kind=rule, value=as_value(value))

    def __str__(self) -> str:
        return str(self.value)

    def opens(self, graph: Graph, cell: Cell) -> tuple[Cell, ...]:
        """The cells of this clue if its value proves them all safe, and otherwise none."""

        def cells() -> tuple[Cell, ...]:
            form = self.kind.form(graph, cell)
            return form.cells if form.proves_safe(self.value) else ()

        return (
            () if self.kind is NONE else self.kind.cached(graph, ("opens", cell, self.value), cells)
        )


@dataclass(frozen=True)
class Group:
    """Cells whose count of `mines` is shown from the start. A board works the count out.

    `one_run` says that the mines follow one another in the order of `cells`, or that they do not.
    Pictures fill the cells with `colour`, and put the count `at` an `(x, y, degrees)`.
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
        vars(self).update(cells=cells, mines=mines)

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
