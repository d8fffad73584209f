"""The four forms in which a clue or a law is declared.

A form measures the mines in some cells. The game evaluates it on the true layout and the solver
inverts it, so the two cannot disagree.
"""

import operator
import re
import sys
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Set
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from mswp.cells import Cell, Graph
from mswp.errors import Error

Value: TypeAlias = int | str
"""What a clue shows."""
Allowed: TypeAlias = Collection[Any] | Callable[[Any], object]

_FEW_CELLS = 14
_MAX_STATES = 300_000
_MAX_STATE_BYTES = 200 * 2**20


def as_value(shown: object) -> Value:
    """A whole number, or one word. A tuple's parts are joined by commas, and an empty one is 0."""
    if isinstance(shown, tuple | list):
        shown = ",".join(map(str, shown)) or 0
    if not isinstance(shown, str):
        try:
            return int(operator.index(shown))  # type: ignore[arg-type]
        except TypeError:
            raise Error(
                f"a clue shows a whole number, a word or a tuple, not {shown!r:.60}"
            ) from None
    if not shown.isprintable() or shown.split() != [shown]:
        raise Error(f"a clue shows one word, not {shown!r:.60}")
    return int(shown) if re.fullmatch("0|-?[1-9][0-9]{0,17}", shown) else shown


def _listed(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    try:
        hash(listed := tuple(cells))
    except TypeError as error:
        raise Error(f"a form takes a collection of cells, not {cells!r:.60}") from error
    return listed


class Automaton(NamedTuple):
    """A scan with its states numbered.

    `layers[i][state]` has the next state if the cell `i` is safe, and if it is a mine. It starts in
    the state 0, and ends in an index into `last_states`.
    """

    layers: list[list[tuple[int, int]]]
    last_states: list[Any]


class Scan:
    """A step function along a line of cells: `state = step(state, cell, is_mine)`, from `start`.

    In a clue, `shows(state)` is what the last state shows, or a set of values of which the cell
    shows one. In a law, `allows` holds the last states that obey it, or is a test of one.
    """

    def __init__(
        self,
        cells: Iterable[Cell],
        start: Hashable,
        step: Callable[[Any, Cell, bool], Hashable],
        *,
        shows: Callable[[Any], object] | None = None,
        allows: Allowed | None = None,
    ) -> None:
        self.cells = _listed(cells)
        if len(set(self.cells)) < len(self.cells):
            raise Error(f"a {type(self).__name__} names a cell twice")
        self.start = start
        self.step = step
        self._shows = shows
        self._allows = allows

    def result(self, state: Any) -> Any:
        """What `shows` and `allows` are given."""
        return state

    def measure(self, mines: Set[Cell]) -> Any:
        """The last state, for a layout."""
        state = self.start
        for cell in self.cells:
            state = self.step(state, cell, cell in mines)
        return state

    def values(self, state: Any) -> frozenset[Value]:
        """What a clue may show for a last state."""
        shown = self.result(state)
        shown = shown if self._shows is None else self._shows(shown)
        return frozenset(map(as_value, shown if isinstance(shown, Set) else [shown]))

    def obeys(self, state: Any) -> bool:
        """Whether a law allows a last state."""
        if self._allows is None:
            raise Error(f"a {type(self).__name__} in a law needs `allows`")
        result = self.result(state)
        return bool(self._allows(result)) if callable(self._allows) else result in self._allows

    def breach(self, mines: Set[Cell]) -> Collection[Cell] | None:
        """The cells at which a layout breaks this part of a law, or None if it does not."""
        return None if self.obeys(self.measure(mines)) else self.cells

    def proves_safe(self, value: Value) -> bool:
        """Whether no layout with a mine in these cells shows the value."""
        if value not in self.values(self.measure(frozenset())):
            return False
        layers, last_states = self.automaton
        empty, mined = 0, set[int]()
        for layer in layers:
            mined = {after for state in mined for after in layer[state]} | {layer[empty][1]}
            empty = layer[empty][0]
        return all(value not in self.values(last_states[state]) for state in mined)

    @cached_property
    def automaton(self) -> Automaton:
        """Raises `Error` if there are too many states."""
        layers, states, room = [], [self.start], _MAX_STATES
        for cell in self.cells:
            numbers: dict[Hashable, int] = {}
            layer, size = [], 0
            for state in states:
                safe, mine = self.step(state, cell, False), self.step(state, cell, True)
                to_safe = numbers.setdefault(safe, len(numbers))
                layer.append((to_safe, numbers.setdefault(mine, len(numbers))))
                size += sys.getsizeof(safe) + sys.getsizeof(mine)
                if len(numbers) > room or size > _MAX_STATE_BYTES:
                    raise Error(
                        f"a Scan has too many states (the limit is {_MAX_STATES:,}, or fewer if "
                        "they are large): let its state hold less"
                    )
            layers.append(layer)
            states, room = list(numbers), room - len(numbers)
        return Automaton(layers, states)


class Sum(Scan):
    """The number of mines in any number of cells. A mapping gives each cell a whole weight."""

    def __init__(
        self,
        cells: Iterable[Cell] | Mapping[Cell, int],
        *,
        shows: Callable[[int], object] | None = None,
        allows: Allowed | None = None,
    ) -> None:
        # `graph[cell]` is a mapping too, to each edge's attributes.
        weighted = isinstance(cells, Mapping) and not isinstance(cells, nx.coreviews.AtlasView)
        super().__init__(cells, 0, self._add, shows=shows, allows=allows)
        self.weights: dict[Cell, int] = dict.fromkeys(self.cells, 1)
        if weighted and isinstance(cells, Mapping):
            try:
                self.weights = {cell: int(operator.index(n)) for cell, n in cells.items()}
            except TypeError:
                raise Error("the weights of a Sum must be whole numbers") from None

    def _add(self, state: int, cell: Cell, mine: bool) -> int:
        return state + self.weights[cell] if mine else state

    def measure(self, mines: Set[Cell]) -> int:
        return sum([weight for cell, weight in self.weights.items() if cell in mines])


class Function(Scan):
    """Any function of the set of mines among a few cells. In a law, a true result obeys it."""

    def __init__(
        self,
        cells: Iterable[Cell],
        function: Callable[[frozenset[Cell]], object],
        *,
        shows: Callable[[Any], object] | None = None,
        allows: Allowed = bool,
    ) -> None:
        super().__init__(cells, frozenset(), _collect, shows=shows, allows=allows)
        if len(self.cells) > _FEW_CELLS:
            raise Error(
                f"a Function is tried on every layout of its cells, so it takes at most "
                f"{_FEW_CELLS}, not {len(self.cells)}: use a Sum or a Scan"
            )
        self._function = function

    def result(self, state: frozenset[Cell]) -> object:
        return self._function(state)

    def measure(self, mines: Set[Cell]) -> frozenset[Cell]:
        return frozenset([cell for cell in self.cells if cell in mines])


def _collect(mines: frozenset[Cell], cell: Cell, mine: bool) -> frozenset[Cell]:
    return mines | {cell} if mine else mines


class Connected:
    """For a law: the mines among a graph's nodes are one group by its edges, if there are any.

    With `safe`, the safe cells are. With `anchors`, there may be many groups, and each must hold
    one of those cells.
    """

    def __init__(
        self, graph: Graph, *, safe: bool = False, anchors: Iterable[Cell] | None = None
    ) -> None:
        if not isinstance(graph, nx.Graph) or graph.is_directed():
            raise Error("Connected takes an undirected networkx graph of cells")
        self.graph = graph
        self.cells = tuple(graph)
        self.safe = safe
        self.anchors = None if anchors is None else frozenset(_listed(anchors)).intersection(graph)

    def breach(self, mines: Set[Cell]) -> Collection[Cell] | None:
        """The smallest group that is cut off, or None if there is none."""
        members = [cell for cell in self.cells if (cell in mines) != self.safe]
        groups = list(nx.connected_components(self.graph.subgraph(members)))
        if self.anchors is not None:
            groups = [group for group in groups if self.anchors.isdisjoint(group)]
        return min(groups, key=len) if len(groups) > (self.anchors is None) else None
