"""Rows in our own letters."""

from collections.abc import Iterable, Iterator
from typing import Any

import mswp
from mswp import counted
from mswp_plugins.formats import grids, user_attributes, variant_lines
from mswp_plugins.formats.lines import Line, at, excerpt, take_headers
from mswp_plugins.formats.rows import row_syntax
from mswp_plugins.formats.states import (
    HOLE,
    Value,
    assemble,
    find_mixed_state,
    stated_total,
    states_of,
    total_of,
)
from mswp_plugins.formats.variant_data import variant_data_of

_LONGEST_TITLE = 1000
_LONGEST_ROW = 8_000_000
_AS_USUAL = str.maketrans("*Ss", "FFF")


def read(
    source: mswp.Source, lines: list[Line], notes: list[str], has_variant_lines: bool
) -> tuple[Value, set[str]]:
    """The board in our own letters, and the letters that it uses.

    `*` and `S` are ours if the file `has_variant_lines`, which only we write, or by `_is_plain`.
    """
    headers, lines = take_headers(lines, "topology", "mines")
    lines, given = [line for line in lines if row_syntax.words(line.text)], {}
    for number, text in lines:
        if (usual := text.translate(_AS_USUAL)) != text and row_syntax.is_row(usual):
            given[number] = text
    letters = {cell for line in lines for cell in row_syntax.cells(line.text)} if given else set()
    if given and (has_variant_lines or _is_plain(letters)):
        lines = [Line(n, text.translate(_AS_USUAL) if n in given else text) for n, text in lines]
    lines = _untitled(lines, notes)
    rows = _rows(lines)
    for y, line in enumerate(lines):
        if line.number in given:
            rows[y] = [cell.upper() for cell in row_syntax.cells(given[line.number])]
    states = {(x, y): state for y, row in enumerate(rows) for x, state in enumerate(row)}
    if mixed := find_mixed_state(states):
        x, y = mixed[0]
        raise mswp.ParseError(mixed[1], lines[y].number, row_syntax.column(lines[y].text, x))
    holes = [cell for cell, state in states.items() if state == HOLE]
    if len(holes) == len(states):
        raise mswp.ParseError("every cell is a hole", lines[0].number)
    mines = headers.get("mines")
    with at(mines and mines.number):
        total = total_of(mines.text) if mines else None
    graph = grids.lattice(source, len(rows[0]), len(rows), headers.get("topology"), holes)
    for (x, y), state in states.items():
        if state != HOLE and (x, y) not in graph:
            where = lines[y].number, row_syntax.column(lines[y].text, x)
            raise mswp.ParseError("this topology has no cell here: write -", *where)
    with at(mines and mines.number):
        return assemble(source, graph, states, total), set(states.values())


def _is_plain(letters: set[str]) -> bool:
    """Whether `*` can only be a known mine here, and not any mine of a layout."""
    return "M" in letters or ("H" in letters and any(map(str.isdigit, letters)))


def within_limits(lines: Iterable[Line]) -> Iterator[Line]:
    size = 0
    for line in lines:
        if len(line.text) > _LONGEST_TITLE or row_syntax.is_row(line.text):
            size += row_syntax.count(line.text[:_LONGEST_ROW])
            try:
                mswp.check_size(size)
            except mswp.Error as error:
                raise mswp.ParseError(f"up to here {error}", line.number) from None
        yield line


def _untitled(lines: list[Line], notes: list[str]) -> list[Line]:
    if not lines:
        raise mswp.ParseError("there are no rows: write a line of cells for each, such as H H M")
    first = next((i for i, line in enumerate(lines[:20]) if row_syntax.is_row(line.text)), 0)
    for i, line in enumerate(lines[:first]):
        if not row_syntax.is_title(line.text, lines[first].text):
            return lines[i:]
        notes.append(f"line {line.number} is skipped as a title: {excerpt(line.text.strip())}")
    return lines[first:]


def _rows(lines: list[Line]) -> list[list[str]]:
    margin = row_syntax.margin(lines[0].text)
    rows = [row_syntax.checked_cells(line, margin) for line in lines]
    widths = [len(row) for row in rows]
    width = max(dict.fromkeys(widths), key=widths.count)
    for line, found in zip(lines, widths, strict=True):
        if found != width:
            raise mswp.ParseError(
                f"this row has {counted(found, 'cell')}, but line "
                f"{lines[widths.index(width)].number} has {width}: make the rows equally long, "
                "with - for a hole",
                line.number,
                row_syntax.column(line.text, min(found, width)),
            )
    return rows


def text_of(value: Value) -> str:
    cells, data = cells_of(value), variant_data_of(value).with_sides(value)
    user_attributes.check_left_out(value, "rows", lambda: _lattice_of(value))
    above, below = list(variant_lines.header_lines(data)), list(variant_lines.footer_lines(data))
    if not (above or below) and (value.known or value.clues):
        above = [] if _is_plain(set(states_of(value).values())) else ["variant: number"]
    return "\n".join([*above, *cells, *below, ""])


def _lattice_of(value: Value) -> Any:
    """The graph that the value's rows give when they are read."""
    graph = mswp.topology("{}:{}x{}".format(*mswp.lattice(value.graph) or ()))
    graph.remove_nodes_from(graph.nodes - value.graph.nodes)
    return graph


def cells_of(value: Value) -> list[str]:
    """The headers and the rows."""
    if not (shape := mswp.lattice(value.graph)):
        raise mswp.Error(
            "rows can hold only a lattice, and this graph is not one: use --format graph"
        )
    states = states_of(value)
    if shape.width == 1 and any(len(state) > 1 for state in states.values()):
        raise mswp.Error("rows of one cell cannot hold a number above 9: use --format graph")
    lines = [] if shape.topology == "grid" else [f"topology: {shape.topology}"]
    if (total := stated_total(value)) is not None:
        lines.append(f"mines: {total}")
    for y in range(shape.height):
        lines.append(" ".join([states.get((x, y), HOLE) for x in range(shape.width)]))
    return lines
