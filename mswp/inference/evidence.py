"""A model's constraints, reduced by the cells that are known."""

from collections.abc import Iterable, Mapping

from mswp.cells import Cell
from mswp.clues import Clue
from mswp.inference.constraints import Constraint
from mswp.inference.model import TOTAL, ConstraintModel, Observation
from mswp.inference.problem import Problem
from mswp.inference.propagation import Propagator


class Evidence:
    """One user's state of a model. Only what is seen is settled, until that user settles more.

    `with_total` makes the total a constraint like any other, as an explanation needs it. The
    engines treat it apart, since it would join all components into one.
    """

    def __init__(self, model: ConstraintModel, *, with_total: bool) -> None:
        self.model = model
        self.cells = model.cells
        self.propagator = Propagator()
        self.revealed: set[int] = set()
        self._laws_added: set[int] = set()
        self._take(model.start)
        if with_total and model.total is not None:
            self._take(Observation({}, [*model.redundant_keys, TOTAL]))

    def see(self, numbers: Mapping[Cell, int], clues: Mapping[Cell, Clue]) -> bool:
        """Take in what cells have just shown, and say whether any of it is new."""
        return self._take(self.model.observe(numbers, clues))

    def _take(self, observation: Observation) -> bool:
        propagator, before = self.propagator, len(self.propagator.settled)
        for i, mine in observation.cells.items():
            if not mine:
                self.revealed.add(i)
            if i not in propagator.settled:
                propagator.settle(i, mine)
        for key in observation.keys:
            if key in self.model.law_keys:  # several clues may bring the same one
                if key in self._laws_added:
                    continue
                self._laws_added.add(key)
            propagator.add(key, self.model.constraint(key))
        return bool(observation.keys) or len(propagator.settled) > before

    def settle(self, cell: int, mine: bool) -> None:
        if cell not in self.propagator.settled:
            self.propagator.settle(cell, mine)

    def problem(self) -> Problem:
        """All that is still open, for an engine."""
        return self.propagator.problem(range(self.model.size), self.model.total)

    @property
    def plain(self) -> bool:
        """Whether each source that is still open is one exact count, of cells alone, and no law."""
        model, propagator = self.model, self.propagator
        if model.laws or model.secrets.by_name or propagator.conditions:
            return False
        further_keys = (key for key in propagator.cells if key >= model.size)
        return not any(model.source_of(key) != key or model.is_law(key) for key in further_keys)

    def open_keys(self, sources: Iterable[int]) -> list[int]:
        """The keys of these sources' constraints that are still open."""
        still_open, keys_of = self.propagator.cells, self.model.keys_of
        return list({key: None for one in sources for key in keys_of(one) if key in still_open})

    def parts(self, keys: Iterable[int]) -> dict[int, Constraint]:
        """What is left of these constraints."""
        return {key: self.propagator.constraint(key) for key in keys}
