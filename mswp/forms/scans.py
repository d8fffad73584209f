"""The forms that read their cells one after another."""

import math
import operator
import sys
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence, Set
from itertools import count
from typing import Any, NamedTuple

import networkx as nx

from mswp.cells import Cell
from mswp.errors import Error
from mswp.forms.base import NO_SECRETS, Allowed, Form, Shows
from mswp.forms.secrets import Secret, SecretValues
from mswp.forms.values import Value

_FEW_CELLS = 14
_MAX_STATES = 300_000
_KEPT_STATES = 2000
_MAX_STATE_BYTES = 200 * 2**20


class Automaton(NamedTuple):
    """A scan with its states numbered.

    `layers[i][state]` has the next state for each value of the item `i`; for a cell, safe comes
    first. Each layer numbers its states from 0. The number `~k` is final, and stands for `ends[k]`.
    """

    layers: list[list[tuple[int, ...]]]
    widths: list[int]
    """How many values each item has."""
    start: int
    ends: list[Any]


class Scan(Form):
    """A step function along a line of cells: `state = step(state, cell, is_mine)`, from `start`.

    Args:
        cells: The cells and secrets, in the order in which they are read.
        start: The first state. States must be hashable, and should be few.
        step: Returns the next state. For a secret, it is given the value in place of `is_mine`.
        until: A test of a state. The scan stops early when it is true.
        shows: In a clue, turns the last state into a value, or into a set of values of which the
            cell shows one. By default the state itself is shown.
        allows: In a law, the last states that obey it, or a test of one.
    """

    def __init__(
        self,
        cells: Iterable[Cell],
        start: Hashable,
        step: Callable[[Any, Cell, Any], Hashable],
        *,
        until: Callable[[Any], object] | None = None,
        shows: Shows | None = None,
        allows: Allowed | None = None,
    ) -> None:
        super().__init__(cells, shows, allows)
        self.start = start
        self.step = step
        self._until = until
        self._automaton: Automaton | None = None

    def measure(self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS) -> Any:
        state = self.start
        for item in self.items:
            if self._until and self._until(state):
                break
            value = secrets[item.name] if isinstance(item, Secret) else item in mines
            state = self.step(state, item, value)
        return state

    def all_values(self) -> frozenset[Value]:
        return frozenset[Value]().union(*map(self.values, self.automaton.ends))

    def opens(self, value: Value) -> tuple[Cell, ...]:
        """All its cells, if no layout with a mine in them shows the value, whatever the secrets."""
        if not self.secrets and value not in self.values(self.measure(frozenset())):
            return ()
        step, room = self.step, _MAX_STATES
        empty, mined = {self.start}, set[Hashable]()  # the states without a mine, and with one
        for item in self.items:
            if self._until and (stopped := set(filter(self._until, empty | mined))):
                if any(value in self.values(state) for state in stopped):
                    return ()  # it need not read all its cells
                empty, mined = empty - stopped, mined - stopped
            domain = _domain(item)
            room = _room_after(empty | mined, len(domain), room)
            mined = {step(state, item, own) for state in mined for own in domain}
            if isinstance(item, Secret):
                empty = {step(state, item, own) for state in empty for own in domain}
            else:
                mined.update([step(state, item, True) for state in empty])
                empty = {step(state, item, False) for state in empty}
        return () if any(value in self.values(state) for state in mined) else self.cells

    @property
    def automaton(self) -> Automaton:
        """It is kept only if it is small. Raises `Error` if there are too many states."""
        automaton = self._automaton or self._build_automaton()
        if sum(map(len, automaton.layers)) <= _KEPT_STATES:
            self._automaton = automaton
        return automaton

    def _build_automaton(self) -> Automaton:
        ends: dict[Hashable, int] = {}

        def numbered(states: Iterable[Hashable], is_last: bool) -> dict[Hashable, int]:
            numbers: dict[Hashable, int] = {}
            going_on = count()
            for state in dict.fromkeys(states):
                is_final = is_last or (self._until and self._until(state))
                numbers[state] = ~ends.setdefault(state, len(ends)) if is_final else next(going_on)
            return numbers

        numbers = numbered([self.start], not self.items)
        start, layers, step, room = numbers[self.start], [], self.step, _MAX_STATES
        for read, item in enumerate(self.items, 1):
            states = [state for state, number in numbers.items() if number >= 0]
            domain = _domain(item)
            room = _room_after(states, len(domain), room)
            after = [step(state, item, value) for state in states for value in domain]
            numbers = numbered(after, read == len(self.items))
            targets = [numbers[state] for state in after]
            columns = (targets[k :: len(domain)] for k in range(len(domain)))
            layers.append(list(zip(*columns, strict=True)))
        return Automaton(layers, [len(_domain(item)) for item in self.items], start, list(ends))


