"""What all forms share, and the form that chooses among others."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Set
from copy import copy
from types import MappingProxyType
from typing import Any, Self, TypeAlias

from mswp.cells import Cell
from mswp.errors import Error
from mswp.forms.secrets import Secret, SecretValues, by_name
from mswp.forms.values import Value, as_value

Shows: TypeAlias = Callable[[Any], object]
Allowed: TypeAlias = Collection[Any] | Callable[[Any], object]

NO_SECRETS: SecretValues = MappingProxyType({})


class Form(ABC):
    """The base class of forms. A form measures some cells and secrets in a layout.

    A clue shows the measure, and a law restricts it.

    Attributes:
        cells: The cells that it reads.
        secrets: The secrets that it reads.
        items: Both, in the order in which they were given.
    """

    def __init__(self, items: Iterable[Cell], shows: Shows | None, allows: Allowed | None) -> None:
        self.items = as_items(items)
        if len(set(self.items)) < len(self.items):
            raise Error(f"a {type(self).__name__} names a cell or a secret twice")
        self.secrets = tuple([item for item in self.items if isinstance(item, Secret)])
        by_name(self.secrets)  # raises if two share a name
        self.cells = tuple([item for item in self.items if not isinstance(item, Secret)])
        if not (allows is None or callable(allows) or isinstance(allows, Container)):
            raise Error(f"`allows` is a collection such as {{2}}, or a test, not {allows!r:.60}")
        self.allows = allows
        self._shows = shows

    def check_as_clue(self) -> None:
        """Raise `Error` if it cannot be the form of a clue."""
        if self.allows is not None:
            raise Error("its form has `allows`, which is for laws: a clue takes `shows`")

    def check_as_law(self) -> None:
        """Raise `Error` if it cannot be part of a law."""
        if self._shows is not None:
            raise Error("its form has `shows`, which is for clues: a law takes `allows`")

    @abstractmethod
    def measure(self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS) -> Any:
        """Return the measure for these `mines` and `secrets`, to pass to `values` or `obeys`."""

    def result(self, measured: Any) -> Any:
        """What `shows` and `allows` are given."""
        return measured

    def values(self, measured: Any) -> frozenset[Value]:
        """Return the values that a clue may show for `measured`. With none, it shows `?`."""
        return _values(self._shows, self.result(measured))

    def all_values(self) -> frozenset[Value]:
        """All that a clue may show in some layout, as far as that is quick to list."""
        return frozenset()

    def obeys(self, measured: Any) -> bool:
        """Return whether a law allows `measured`."""
        if self.allows is None:
            raise Error(f"a {type(self).__name__} in a law or in Cases needs `allows`")
        result = self.result(measured)
        return bool(self.allows(result)) if callable(self.allows) else result in self.allows

    def breach(
        self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS
    ) -> Collection[Cell] | None:
        """Return the cells at which `mines` and `secrets` break this law, or None."""
        return None if self.obeys(self.measure(mines, secrets)) else self.cells

    def opens(self, value: Value) -> tuple[Cell, ...]:
        """The cells that open when a clue shows this value, which proves them all safe."""
        return ()

    def showing(self, function: Shows) -> Self:
        """Return the same clue, showing `function(value)` in place of each value."""
        changed = copy(self)
        changed._shows = lambda result: {
            shown for value in _values(self._shows, result) for shown in _values(function, value)
        }
        return changed


class Cases(Form):
    """A clue that is defined by one condition for each value.

    Args:
        cases: Maps each value to a form with `allows`. The cell can show the value if the layout
            obeys that form.
    """

    def __init__(self, cases: Mapping[Any, Form]) -> None:
        if not isinstance(cases, Mapping) or not all(isinstance(f, Form) for f in cases.values()):
            raise Error("Cases takes a mapping from values to forms")
        for form in cases.values():
            form.check_as_law()
        self.cases = {as_value(value): form for value, form in cases.items()}
        super().__init__({item: 0 for form in cases.values() for item in form.items}, None, None)

    def check_as_law(self) -> None:
        raise Error("Cases can only be the whole form of a clue")

    def measure(self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS) -> Set[Value]:
        return {value for value, form in self.cases.items() if form.breach(mines, secrets) is None}

    def values(self, measured: Set[Value]) -> frozenset[Value]:
        return frozenset(shown for value in measured for shown in _values(self._shows, value))

    def all_values(self) -> frozenset[Value]:
        return self.values(self.cases.keys())


def as_items(items: Iterable[Cell]) -> tuple[Cell, ...]:
    try:
        hash(listed := tuple(items))
    except TypeError as error:
        raise Error(f"a form takes a collection of cells, not {items!r:.60}") from error
    return listed


def _values(shows: Shows | None, result: object) -> frozenset[Value]:
    shown = result if shows is None else shows(result)
    return frozenset(map(as_value, shown if isinstance(shown, Set) else [shown]))
