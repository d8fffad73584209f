"""Lattices as rows of numbers, in nested lists or NumPy arrays."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any

import mswp
from mswp import kernel
from mswp.cells import Cell, Graph, cells_of, frozen, label_of, shared_lattice
from mswp.errors import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray


def from_rows(rows: Any, topology: str, role: str, is_mask: bool = False) -> tuple[Graph, bytes]:
    """The lattice of the rows' size, and their entries in its node order, packed as C ints."""
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    packed = kernel.packed(rows) or _packed(rows, role, is_mask)
    width, height = len(rows[0]), len(rows)
    if (graph := shared_lattice(topology, width, height)) is None:
        if not isinstance(topology, str):
            raise Error(f"the topology must be a name such as 'hex', not {topology!r:.60}")
        graph = frozen(mswp.topology(f"{topology}:{width}x{height}"))
        if "width" not in graph.graph or len(graph) != width * height:
            raise Error(f"the topology {topology!r} does not fill rows of cells")
    return graph, packed


def _packed(rows: Any, role: str, is_mask: bool) -> bytes:
    wrong = f"{role} must be rows of integers"
    if not isinstance(rows, list | tuple):
        raise Error(f"{wrong}, not {type(rows).__name__}")
    entries: list[Any] = []
    for given in rows:
        row = given.tolist() if hasattr(given, "tolist") else given
        if not isinstance(row, list | tuple):
            raise Error(f"{wrong}, and {row!r:.60} is no row")
        entries += row
    if not entries or len(set(map(len, rows))) > 1:
        raise Error(f"{role} must have rows of one length, and at least one cell")
    if any(kind.__name__.startswith("bool") for kind in set(map(type, entries))):  # NumPy's too
        if not is_mask:
            raise Error(f"{wrong}: for a mask of mines, use Board.from_array")
        entries = [entry.item() if hasattr(entry, "item") else entry for entry in entries]
    try:
        return struct.pack(f"{len(entries)}i", *entries)
    except (struct.error, TypeError) as error:
        raise Error(f"{wrong}: {error}") from None


def from_mask(rows: Any, topology: str, role: str) -> tuple[Graph, list[Cell]]:
    """The lattice, and the cells that are true."""
    graph, packed = from_rows(rows, topology, role, is_mask=True)
    entries = memoryview(packed).cast("i")
    if strange := set(entries) - {0, 1}:
        raise Error(f"{role} must be a mask of True and False, or 0 and 1, not hold {min(strange)}")
    return graph, list(compress(graph, entries))


def to_rows(graph: Graph, entries: Sequence[Any], hole: Any) -> NDArray[Any]:
    """An entry for each cell in node order, as an array of the type of `hole`."""
    import numpy as np

    label = label_of(graph)
    if graph is shared_lattice(*label):
        return np.array(entries, type(hole)).reshape(label[2], label[1])
    if (shape := mswp.lattice(graph)) is None:
        raise Error("only a lattice has rows, and this graph is none")
    rows = np.full((shape.height, shape.width), hole)
    columns, lines = np.array(cells_of(graph).nodes, int).reshape(-1, 2).T
    rows[lines, columns] = entries
    return rows
