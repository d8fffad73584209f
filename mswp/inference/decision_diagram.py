"""Decision diagrams: any test of a line of cells, in a form that can be inverted.

Equal diagrams are one object, so what is worked out for one clue serves all that are like it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

from mswp.forms import Automaton


class Diagram:
    """What is left of a test if its first cell is `safe`, or a `mine`. None fails it.

    Every path reads each cell once, and ends at `PASSED`.
    """

    def __init__(self, safe: Diagram | None, mine: Diagram | None) -> None:
        self.safe = safe
        self.mine = mine
        self.counts: int = (safe.counts if safe else 0) | (mine.counts << 1 if mine else 0) or 1
        """The numbers of mines that pass, as the set bits of an integer."""
        self.always: bool = safe is mine and (safe is None or safe.always)
        self._given: dict[tuple[int, bool], Diagram | None] = {}

    def layers(self) -> Iterator[list[Diagram]]:
        """The diagrams that are left before each cell."""
        layer = [self]
        while layer[0] is not PASSED:
            yield layer
            layer = list({after: 0 for one in layer for after in (one.safe, one.mine) if after})

    def given(self, index: int, mine: bool) -> Diagram | None:
        """The test of the other cells, once the cell at this index is known."""
        if (index, mine) not in self._given:
            layers = [layer for layer, _ in zip(self.layers(), range(index + 1), strict=False)]
            left: dict[Diagram | None, Diagram | None]
            left = {one: one.mine if mine else one.safe for one in layers.pop()}
            for layer in reversed(layers):
                left = {one: _joined(left.get(one.safe), left.get(one.mine)) for one in layer}
            self._given[index, mine] = left[self]
        return self._given[index, mine]

    @cached_property
    def forced(self) -> tuple[tuple[int, bool], ...]:
        """The indices of the cells that can have one value only, and whether that is a mine."""
        return tuple(
            (index, layer[0].safe is None)
            for index, layer in enumerate(self.layers())
            if not any(one.safe for one in layer) or not any(one.mine for one in layer)
        )

    @cached_property
    def needed(self) -> tuple[tuple[int, ...], Diagram] | None:
        """The indices of the cells that matter and the test of those, unless all of them do."""
        idle = [all(one.safe is one.mine for one in layer) for layer in self.layers()]
        rest = self
        for index in reversed(range(len(idle))):
            rest = (rest.given(index, False) or rest) if idle[index] else rest
        return (tuple(i for i, skip in enumerate(idle) if not skip), rest) if any(idle) else None

    @cached_property
    def count(self) -> int | None:
        """The number of mines, if that is all that the test asks for."""
        if self.counts.bit_count() > 1:
            return None
        layers = list(self.layers())
        for index, layer in enumerate(layers):
            for one in layer:
                need = one.counts.bit_length() - 1
                if (need and not one.mine) or (need < len(layers) - index and not one.safe):
                    return None
        return self.counts.bit_length() - 1

    def __reduce__(self) -> tuple[Callable[..., Diagram | None], tuple[object, ...]] | str:
        return "PASSED" if self is PASSED else (_joined, (self.safe, self.mine))


PASSED = Diagram(None, None)
_DIAGRAMS: WeakValueDictionary[tuple[int, int], Diagram] = WeakValueDictionary()


def _joined(safe: Diagram | None, mine: Diagram | None) -> Diagram | None:
    if safe is None and mine is None:
        return None
    if (found := _DIAGRAMS.get(key := (id(safe), id(mine)))) is None:
        found = _DIAGRAMS[key] = Diagram(safe, mine)
    return found


def compile_diagram(automaton: Automaton, passes: Callable[[Any], bool]) -> Diagram | None:
    """The diagram of an automaton whose last state must pass, or None if none can.

    An item with two values is one variable. Any other has a variable for each value, and the
    diagram relies on exactly one of them being true.
    """
    passing = [passes(state) for state in automaton.ends]
    later: list[Diagram | None] = []
    anything: Diagram | None = PASSED

    def rest(state: int) -> Diagram | None:
        if state >= 0:
            return later[state]
        return anything if passing[~state] else None

    for layer, values in reversed(list(zip(automaton.layers, automaton.widths, strict=True))):
        if values == 2:
            later = [_joined(rest(safe), rest(mine)) for safe, mine in layer]
        else:
            later = [_one_of([rest(state) for state in row]) for row in layer]
        anything = _skipping(1 if values == 2 else values, anything)
    return rest(automaton.start)


def _skipping(variables: int, then: Diagram | None) -> Diagram | None:
    for _ in range(variables):
        then = _joined(then, then)
    return then


def _one_of(choices: list[Diagram | None]) -> Diagram | None:
    """The variable that is true chooses how to go on. The commonest choice needs no test."""
    found = commonest = max(choices, key=choices.count)
    for later_variables, then in enumerate(reversed(choices)):
        found = _joined(found, found if then is commonest else _skipping(later_variables, then))
    return found
