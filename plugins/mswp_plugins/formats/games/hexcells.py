"""Levels of Hexcells: five lines of heading, then rows of pairs of characters."""

import html
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import networkx as nx

import mswp
from mswp_plugins.formats.lines import Line, at, excerpt

Cell: TypeAlias = tuple[int, int]

FIRST_LINE = "Hexcells level v1"
SIDE = 33
HEADS = {"\\": 1, "|": 0, "/": -1}  # each line's step across, for a step down
RUNS = {".": None, "+": None, "c": True, "n": False}
HALF_RING = ((0, -2), (1, -1), (-1, -1))

MAX_SIDE = 255
_HEADING = re.compile(r"^[^\S\n]*+Hexcells level v(\S*+)[^\S\n]*+$", re.MULTILINE | re.IGNORECASE)
_ROW = re.compile(r"(?:[.oOxX\\|/][.+cn])*+")
_PAIR = re.compile(r"(?:\..)*+([^.].)")
_ENTITY = re.compile(r"&#?\w{1,32};")
_TRAILER = re.compile(r"(?:```|#.*)?")


def sniff(source: mswp.Source) -> bool:
    return bool(re.match(r"\s*+(?:```\w*+\s*+)?(?i:Hexcells level v)", source.text))


def parse(source: mswp.Source) -> Iterator[mswp.Board]:
    """Levels of Hexcells, as its editors write them."""
    text = source.text
    headings = list(_HEADING.finditer(text))
    if not headings:
        raise mswp.ParseError(f"a level of Hexcells opens with the line `{FIRST_LINE}`", 1)
    number = 1 + text.count("\n", 0, headings[0].start())
    ends = [heading.start() for heading in headings[1:]]
    for heading, end in zip(headings, [*ends, len(text)], strict=True):
        if heading[1] != "1":
            raise mswp.ParseError(f"only version 1 is read, not {excerpt(heading[1])}", number)
        parts = text[heading.start() : end].rstrip().split("\n", 5 + MAX_SIDE)
        lines = [Line(number + i, part) for i, part in enumerate(parts)]
        with at(number):
            about, rows = _split(source, lines)
            title, author, *paragraphs = (_unescaped(line) for line in about)
            labels = {"title": title, "author": author, "text": "\n".join(filter(None, paragraphs))}
            board = board_of(_pairs(rows), labels)
        yield board
        number += text.count("\n", heading.start(), end)


