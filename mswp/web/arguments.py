"""A command's arguments: text from the query, and perhaps the bytes of an upload."""

import re
from collections.abc import Iterable, Mapping

from mswp.cells import Cell, Graph, cells_of
from mswp.errors import Error
from mswp.position import Position
from mswp.web import limits


class Arguments:
    """An argument that is missing counts as empty."""

    def __init__(self, given: Mapping[str, str], data: bytes = b"") -> None:
        self._given, self.data = given, data

    def text(self, name: str) -> str:
        if len(text := self._given.get(name, "").strip()) > limits.FIELD_CHARACTERS:
            raise Error(f"the {name} may have {limits.FIELD_CHARACTERS} characters at most")
        return text

    def number(self, name: str) -> int | None:
        if (text := self.text(name)) and not re.fullmatch("[0-9]{1,18}", text):
            what = "number of mines" if name == "mines" else name
            raise Error(f"the {what} must be a whole number from 0 up, not {text!r:.60}")
        return int(text) if text else None

    def cell(self, graph: Graph) -> Cell:
        """The page knows a cell by its index, as pictures give it."""
        nodes, index = cells_of(graph).nodes, self.number("cell")
        if index is None or index >= len(nodes):
            raise Error("the board has no such cell")
        return nodes[index]


def indices(graph: Graph, cells: Iterable[Cell]) -> list[int]:
    """Cells as the page knows them."""
    return sorted(map(cells_of(graph).index.__getitem__, cells))


def group_indices(position: Position, names: tuple[str, ...]) -> list[int]:
    return [i for i, group in enumerate(position.groups) if group.name in names]
