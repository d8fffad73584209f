"""Positions of the minesolve project, in which a space is an open 0."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.lines import at
from mswp_plugins.formats.rows import symbols
from mswp_plugins.formats.rows.infer_symbols import SOLVED_CELLS, has_layout
from mswp_plugins.formats.states import Value

_HIDDEN = ".xX?"
_WRONG = re.compile(r"[^ \xa00-8.xX?\n]")


def recognised(source: mswp.Source, otherwise: Callable[[], Value]) -> Value:
    """Minesolve's meaning comes first where a game could show it. Else `otherwise` reads it."""
    if not (position := _as_a_game_shows(source)):
        return otherwise()
    used = set(source.text)
    signs = dict(zip(position.graph, _signs(source.text, position), strict=True))
    # Dots that keep away from the other hidden cells are more likely the 0s.
    dotted = "." in used and used & set("xX?") and used.isdisjoint(" \xa00")
    doubtful = dotted and not _touch(position, signs, ".", "xX?")
    if doubtful or (len(signs) <= SOLVED_CELLS and not has_layout(source, position)):
        with suppress(mswp.ParseError):
            return otherwise()
    roles = dict.fromkeys(used & set(_HIDDEN), "hidden")
    roles |= {symbols.BLANK: "zero"} if set(signs.values()) & set(" \xa0") else {}
    width, height = (max(side) + 1 for side in zip(*signs, strict=True))
    source.note(f"read as a position of {width}x{height}, as if with {symbols.option(roles)}")
    crosses = {cell: sign for cell, sign in signs.items() if sign in "xX"}
    if crosses and len(crosses) == len(position.hidden) and _are_all_mines(position, source):
        offer = symbols.option(dict.fromkeys(crosses.values(), "mine"))
        source.note(f"every hidden cell is a mine: {offer} makes it a board, which is played")
        return source.playable(position, mswp.Board(position.graph, set(crosses)))
    return position


def _as_a_game_shows(source: mswp.Source) -> mswp.Position | None:
    text = source.text
    if source.symbols or _WRONG.search(text) or not (hidden := set(text) & set(_HIDDEN)):
        return None
    plain = set(text) - {"\n"} in ({"x"}, {"X"}) or (hidden == {"."} and "0" in text)
    if not (plain or re.search("[1-8]", text)):  # it may be a layout of mines
        return None
    if re.search(".\n\n+.", text) and re.search(".\n.", text):  # it may be two boards
        return None
    if "0" in text and not re.search(r"^\S", text, re.MULTILINE):  # the spaces are a margin
        return None
    try:
        (position,) = parse(source)
    except mswp.ParseError:
        return None
    if len(signs := _signs(text, position)) != len(position.graph):
        return None
    # A game opens the cells around a 0, so spaces beside hidden cells only part the others.
    parted = _touch(position, dict(zip(position.graph, signs, strict=True)), " \xa0", _HIDDEN)
    return None if parted else position


def _signs(text: str, position: mswp.Position) -> str:
    width = max(x for x, _ in position.graph) + 1
    return "".join(row for row in text.split("\n") if len(row) == width)


def _touch(position: mswp.Position, signs: dict[object, str], these: str, those: str) -> bool:
    cells = (cell for cell, sign in signs.items() if sign in these)
    return any(signs[other] in those for cell in cells for other in position.graph[cell])


def _are_all_mines(position: mswp.Position, source: mswp.Source) -> bool:
    """Whether it may as well be a solved board."""
    numbers, graph = position.numbers, position.graph
    if source.variant or source.cut or source.total not in (None, len(position.hidden)):
        return False
    seen = all(any(other in numbers for other in graph[cell]) for cell in position.hidden)
    return seen and all(
        number == sum(other not in numbers for other in graph[cell])
        for cell, number in numbers.items()
    )


def parse(source: mswp.Source) -> Iterator[mswp.Position]:
    """Positions of minesolve: . x X and ? are hidden, and a space is an open 0."""
    rows: list[str] = []
    number, last = 1, 0
    model = re.search(r"^[^\S\n]*+\S.*", source.text, re.MULTILINE)
    width = len(model[0]) if model else 0
    for match in re.finditer(".+", source.text):
        row, number = match[0], number + source.text.count("\n", last, match.start())
        last = match.end()
        if row.isspace() and len(row) != width:
            continue
        if wrong := _WRONG.search(row):
            message = f"{wrong[0]!r} is no cell: use . (hidden), a space (an open 0) or 1 to 8"
            raise mswp.ParseError(message, number, wrong.end())
        rows.append(row)
        with at(number, min(len(row), len(rows[0])) + 1):
            mswp.check_size(len(rows) * len(row))
            if len(row) != len(rows[0]):
                raise mswp.ParseError(
                    f"this row has {counted(len(row), 'cell')}, but the first has {len(rows[0])}: "
                    "a space is an open 0, at the end of a row too"
                )
    # In a game a 0 opens its neighbours, so these spaces may well be an editor's.
    if all(row[-1].isspace() for row in rows) and any(
        sign in _HIDDEN for row in rows for sign in row[-2:-1]
    ):
        raise mswp.ParseError(
            "every row ends in a space, which would be a column of open 0s beside hidden cells: "
            "remove the spaces, or write 0 for them"
        )
    if rows:
        graph = grids.whole_lattice(source, len(rows[0]), len(rows))
        cells = zip(graph, "".join(rows), strict=True)
        numbers = {cell: int(sign.strip() or 0) for cell, sign in cells if sign not in _HIDDEN}
        yield mswp.Position(graph, numbers, source.total)
