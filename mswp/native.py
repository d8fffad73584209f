"""The bridge from numbered cells to the kernel. Call it only if `kernel.AVAILABLE`."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from mswp.cells import Cells

if TYPE_CHECKING:
    from mswp.kernel import _native

_GRAPHS: WeakKeyDictionary[Cells, _native.Graph] = WeakKeyDictionary()


def native_graph(cells: Cells) -> _native.Graph:
    """The kernel's copy of a graph, made once."""
    from mswp.kernel import _native

    if cells not in _GRAPHS:
        _GRAPHS[cells] = _native.Graph(cells.neighbours)
    return _GRAPHS[cells]


def native_position(shown: list[int], total: int | None) -> tuple[list[int], int | None]:
    """Numbers and a total that fit the kernel's integers. Any beyond the cells are impossible."""
    limit = len(shown) + 1
    if max(shown, default=0) > limit:
        shown = [min(number, limit) for number in shown]
    return shown, None if total is None else min(total, limit)
