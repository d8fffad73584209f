"""A minimal set of numbers, put as an argument that a player can follow."""

from collections.abc import Iterable, Mapping, Sequence

from mswp.cells import Cell
from mswp.deduce.constraints import Constraint, Forced
from mswp.deduce.frontier import Frontier
from mswp.explain.words import counted, listed, mention

_LONGEST_CHAIN = 5


class Wording:
    def __init__(self, nodes: Sequence[Cell], numbers: Mapping[int, Constraint]) -> None:
        self._nodes = nodes
        self._numbers = numbers

    def forced(self, cell: int, mine: bool, keys: list[int]) -> str:
        """The sentence for a cell that these numbers force without the total."""
        frontier = Frontier({key: self._numbers[key] for key in keys})
        for key, found in frontier.single_points():
            if cell in found:
                lead = self._by_one(key, found, frontier.settled)
                return self._verdict(cell, mine, lead + self._given(keys, [key], frontier.settled))
        rest = {
            key: Constraint(tuple(sorted(frontier.cells[key])), n)
            for key, n in frontier.needs.items()
        }
        given = self._given(keys, rest, frontier.settled)
        lead = (
            self._by_two(cell, mine, rest) if len(rest) == 2 else self._by_trial(cell, mine, rest)
        )
        return self._verdict(cell, mine, lead + given)

    def counted(self, cell: int, mine: bool, keys: list[int], total: int) -> str:
        """The sentence for a cell that takes the total as well."""
        mines, numbers = counted(total, "mine"), self._list_numbers(keys)
        if not keys:
            lead = f"the board has {mines}" + " and no more hidden cells than that" * mine
        elif any(cell in self._numbers[key].cells for key in keys):
            lead = f"otherwise {numbers} could not be met with {mines} on the board"
        elif mine:
            lead = f"the board's {mines} would not fit without it, given {numbers}"
        else:
            lead = f"the board has {mines}, and none is left over after {numbers}"
        return self._verdict(cell, mine, lead)

    def conflict(self, keys: list[int], total: int | None) -> str:
        numbers = self._list_numbers(keys)
        if total is not None:
            if not keys:
                return f"There is no room for {counted(total, 'mine')} in the hidden cells."
            return f"No layout of {counted(total, 'mine')} fits {numbers}."
        if len(keys) == 1:
            room = len(self._numbers[keys[0]].cells)
            return f"T{numbers[1:]} has {counted(room, 'hidden neighbour')}, which is too few."
        return f"T{numbers[1:]} cannot {'both' if len(keys) == 2 else 'all'} be right."

    def _by_one(self, key: int, found: Forced, settled: Forced) -> str:
        cells, mines = self._numbers[key]
        if all(found.values()):
            others = "other " * any(not settled[cell] for cell in cells)
            return f"{self._number(key)} has only {counted(mines, others + 'hidden neighbour')}"
        if not mines:
            return f"{self._number(key)} touches no mine"
        where = self._list_cells(cell for cell in cells if settled[cell])
        return f"{self._number(key)} already has its {'mine' if mines == 1 else 'mines'} at {where}"

    def _by_two(self, cell: int, mine: bool, pair: dict[int, Constraint]) -> str:
        own, other = sorted(pair, key=lambda key: cell not in pair[key].cells)
        shared = self._list_cells(set(pair[own].cells) & set(pair[other].cells))
        more = "more " * (pair[own].mines < self._numbers[own].mines)
        needs = f"{self._number(own)} needs {counted(pair[own].mines, more + 'mine')}"
        if mine:
            return f"{needs}, and {self._number(other)} allows only {pair[other].mines} in {shared}"
        return f"{needs}, and {self._number(other)} puts that many in {shared}"

    def _by_trial(self, cell: int, mine: bool, rest: dict[int, Constraint]) -> str:
        """Suppose the opposite, and follow it to the number that it breaks if that is short."""
        supposing = f"if it were {_state(not mine)}"
        frontier = Frontier(rest)
        frontier.settle(cell, not mine)
        steps = [
            f"{self._number(key)} would make {self._list_cells(found)} "
            + _state(all(found.values()), len(found))
            for key, found in frontier.single_points()
        ]
        if frontier.broken is None or not 0 < len(steps) <= _LONGEST_CHAIN:
            return f"{supposing}, {self._list_numbers(rest)} could not all be right"
        amount = "many" if frontier.needs[frontier.broken] < 0 else "few"
        end = f"{self._number(frontier.broken)} would have too {amount} mines"
        return f"{supposing}, {', '.join(steps)}, and {end}"

    def _given(self, keys: list[int], main: Iterable[int], settled: Forced) -> str:
        """The cells that the argument takes as known, and the numbers that show them."""
        main = set(main)
        if not (support := [key for key in keys if key not in main]):
            return ""
        shown = {cell for key in support for cell in self._numbers[key].cells}
        used = {cell for key in main for cell in self._numbers[key].cells} & shown
        facts = [
            f"{self._list_cells(cells)} {'is' if len(cells) == 1 else 'are'} "
            + _state(mine, len(cells))
            for mine in (True, False)
            if (cells := [cell for cell in used if settled.get(cell) == mine])
        ]
        return f"; {' and '.join(facts)} because of {self._list_numbers(support)}"

    def _verdict(self, cell: int, mine: bool, argument: str) -> str:
        return f"{mention(self._nodes[cell])} is {_state(mine)}: {argument}."

    def _number(self, key: int) -> str:
        return f"the {self._numbers[key].mines} at {mention(self._nodes[key])}"

    def _list_numbers(self, keys: Iterable[int]) -> str:
        return listed([self._number(key) for key in sorted(keys)], "numbers")

    def _list_cells(self, cells: Iterable[int]) -> str:
        return listed([mention(self._nodes[cell]) for cell in sorted(cells)], "cells")


def _state(mine: bool, cells: int = 1) -> str:
    return "safe" if not mine else "a mine" if cells == 1 else "mines"