def _split(source: mswp.Source, lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The title, the author and the two lines of text; and the rows."""
    if len(lines) > 5 + MAX_SIDE:
        raise mswp.ParseError(f"the level has over {MAX_SIDE} rows, where Hexcells has {SIDE}")
    while len(lines) > 5 and _TRAILER.fullmatch(lines[-1].text.strip()):
        lines = lines[:-1]
    about, rows = lines[1:5], [line for line in lines[5:] if line.text.strip()]
    # A web page drops the heading's blank lines, so the rows may begin early.
    while about and len(rows) < SIDE and _is_row(about[-1], rows):
        rows.insert(0, about.pop())
    if len(rows) < SIDE:
        short = f"the level ends after {mswp.counted(len(rows), 'row')} of {SIDE}"
        widths = [len(_joined(row)) for row in rows]
        if not rows or (set(widths[:-1]) == {2 * SIDE} and widths[-1] < 2 * SIDE):
            raise mswp.ParseError(f"{short}: copy all of it", lines[-1].number)
        source.note(f"{short}, and the others are taken to be empty")
    return [line.text.strip() for line in about] + [""] * (4 - len(about)), rows


def _is_row(line: Line, below: list[Line]) -> bool:
    """Whether a line is pairs, and has the full width or that of the row below it."""
    row = _joined(line)
    widths = [2 * SIDE, *(len(_joined(other)) for other in below[:1])]
    return len(row) in widths and bool(_ROW.fullmatch(row))


def _joined(line: Line) -> str:
    """A row without its indentation, and without the spaces between its pairs."""
    words = line.text.split()
    return "".join(words) if all(len(word) % 2 == 0 for word in words) else line.text.strip()


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def escaped(text: str) -> str:
    """One line of the heading, which reads back as this text."""
    return _ENTITY.sub(lambda entity: html.escape(entity[0]), " ".join(text.split()))


def _pairs(rows: list[Line]) -> dict[Cell, tuple[str, Line]]:
    """Each pair that is a cell or the head of a line, with its row."""
    pairs = {}
    for y, line in enumerate(rows):
        row = _joined(line)
        if len(row) > 2 * MAX_SIDE:
            message = f"this row has over {MAX_SIDE} pairs, where Hexcells has {SIDE}"
            raise mswp.ParseError(message, line.number)
        if len(row) % 2 and row.endswith("."):
            row += "."
        good = _ROW.match(row)
        if good and (wrong := row[good.end() :][:2]):
            if wrong == "??":
                raise mswp.ParseError(
                    "this is a game in progress, which holds neither the mines nor the numbers: "
                    "use the level's own file",
                    line.number,
                )
            columns = [found.end() for found in re.finditer(r"\S", line.text)]
            raise mswp.ParseError(
                f"{wrong!r} is not a pair: the first character is one of "
                ". o O x X \\ | / and the second one of . + c n",
                line.number,
                columns[good.end()],
            )
        end = 0
        while found := _PAIR.match(row, end):
            end = found.end()
            pairs[end // 2 - 1, y] = found[1], line
    return pairs


def place(cell: Cell) -> tuple[float, float]:
    return round(cell[0] * math.sqrt(3) / 2, 4), cell[1] / 2


def line_from(head: Cell, across: int, cells: Mapping[Cell, object], height: int) -> list[Cell]:
    """The cells that a line meets on its way down to the edge."""
    steps = ((head[0] + k * across, head[1] + k) for k in range(1, height - head[1]))
    return [cell for cell in steps if cell in cells]


def board_of(pairs: dict[Cell, tuple[str, Line]], labels: dict[str, str]) -> mswp.Board:
    """The level with these pairs. `labels` may give its title, author and text."""
    cells = {cell: pair for cell, (pair, _) in pairs.items() if pair[0] not in HEADS}
    if not cells:
        raise mswp.ParseError("the level has no cells")
    graph: nx.Graph[Any] = nx.Graph(tile="flat-hex", coordinates="hexcells")
    graph.graph.update((key, text) for key, text in labels.items() if text)
    graph.add_nodes_from((cell, dict(zip("xy", place(cell), strict=True))) for cell in cells)
    steps = (((x, y), (x + dx, y + dy)) for x, y in cells for dx, dy in HALF_RING)
    graph.add_edges_from(edge for edge in steps if edge[1] in cells)
    rules = mswp.variant("builtin.area builtin.checked builtin.runs")
    area, checked, runs = (rules.rule(f"builtin.{name}") for name in ("area", "checked", "runs"))
    blank, clues = mswp.Clue("none"), dict[Cell, object]()
    for cell, pair in cells.items():
        kind, number = pair[0], pair[1]
        if kind in "xX":
            if number != ".":
                clues[cell] = area
        elif number != "+":
            clues[cell] = blank if number == "." else runs
    board = mswp.Board(
        graph,
        [cell for cell, pair in cells.items() if pair[0] in "xX"],
        [cell for cell, pair in cells.items() if pair[0] == "O"],
        clues=clues,
        known=[cell for cell, pair in cells.items() if pair[0] == "X"],
        groups=_lines(pairs, cells),
        variant=[checked],
    )
    for cell, clue in board.clues.items():
        if clue.rule == runs and (cells[cell][1] == "c") != str(clue).startswith("{"):
            said = "one run" if cells[cell][1] == "c" else "several runs"
            message = f"the cell {mswp.cell_name(cell)} says that its mines form {said}"
            raise mswp.ParseError(f"{message}, but they do not", pairs[cell][1].number)
    return board


def _lines(pairs: dict[Cell, tuple[str, Line]], cells: dict[Cell, str]) -> Iterator[mswp.Group]:
    height = max(y for _, y in cells) + 1
    for head, (pair, _) in pairs.items():
        across, name = HEADS.get(pair[0]), f"line {mswp.cell_name(head)}"
        if across is None:
            continue
        if line := line_from(head, across, cells, height):
            where = *place(head), -60 * across
            yield mswp.Group(name, tuple(line), one_run=RUNS[pair[1]], at=where)
