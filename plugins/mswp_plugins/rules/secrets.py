"""The clues that have secrets, each with the laws that bind them."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

import mswp
from mswp_plugins.rules.clues import MAX_LETTERS, off_by_one
from mswp_plugins.rules.offsets import RING, Cell, columns, rows, stepped

_DIRECTIONS = [
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
]
_LEFT_OUT = mswp.Secret("left out", _DIRECTIONS, says="the direction that is left out is {}")


def cipher(graph: Any, cell: Any) -> mswp.Form:
    """Each letter stands for one count of mines, and different letters for different counts."""
    near = dict.fromkeys(graph[cell], 1)
    return mswp.Cases({key.name: mswp.Sum({**near, key: -1}, allows={0}) for key in _key(graph)})


def cipher_laws(graph: Any) -> Iterator[mswp.Form]:
    key = _key(graph)
    for count in range(len(key)):
        yield _exactly_one_is(count, key)


def double_cipher(graph: Any, cell: Any) -> mswp.Form:
    """Each letter stands for either of two counts of mines, and each count has two letters."""
    pairs = _double_key(graph).items()
    return mswp.Cases({letter: _true_at_count(list(graph[cell]), row) for letter, row in pairs})


def double_cipher_laws(graph: Any) -> Iterator[mswp.Form]:
    by_letter = list(_double_key(graph).values())
    yield from (mswp.Sum(row, allows={2}) for row in by_letter)
    yield from (mswp.Sum(column, allows={2}) for column in zip(*by_letter, strict=True))


def row_liar(graph: Any, cell: Cell) -> mswp.Form:
    """In each row and each column, exactly one safe cell's number is off by one."""
    return mswp.Function(
        [*graph[cell], _odd_one(cell, liars=True)],
        lambda mines, lies: off_by_one(len(mines)) if lies else len(mines),
    )


def row_liar_laws(graph: Any) -> Iterator[mswp.Form]:
    return _one_in_each_line(graph, liars=True)


def row_truth(graph: Any, cell: Cell) -> mswp.Form:
    """Each number is off by one, but for exactly one safe cell in each row and each column."""
    return mswp.Function(
        [*graph[cell], _odd_one(cell, liars=False)],
        lambda mines, is_true: len(mines) if is_true else off_by_one(len(mines)),
    )


def row_truth_laws(graph: Any) -> Iterator[mswp.Form]:
    return _one_in_each_line(graph, liars=False)


def incomplete(graph: Any, cell: Cell) -> mswp.Form:
    """The mines in seven of the eight neighbours. The same direction is left out for all cells."""
    towards = dict(zip(_DIRECTIONS, stepped(cell, RING), strict=True))
    return mswp.Function(
        [*graph[cell], _LEFT_OUT], lambda mines, direction: len(mines - {towards[direction]})
    )


def several(graph: Any, cell: Any, most: int = 2) -> mswp.Form:
    """The mines around the cell, where a cell may hold up to {most}. The total counts cells."""
    return mswp.Sum([*graph[cell], *(_extra(near, most) for near in graph[cell])])


def several_laws(graph: Any, most: int = 2) -> list[mswp.Form]:
    return [_only_on_mine(cell, _extra(cell, most)) for cell in graph]


def negative(graph: Any, cell: Any) -> mswp.Form:
    """The mines around the cell, of which some count as −1. The total counts both kinds."""
    return mswp.Sum({**dict.fromkeys(graph[cell], 1), **{_sign(near): -2 for near in graph[cell]}})


def negative_laws(graph: Any) -> list[mswp.Form]:
    return [_only_on_mine(cell, _sign(cell)) for cell in graph]


def _letters(graph: Any) -> str:
    """As many as a lattice's shorter side, or on any other graph as a cell can show counts."""
    if shape := mswp.lattice(graph):
        return ascii_uppercase[: min(shape.width, shape.height, MAX_LETTERS)]
    return ascii_uppercase[: min(1 + max(dict(graph.degree).values()), MAX_LETTERS)]


def _key(graph: Any) -> list[mswp.Secret]:
    letters = _letters(graph)
    return [mswp.Secret(one, range(len(letters)), says=f"{one} stands for {{}}") for one in letters]


def _exactly_one_is(value: int, secrets: list[mswp.Secret]) -> mswp.Scan:
    return mswp.Scan(secrets, 0, lambda n, _, own: min(2, n + (own == value)), allows={1})


def _double_key(graph: Any) -> dict[str, list[mswp.Secret]]:
    """For each letter and each count, whether the letter may stand for the count."""

    def pair(letter: str, count: int) -> mswp.Secret:
        says = {0: f"{letter} cannot stand for {count}", 1: f"{letter} can stand for {count}"}
        return mswp.Secret(f"{letter}{count}", says=says, usual=0)

    letters = _letters(graph)
    return {letter: [pair(letter, count) for count in range(len(letters))] for letter in letters}


def _true_at_count(cells: list[Any], row: list[mswp.Secret]) -> mswp.Scan:
    """The secret whose place in the row is the cells' count is 1. None says that it was found."""

    def step(count: int, item: Any, value: int) -> int | None:
        if item in row:
            return None if value and row.index(item) == count else count
        return count + value

    return mswp.Scan([*cells, *row], 0, step, until=lambda count: count is None, allows={None})


def _odd_one(cell: Cell, liars: bool) -> mswp.Secret:
    """Whether the cell is the one liar of its row and column, or the one that tells the truth."""
    name, role = mswp.cell_name(cell), "the liar" if liars else "the true number"
    says = {0: f"({name}) is not {role} of its row", 1: f"({name}) is {role} of its row"}
    return mswp.Secret(f"{'liar' if liars else 'true'} {name}", says=says, usual=0)


def _one_in_each_line(graph: Any, liars: bool) -> Iterator[mswp.Form]:
    if (height := len(rows(graph))) != (width := len(columns(graph))):
        raise mswp.Error(f"it needs a square grid, not {width}x{height}")
    for line in rows(graph) + columns(graph):
        yield mswp.Sum([_odd_one(cell, liars) for cell in line], allows={1})
    for cell in graph:
        yield mswp.Sum([cell, _odd_one(cell, liars)], allows={0, 1})


def _extra(cell: Any, most: int) -> mswp.Secret:
    """How many mines a cell holds beyond its first."""
    if not 2 <= most <= 9:
        raise mswp.Error("its option `most` must be from 2 to 9")
    name = mswp.cell_name(cell, quoted=True)
    says = {extra: f"({name}) holds {extra + 1} mines" for extra in range(most)}
    says[0] = f"({name}) holds at most 1 mine"
    return mswp.Secret(f"extra {name}", range(most), says=says, usual=0)


def _sign(cell: Any) -> mswp.Secret:
    name = mswp.cell_name(cell, quoted=True)
    says = {0: f"({name}) is not a negative mine", 1: f"({name}) is a negative mine"}
    return mswp.Secret(f"negative {name}", says=says, usual=0)


def _only_on_mine(cell: Any, secret: mswp.Secret) -> mswp.Form:
    """The secret is 0 unless the cell is a mine."""
    return mswp.Function([cell, secret], lambda mines, value: mines or value == 0)
