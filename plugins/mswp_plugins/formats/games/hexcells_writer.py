"""Boards as levels of Hexcells."""

from typing import Any

import mswp
from mswp_plugins.formats.games import capacity, hexcells
from mswp_plugins.formats.games.capacity import cannot_hold
from mswp_plugins.formats.games.hexcells import HEADS, SIDE, Cell
from mswp_plugins.formats.lines import Line

_NUMBERS = {None: "+", True: "c", False: "n"}


def write(board: mswp.Board) -> str:
    """A level of Hexcells. A board of the topology hex has its rows turned into columns."""
    capacity.require(
        board,
        "hexcells",
        holds=["a level's text", "groups", "known mines", "revealed cells"],
        rules=["area", "checked", "none", "runs"],
    )
    pairs = _pairs(board)
    width, height = (max(SIDE, 1 + max(cell[axis] for cell in pairs)) for axis in (0, 1))
    title, author, text = (str(board.graph.graph.get(k, "")) for k in ("title", "author", "text"))
    first_line, _, other_lines = text.partition("\n")
    heading = map(hexcells.escaped, [title, author, first_line, other_lines])
    rows = ["".join([pairs.get((x, y), "..") for x in range(width)]) for y in range(height)]
    return "\n".join([hexcells.FIRST_LINE, *heading, *rows, ""])


def _pairs(board: mswp.Board) -> dict[Cell, str]:
    coordinates = _coordinates(board.graph)
    pairs = {xy: _pair(board, cell) for cell, xy in coordinates.items()}
    cells = dict(pairs)
    for group in board.groups:
        head, sign = _head(group, [coordinates[cell] for cell in group.cells], cells, pairs)
        pairs[head] = sign + _NUMBERS[group.one_run]
    back = hexcells.board_of({xy: (pair, Line(0, "")) for xy, pair in pairs.items()}, {})
    if any(
        {coordinates[near] for near in board.graph[c]} != set(back.graph[coordinates[c]])
        for c in coordinates
    ):
        raise cannot_hold("hexcells", "cells that are not hexagons")
    if back.clues != {coordinates[cell]: clue for cell, clue in board.clues.items()}:
        raise cannot_hold("hexcells", "a mine's count that stops at a hole")
    return pairs


def _coordinates(graph: Any) -> dict[Any, Cell]:
    """Where each cell stands in the file, as the index of its pair and its row."""
    shape = mswp.lattice(graph)
    if shape and shape.topology == "hex":
        if shape.height > SIDE or 2 * shape.width > SIDE:
            raise cannot_hold("hexcells", f"more than {SIDE // 2}x{SIDE} hexagons")
        left, top = (SIDE - shape.height) // 2, (SIDE + 1 - 2 * shape.width) // 2
        return {(x, y): (left + y, top + 2 * x + y % 2) for x, y in graph}
    if graph.graph.get("coordinates") != "hexcells" or not (
        graph and all(map(_is_coordinate, graph))
    ):
        raise cannot_hold("hexcells", "cells that are not hexagons")
    return {cell: cell for cell in graph}


def _is_coordinate(cell: object) -> bool:
    match cell:
        case (int(x), int(y)):
            return min(x, y) >= 0 and max(x, y) < hexcells.MAX_SIDE
    return False


def _pair(board: mswp.Board, cell: Any) -> str:
    clue, mine = board.clues.get(cell), cell in board.mines
    if clue is None:
        number = "." if mine else "+"
    elif clue.kind == "runs":
        number = _NUMBERS[str(clue).startswith("{")]
    else:
        number = "+" if mine else "."
    letter = "x" if mine else "o"
    return (letter.upper() if cell in board.known or cell in board.revealed else letter) + number


def _head(
    group: mswp.Group, line: list[Cell], cells: dict[Cell, str], taken: dict[Cell, str]
) -> tuple[Cell, str]:
    """A free pair whose line meets just these cells: the group's own place, or the nearest."""
    down, heads = sorted(line, key=lambda xy: xy[1]), []
    if down and (group.one_run is None or line in (down, down[::-1])):
        (x, y), height = down[0], 1 + max(xy[1] for xy in cells)
        for sign, across in HEADS.items():
            for k in range(1, y + 1):
                head = x - k * across, y - k
                free = _is_coordinate(head) and head not in taken
                if free and hexcells.line_from(head, across, cells, height) == down:
                    own = group.at == (*hexcells.place(head), -60 * across)
                    heads.append((not own, sum(head) % 2 != (x + y) % 2, k, head, sign))
    if not heads:
        raise cannot_hold("hexcells", f"the group {group.name!r}, which is not a whole line")
    return min(heads)[3:]
