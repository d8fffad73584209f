"""Positions of the minesolve project, in which a space is an open 0."""

import re
from collections.abc import Iterator

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.lines import at

HIDDEN = ".xX?"
_WRONG = re.compile(r"[^ \xa00-8.xX?\n]")


def could_be(text: str) -> bool:
    """Whether the text has only minesolve's symbols, and is not a layout of mines."""
    used = set(text) - {"\n"}
    if _WRONG.search(text) or used.isdisjoint(".xX"):
        return False
    return bool(used & set("12345678")) or used in ({"x"}, {"X"}, {".", "0"})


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
            message = f"{wrong[0]!r} is not a cell: use . (hidden), a space (an open 0) or 1 to 8"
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
        sign in HIDDEN for row in rows for sign in row[-2:-1]
    ):
        raise mswp.ParseError(
            "every row ends in a space, which would be a column of open 0s beside hidden cells: "
            "remove the spaces, or write 0 for them"
        )
    if rows:
        graph = grids.whole_lattice(source, len(rows[0]), len(rows))
        cells = zip(graph, "".join(rows), strict=True)
        numbers = {cell: int(sign.strip() or 0) for cell, sign in cells if sign not in HIDDEN}
        yield mswp.Position(graph, numbers, source.total)
