"""What a player sees, as statements that remember which clue made them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from mswp.cells import Cell, cells_of
from mswp.clues import Clue, Group
from mswp.inference.constraints import Constraint, ExactCount
from mswp.inference.model import ConstraintModel
from mswp.inference.propagation import Propagator
from mswp.position import Position
from mswp.rules import NONE, Rule

TOTAL = -1
"""The key of the mine total, which is a count of every cell."""


class Cited(NamedTuple):
    """Some sources, as a user knows them."""

    cells: tuple[Cell, ...]
    groups: tuple[str, ...]
    laws: tuple[str, ...]
    total: bool


class Evidence:
    """A frontier in which only what is seen is settled, until its holder settles more.

    A *source* is a cell's clue, a group, a law or the total. It makes one statement or several,
    each with a key, and goes by its first key. That of a cell's clue is the cell's index.
    """

    def __init__(self, position: Position) -> None:
        self.cells = cells_of(position.graph)
        self.frontier = Propagator()
        self.revealed: set[int] = set()
        self.shows: dict[int, int | Clue | Group | Rule] = {}
        """What each source is, but for the total."""
        self.laws: list[int] = []
        self.law_keys: set[int] = set()
        self.total = position.total
        self._statements = ConstraintModel(position)
        self._said: dict[int, Constraint] = {}
        self._source: dict[int, int] = {}
        self._keys: dict[int, list[int]] = {}
        self._spare = count(self._statements.size)
        for i in sorted(map(self.cells.index.__getitem__, position.known)):
            self.settle(i, True)
        self.see(position.numbers, position.clues)
        for group in position.groups:
            self._state(next(self._spare), group, self._statements.of_group(group))
        for law, parts in self._statements.laws.items():
            if parts:
                self.laws.append(source := next(self._spare))
                self._state(source, law, parts)
                self.law_keys.update(self._keys[source])
        if position.total is not None:
            self._said[TOTAL] = ExactCount(tuple(range(len(self.cells.nodes))), position.total)
            self.frontier.state(TOTAL, self._said[TOTAL])

    def see(self, numbers: Mapping[Cell, int], clues: Mapping[Cell, Clue]) -> None:
        """Take in what cells have just shown."""
        index, frontier = self.cells.index, self.frontier
        opened = sorted([(index[cell], number) for cell, number in numbers.items()])
        others = sorted([(index[cell], clue) for cell, clue in clues.items()]) if clues else ()
        for i, _ in opened:
            self.revealed.add(i)
            self.settle(i, False)
        for i, clue in others:
            self.settle(i, clue.rule.on_mine)
            if not clue.rule.on_mine:
                self.revealed.add(i)
        for i, number in opened:
            self.shows[i] = number
            frontier.add(i, self._statements.around(i), number)
            if i in frontier.cells:
                frontier.touched.add(i)
        for i, clue in others:
            if clue.rule != NONE:
                self._state(i, clue, self._statements.of_clue(self.cells.nodes[i], clue))

    def settle(self, cell: int, mine: bool) -> None:
        if cell not in self.frontier.settled:
            self.frontier.touched.update(self.frontier.keys.get(cell, ()))
            self.frontier.settle(cell, mine)

    def _state(self, source: int, shows: Clue | Group | Rule, parts: Sequence[Constraint]) -> None:
        self.shows[source] = shows
        self._keys[source] = keys = [source, *(next(self._spare) for _ in parts[1:])]
        for key, statement in zip(keys, parts, strict=True):
            self._source[key], self._said[key] = source, statement
            self.frontier.state(key, statement)
        self.frontier.touched.update(keys)

    @property
    def plain(self) -> bool:
        """Whether each source that is still open is one count, and none is a law."""
        open_keys = self._source.keys() & self.frontier.cells.keys()
        several = any(self._source[key] != key for key in open_keys)
        return not (self.laws or self.frontier.conditions or several)

    def said(self, key: int) -> Constraint:
        """A statement as it was before any cell was known."""
        if key not in self._said and isinstance(number := self.shows[key], int):
            return ExactCount(self._statements.around(key), number)
        return self._said[key]

    def source(self, key: int) -> int:
        return self._source.get(key, key)

    def sources(self, keys: Iterable[int]) -> list[int]:
        return list({self._source.get(key, key): None for key in keys})

    def keys(self, sources: Iterable[int]) -> list[int]:
        """Those of their statements that are still open."""
        still = self.frontier.cells
        return [key for one in sources for key in self._keys.get(one, (one,)) if key in still]

    def parts(self, keys: Iterable[int]) -> dict[int, Constraint]:
        """What is left of these statements."""
        return {key: self.frontier.statement(key) for key in keys}

    def cited(self, sources: Iterable[int]) -> Cited:
        nodes, chosen = self.cells.nodes, sorted(sources)
        others = [self.shows[source] for source in chosen if source >= len(nodes)]
        return Cited(
            tuple([nodes[source] for source in chosen if 0 <= source < len(nodes)]),
            tuple([one.name for one in others if isinstance(one, Group)]),
            tuple([str(one) for one in others if isinstance(one, Rule)]),
            TOTAL in chosen,
        )