def _room_after(states: Collection[Hashable], width: int, room: int) -> int:
    """How many more states a scan may have after these, each of which has `width` successors."""
    size = len(states) * width * sys.getsizeof(next(iter(states), None))
    if len(states) > room or size > _MAX_STATE_BYTES:
        raise Error(
            f"a Scan has too many states (the limit is {_MAX_STATES:,}, or fewer if they are "
            "large): let its state hold less"
        )
    return room - len(states)


class Sum(Scan):
    """The number of mines in some cells.

    Args:
        cells: The cells, or a mapping from cells to integer weights. A secret among them adds its
            value times its weight.
        shows: As for `Scan`.
        allows: As for `Scan`.
    """

    def __init__(
        self,
        cells: Iterable[Cell] | Mapping[Cell, int],
        *,
        shows: Callable[[int], object] | None = None,
        allows: Allowed | None = None,
    ) -> None:
        # `graph[cell]` is a mapping too, to each edge's attributes.
        weighted = isinstance(cells, Mapping) and not isinstance(cells, nx.coreviews.AtlasView)
        super().__init__(cells, 0, self._add, shows=shows, allows=allows)
        self.weights: dict[Cell, int] = dict.fromkeys(self.items, 1)
        if weighted and isinstance(cells, Mapping):
            try:
                self.weights = {cell: int(operator.index(n)) for cell, n in cells.items()}
            except TypeError:
                raise Error("the weights of a Sum must be whole numbers") from None
        for secret in self.secrets:
            if not all(isinstance(value, int) for value in secret.values):
                raise Error(f"a Sum cannot add the secret {secret.name!r}, whose values are words")

    def _add(self, state: int, item: Cell, value: int) -> int:
        return state + self.weights[item] * value

    def measure(self, mines: Set[Cell], secrets: SecretValues = NO_SECRETS) -> Any:
        if self.secrets:
            return super().measure(mines, secrets)
        return sum([weight for cell, weight in self.weights.items() if cell in mines])


class Function(Scan):
    """Any function of the mines in a few cells.

    Args:
        cells: At most 14 cells, and any secrets.
        function: Takes the set of those cells that are mines, and then the value of each secret.
        shows: As for `Scan`.
        allows: As for `Scan`. By default, a law is obeyed if the result is true.
    """

    def __init__(
        self,
        cells: Iterable[Cell],
        function: Callable[..., object],
        *,
        shows: Shows | None = None,
        allows: Allowed | None = None,
    ) -> None:
        super().__init__(cells, (frozenset(),), _collect, shows=shows, allows=allows)
        if math.prod(len(_domain(item)) for item in self.items[: _FEW_CELLS + 1]) > 2**_FEW_CELLS:
            raise Error(
                f"a Function is tried on every layout of its cells, so it takes at most "
                f"{_FEW_CELLS}, or fewer beside secrets, not {len(self.cells)}: use a Sum or a Scan"
            )
        self._function = function

    def result(self, measured: tuple[object, ...]) -> object:
        return self._function(*measured)

    def obeys(self, measured: Any) -> bool:
        return bool(self.result(measured)) if self.allows is None else super().obeys(measured)


def _collect(arguments: tuple[Any, ...], item: Cell, value: Any) -> tuple[Any, ...]:
    if isinstance(item, Secret):
        return *arguments, value
    return (arguments[0] | {item}, *arguments[1:]) if value else arguments


def _domain(item: Cell) -> Sequence[Value]:
    return item.values if isinstance(item, Secret) else (False, True)
