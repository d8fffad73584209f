"""The forms about connected groups of cells."""

from collections.abc import Callable, Collection, Iterable, Set
from typing import Any

import networkx as nx

from mswp.cells import Cell, Graph
from mswp.errors import Error
from mswp.forms.base import NO_SECRETS, Allowed, Form, Shows, as_items
from mswp.forms.secrets import SecretValues
from mswp.forms.values import Value


class _Groups(Form):
    """A secret among the graph's nodes must have two values, and its second counts as a mine."""

    def __init__(
        self, graph: Graph, safe: bool, shows: Shows | None, allows: Allowed | None
    ) -> None:
        name = type(self).__name__
        if not isinstance(graph, nx.Graph) or graph.is_directed():
            raise Error(f"{name} takes an undirected networkx graph of cells")
        super().__init__(graph, shows, allows)
        if any(len(secret.values) != 2 for secret in self.secrets):
            raise Error(f"a secret in the graph of {name} must have two values")
        self.graph = graph
        self.safe = safe

    def _groups(
        self, mines: Set[Cell], secrets: SecretValues, starts: Iterable[Cell]
    ) -> list[frozenset[Cell]]:
        """The groups that hold any of these nodes."""
        raised = {secret for secret in self.secrets if secrets[secret.name] == secret.values[1]}
        groups, seen = [], set()

        def is_new_member(node: Cell) -> bool:
            return node not in seen and (node in mines or node in raised) != self.safe

        for start in filter(is_new_member, starts):
            seen.add(start)
            group = [start]
            for node in group:
                group += (fresh := list(filter(is_new_member, self.graph.neighbors(node))))
                seen.update(fresh)
            groups.append(frozenset(group))
        return groups

    def _within(self, nodes: Iterable[Cell] | None) -> frozenset[Cell] | None:
        return None if nodes is None else frozenset(as_items(nodes)).intersection(self.graph)


class Connected(_Groups):
    """A law that the mines, if there are any, form one connected group.

    Args:
        graph: The cells that it applies to, with the edges that connect them.
        safe: Whether it applies to the safe cells instead.
        anchors: If given, there may be several groups, but each must include one of these cells.
    """

    def __init__(
        self, graph: Graph, *, safe: bool = False, anchors: Iterable[Cell] | None = None
    ) -> None:
        super().__init__(graph, safe, None, lambda cut_off: not cut_off)
        self.anchors = self._within(anchors)

    def measure(self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS) -> frozenset[Cell]:
        """The smallest group that is cut off, if there is one."""
        groups = self._groups(mines, secrets, self.items)
        if self.anchors is not None:
            return min(filter(self.anchors.isdisjoint, groups), key=len, default=frozenset())
        return min(groups, key=len) if len(groups) > 1 else frozenset()

    def breach(
        self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS
    ) -> Collection[Cell] | None:
        cut_off = self.measure(mines, secrets)
        return cut_off.intersection(self.cells) if cut_off else None


class Regions(_Groups):
    """A measure of regions, which are connected groups of mines.

    Args:
        graph: The cells that it applies to, with the edges that connect them.
        function: Measures one region, given as a set of cells. The default, its size, is by far the
            fastest to solve.
        touching: If given, the form adds up the measures of the regions that include any of these
            cells. Otherwise it is a law that applies to each region.
        safe: Whether the regions consist of safe cells instead.
        shows: As for `Scan`.
        allows: As for `Scan`.
    """

    def __init__(
        self,
        graph: Graph,
        function: Callable[[frozenset[Cell]], Any] = len,
        *,
        touching: Iterable[Cell] | None = None,
        safe: bool = False,
        shows: Shows | None = None,
        allows: Allowed | None = None,
    ) -> None:
        super().__init__(graph, safe, shows, allows)
        self.function = function
        self.touching = self._within(touching)

    def check_as_clue(self) -> None:
        super().check_as_clue()
        if self.touching is None:
            raise Error("Regions in a clue needs `touching`")

    def measure(self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS) -> Any:
        return sum(map(self.function, self._groups(mines, secrets, self.touching or ())))

    def breach(
        self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS
    ) -> Collection[Cell] | None:
        if self.touching is not None:
            return super().breach(mines, secrets)
        for region in self._groups(mines, secrets, self.items):
            if not self.obeys(self.function(region)):
                return region.intersection(self.cells)
        return None

    def all_values(self) -> frozenset[Value]:
        sizes = range(len(self.items) + 1) if self.function is len else ()
        return frozenset[Value]().union(*map(self.values, sizes))

    def opens(self, value: Value) -> tuple[Cell, ...]:
        if self.safe or self.function is not len or self.touching is None:
            return ()
        if any(value in self.values(size) for size in range(1, len(self.items) + 1)):
            return ()
        return tuple(cell for cell in self.cells if cell in self.touching)
