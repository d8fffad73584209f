"""A board: what a file holds, mines included."""

from collections.abc import Iterable
from dataclasses import FrozenInstanceError
from functools import cached_property
from itertools import compress
from typing import Self

from mswp.cells import Cell, Graph, cell_name, cells_of, frozen, same_graph
from mswp.errors import Error

_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Board:
    """A frozen value: a graph, its mines, and the cells that are revealed before the first move.

    The board keeps a frozen copy of the graph. Boards made from that copy share it.
    """

    graph: Graph
    revealed: frozenset[Cell]

    def __init__(
        self, graph: Graph, mines: Iterable[Cell] = (), revealed: Iterable[Cell] = ()
    ) -> None:
        graph = frozen(graph)
        cells = cells_of(graph)
        mines, revealed = cells.subset(mines, "mines"), cells.subset(revealed, "revealed")
        if both := mines & revealed:
            raise _revealed_mine(min(both, key=cells.index.__getitem__))
        vars(self).update(graph=graph, mines=mines, revealed=revealed)

    @classmethod
    def from_bits(cls, graph: Graph, bits: bytes, revealed: Iterable[Cell] = ()) -> Self:
        """The board whose `bits` are these. It is quick enough for decks of many boards."""
        graph = frozen(graph)
        cells = cells_of(graph)
        size = len(cells.nodes)
        if len(bits) != (size + 7) // 8 or (size % 8 and bits[-1] & (0xFF >> size % 8)):
            raise Error(f"the layout does not hold exactly {size} cells")
        revealed = cells.subset(revealed, "revealed")
        for cell in revealed:
            i = cells.index[cell]
            if bits[i // 8] & (0x80 >> i % 8):
                raise _revealed_mine(cell)
        board = cls.__new__(cls)
        vars(board).update(graph=graph, bits=bytes(bits), revealed=revealed)
        return board

    # Each constructor sets one of `mines` and `bits`, and the other follows from it.

    @cached_property
    def mines(self) -> frozenset[Cell]:
        digits = f"{int.from_bytes(self.bits):0{8 * len(self.bits)}b}".encode()
        return frozenset(compress(self.graph, digits.translate(_DIGITS)))

    @cached_property
    def bits(self) -> bytes:
        """The layout packed: a bit a cell in node order, high bit first, padded with zeros."""
        index = cells_of(self.graph).index
        packed = bytearray((len(index) + 7) // 8)
        for i in map(index.__getitem__, self.mines):
            packed[i // 8] |= 0x80 >> i % 8
        return bytes(packed)

    @property
    def total(self) -> int:
        """The number of mines."""
        return int.from_bytes(self.bits).bit_count()

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to {name!r}: a Board is frozen")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete {name!r}: a Board is frozen")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        same_cells = (self.mines, self.revealed) == (other.mines, other.revealed)
        return same_cells and same_graph(self.graph, other.graph)

    def __hash__(self) -> int:
        return hash((self.mines, self.revealed))

    def __repr__(self) -> str:
        return (
            f"<Board: {len(self.graph)} cells, {self.total} mines, {len(self.revealed)} revealed>"
        )


def _revealed_mine(cell: Cell) -> Error:
    return Error(f"the cell {cell_name(cell, quoted=True)} is both revealed and a mine")
