"""A position: what a player sees."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from mswp.cells import Cell, Graph, cell_name, cells_of, frozen, same_graph
from mswp.errors import Error
from mswp.notebook import SvgRepr

HIDDEN = -1


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Position(SvgRepr):
    """A frozen value: a graph, the numbers shown, the mine total (None if unknown), and the marks.

    It need not be consistent, and its marks may be wrong.
    """

    graph: Graph
    numbers: Mapping[Cell, int]
    total: int | None
    marks: frozenset[Cell]

    def __init__(
        self,
        graph: Graph,
        numbers: Mapping[Any, int] | None = None,
        total: int | None = None,
        marks: Iterable[Cell] = (),
    ) -> None:
        graph = frozen(graph)
        cells = cells_of(graph)
        if not isinstance(numbers := {} if numbers is None else numbers, Mapping):
            raise Error("numbers must map each revealed cell to the number that it shows")
        shown = {cell: natural(number, "a cell's number") for cell, number in numbers.items()}
        marks = cells.subset(marks, "marks")
        if both := marks & cells.subset(shown, "numbers"):
            name = cell_name(min(both, key=cells.index.__getitem__), quoted=True)
            raise Error(f"the cell {name} is both revealed and marked")
        total = None if total is None else natural(total, "the mine total")
        vars(self).update(graph=graph, numbers=MappingProxyType(shown), total=total, marks=marks)

    @property
    def hidden(self) -> list[Cell]:
        """The cells that are not revealed, marked ones included, in node order."""
        return [cell for cell in self.graph if cell not in self.numbers]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        same = (self.numbers, self.total, self.marks) == (other.numbers, other.total, other.marks)
        return same and same_graph(self.graph, other.graph)

    def __hash__(self) -> int:
        return hash((frozenset(self.numbers.items()), self.total, self.marks))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Position, (self.graph, dict(self.numbers), self.total, self.marks)

    def __repr__(self) -> str:
        sizes = f"{len(self.graph)} cells, {len(self.numbers)} revealed, {len(self.marks)} marked"
        return f"<Position: {sizes}, total={self.total}>"


def shown_of(position: Position) -> list[int]:
    """Each cell's number in node order, or HIDDEN: all that an engine may know beside the total."""
    number = position.numbers.get
    return [number(cell, HIDDEN) for cell in cells_of(position.graph).nodes]


def natural(value: Any, role: str) -> int:
    """The value as an int from 0 up, or an error that names its role."""
    try:
        if (number := operator.index(value)) >= 0:
            return number
    except TypeError:
        pass
    raise Error(f"{role} must be a whole number from 0 up, not {value!r:.60}")
