"""The lattices of formats that go row by row. Other programs know only whole grids."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import mswp
from mswp_plugins.formats.lines import Line, at
from mswp_plugins.formats.states import Value


def check_sides(width: int, height: int) -> None:
    if not (width and height):
        raise mswp.ParseError(f"the size {width}x{height} has no cells: each side is at least 1")
    mswp.check_size(width * height)


def lattice(
    source: mswp.Source, width: int, height: int, header: Line | None, holes: Iterable[Any] = ()
) -> Any:
    """The graph for rows, which may have a `topology:` header in any case."""
    if not header:
        return source.lattice(width, height, holes=holes)
    with at(header.number):
        if not header.text:
            raise mswp.ParseError("name a topology, as in `topology: hex`")
        with suppress(mswp.Error):
            return source.lattice(width, height, topology=header.text, holes=holes)
        name = header.text.lower()
        return source.lattice(width, height, topology=name, holes=holes)


def whole_lattice(source: mswp.Source, width: int, height: int) -> Any:
    """The graph whose node order is that of the rows, with no cell left out."""
    check_sides(width, height)
    graph = source.lattice(width, height)
    if len(graph) != width * height:
        raise mswp.ParseError(f"the topology {source.topology} has holes, which this format lacks")
    return graph


def sides(value: Value, format: str) -> tuple[int, int]:
    """The width and height of a whole grid, or the refusal of anything else."""
    shape = mswp.lattice(value.graph)
    if not shape:
        lost, cure = "a graph that is not a lattice", "graph"
    elif shape.topology != "grid":
        lost, cure = f"the topology {shape.topology}", "rows"
    elif len(value.graph) != shape.width * shape.height:
        lost, cure = "holes", "rows"
    else:
        return shape.width, shape.height
    raise mswp.Error(f"{format} cannot hold {lost}: use --format {cure}")


def bits(board: mswp.Board, width: int, height: int) -> bytes:
    """The board's bits row by row, whatever the order of its nodes."""
    cells = [(x, y) for y in range(height) for x in range(width)]
    if list(board.graph) == cells:
        return board.bits
    return mswp.Board(mswp.topology(f"{width}x{height}"), board.mines).bits
