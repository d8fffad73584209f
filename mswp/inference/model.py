"""The constraint model: a position compiled once, for every method that reasons about it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from mswp.cells import Cell, cells_of
from mswp.clues import Clue, Group
from mswp.forms import Secret
from mswp.inference.compiler import Compiler
from mswp.inference.constraints import Constraint, ExactCount, Forced
from mswp.position import Position
from mswp.rules import NONE, Rule

TOTAL = -1
"""The key of the mine total, which is a count of every cell."""

Source: TypeAlias = int | Clue | Group | Rule
"""What a constraint comes from: a cell's number or other clue, a group, or a law."""


class Observation(NamedTuple):
    """What the player sees at one moment: the state of some cells, and new constraints."""

    cells: Forced
    keys: list[int]


class Citation(NamedTuple):
    """Some sources, by the names that a user knows."""

    cells: tuple[Cell, ...]
    groups: tuple[str, ...]
    laws: tuple[str, ...]
    total: bool


class ConstraintModel:
    """Constraints by key, each of which remembers its source.

    The variable `i` is true if the cell with that index is a mine. Cells that are out of sight
    follow the board's own, up to `size`, and `secrets` has the variables that are not cells.

    A source may have several constraints, and is identified by the first of their keys. For a
    cell's clue, that key is the cell's index.

    `start` is what the position shows. The model only grows as a game goes on, so users that are
    at different points of one game can share it.
    """

    def __init__(self, position: Position, secrets: Iterable[Secret] = ()) -> None:
        """`secrets` get variables even if no clue or law has named them yet."""
        self.position = position
        self.cells = cells_of(position.graph)
        self.total = position.total
        self._beyond, self.size = _cells_out_of_sight(position)
        self.sources: dict[int, Source] = {}
        self.laws: list[int] = []
        """The sources that are laws, less their parts that depend on the total."""
        self.law_keys: set[int] = set()
        """The keys of those sources."""
        self.redundant_keys: list[int] = []
        """What laws say when the total is not known. Only an explanation needs these."""
        self._compiler = Compiler(position.graph)
        self.secrets = self._compiler.secrets
        self._domain_keys: dict[Secret, list[int]] = {}
        self._constraints: dict[int, Constraint] = {}
        self._source_of: dict[int, int] = {}
        self._keys_of: dict[int, list[int]] = {}
        self._laws_using_total: list[int] = []
        self._spare_keys = count(self.size)

        known = dict.fromkeys(sorted(map(self.cells.index.__getitem__, position.known)), True)
        # The laws go first, so that their secrets get the same variables in every position.
        laws = {
            law: self._compiler.law(law, self.total) for law in position.variant.rules_with_laws
        }
        shown, keys = self.observe(position.numbers, position.clues)
        for group in position.groups:
            keys += self._add(group, self._compiler.group(group))
        for law, (general, stated) in laws.items():
            keys += self._add_law(law, general, stated)
            for form in law.forms(position.graph, self.total):
                keys += self._domains(law, form.secrets)
        keys += self._domains(NONE, secrets)
        if self.total is not None:
            self._constraints[TOTAL] = ExactCount(tuple(range(len(position.graph))), self.total)
        self.start = Observation(known | shown, list(dict.fromkeys(keys)))

    def observe(self, numbers: Mapping[Cell, int], clues: Mapping[Cell, Clue]) -> Observation:
        """Compile what cells have just shown, unless that was done before."""
        index = self.cells.index
        keys = sorted(map(index.__getitem__, numbers))
        self.sources.update(zip(map(index.__getitem__, numbers), numbers.values(), strict=True))
        shown = dict.fromkeys(keys, False)
        for cell in sorted(clues, key=index.__getitem__):
            i, clue = index[cell], clues[cell]
            shown[i] = clue.rule.on_mine
            if clue.rule != NONE:
                if i not in self._keys_of:
                    self._add(clue, self._compiler.clue(cell, clue), i)
                keys += self._keys_of[i]
                keys += self._domains(clue.rule, clue.rule.form(self.position.graph, cell).secrets)
        return Observation(shown, keys)

    def _domains(self, rule: Rule, secrets: Iterable[Secret]) -> list[int]:
        """The keys of the constraints that give each secret one value. They count as a law."""
        keys = []
        for secret in secrets:
            if secret not in self._domain_keys:
                self.secrets.of(secret)
                domain = self.secrets.domain(secret)
                own = self._domain_keys[secret] = self._add(rule, [domain] if domain else [])
                self.laws += own
                self.law_keys.update(own)
            keys += self._domain_keys[secret]
        return keys

    def _add(
        self, source: Source, constraints: Sequence[Constraint], first_key: int | None = None
    ) -> list[int]:
        keys = [] if first_key is None else [first_key]
        keys += [next(self._spare_keys) for _ in constraints[len(keys) :]]
        for key, constraint in zip(keys, constraints, strict=True):
            self._source_of[key], self._constraints[key] = keys[0], constraint
        if keys:
            self.sources[keys[0]], self._keys_of[keys[0]] = source, keys
        return keys

    def _add_law(self, law: Rule, general: list[Constraint], stated: list[Constraint]) -> list[int]:
        """The parts that a law has only because of the total are a source of their own."""
        keys = self._add(law, general)
        self.laws += keys[:1]
        self.law_keys.update(keys)
        if general is stated:
            return keys
        self.redundant_keys += [key for key in keys if self._constraints[key] not in stated]
        using_total = self._add(law, [one for one in stated if one not in general])
        self._laws_using_total += using_total[:1]
        self._keys_of[TOTAL] = [*self.keys_of(TOTAL), *using_total]
        return [key for key in keys if key not in self.redundant_keys] + using_total

    def constraint(self, key: int) -> Constraint:
        """A constraint as it is before any cell is known."""
        if key in self._constraints:
            return self._constraints[key]
        number, near = self.sources[key], self.cells.neighbours[key]
        assert isinstance(number, int)  # a large board has too many numbers to store them twice
        if key in self._beyond:
            near = tuple(sorted(near + self._beyond[key]))
        return ExactCount(near, number)

    def source_of(self, key: int) -> int:
        return self._source_of.get(key, key)

    def sources_of(self, keys: Iterable[int]) -> list[int]:
        return list({self._source_of.get(key, key): None for key in keys})

    def keys_of(self, source: int) -> Sequence[int]:
        return self._keys_of.get(source, (source,))

    def is_law(self, key: int) -> bool:
        return isinstance(self.sources.get(self.source_of(key)), Rule)

    def is_domain(self, key: int) -> bool:
        """Whether a constraint only says that a secret has exactly one value."""
        return [key] in self._domain_keys.values()

    def cite(self, keys: Iterable[int]) -> Citation:
        """The sources of these constraints."""
        nodes, chosen = self.cells.nodes, sorted(self.sources_of(keys))
        others = [self.sources[source] for source in chosen if source >= len(nodes)]
        return Citation(
            tuple([nodes[source] for source in chosen if 0 <= source < len(nodes)]),
            tuple([one.name for one in others if isinstance(one, Group)]),
            tuple({one.name: None for one in others if isinstance(one, Rule)}),
            any(source in chosen for source in (TOTAL, *self._laws_using_total)),
        )


def _cells_out_of_sight(position: Position) -> tuple[dict[int, tuple[int, ...]], int]:
    """The variables beyond each cell of a cut position, and the number of all cells."""
    index, unseen = cells_of(position.graph).index, dict[Hashable, int]()
    beyond = {}
    for cell, names in position.beyond.items():
        for name in sorted(names, key=repr):
            unseen.setdefault(name, len(index) + len(unseen))
        beyond[index[cell]] = tuple(unseen[name] for name in names)
    return beyond, len(index) + len(unseen)
