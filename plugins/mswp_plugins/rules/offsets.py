"""Steps between `(column, row)` cells."""

from collections.abc import Container, Iterable
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]

RING = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
SIDES = RING[::2]


def stepped(cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
    """Where the steps lead, on the board or off it."""
    return [(cell[0] + across, cell[1] + down) for across, down in steps]


def reached(board: Container[Cell], cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
    """The cells of the board that the steps lead to."""
    return [other for other in stepped(cell, steps) if other in board]
