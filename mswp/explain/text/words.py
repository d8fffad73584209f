"""Cells, counts and chances as every sentence writes them."""

from collections.abc import Sequence
from numbers import Real

from mswp.cells import Cell, cell_name
from mswp.errors import Error

_LONGEST_LIST = 8


def mention(cell: Cell) -> str:
    """A cell's name within a sentence, where `3 4` would run into the numbers around it."""
    name = cell_name(cell, quoted=True)
    return f"({name})" if " " in name and name[0] != '"' else name


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return `count` with its `noun`, as in `1,200 mines`. Give `plural` if it is irregular."""
    if not (isinstance(count, int | Real) and isinstance(noun, str) and isinstance(plural, str)):
        raise Error(f"counted takes a number and nouns, not {(count, noun, plural)!r:.60}")
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(chance: float, decimals: int = 0) -> str:
    """Return `chance` as a percentage with so many `decimals`. Only 0 and 1 give 0% and 100%."""
    if not (isinstance(chance, float | Real) and isinstance(decimals, int) and decimals >= 0):
        raise Error(f"percent takes a chance and a number of decimals: {(chance, decimals)!r:.60}")
    chance, step = float(chance), 10.0 ** (-2 - decimals)
    return f"{min(max(chance, step), 1 - step) if 0 < chance < 1 else chance:.{decimals}%}"


def odds(chance: float) -> str:
    """A chance within a sentence: `7.5%`, or `over 99.9%`."""
    beyond = "under " if 0 < chance < 0.0005 else "over " if 0.9995 <= chance < 1 else ""
    return beyond + percent(chance, 1)


def listed(items: Sequence[str], nouns: str, last: str = "and") -> str:
    """`a, b and c`. A long list is cut short, and says how many more `nouns` it has."""
    if len(items) > _LONGEST_LIST:
        items = [*items[:3], f"{len(items) - 3} more {nouns}"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
