"""Unit propagation of assumptions that can be taken back."""

from collections.abc import Container
from typing import Any

from mswp.inference.constraints import FALSE, Constraint, Forced
from mswp.inference.propagation import Propagator


class Trail:
    """Assumptions on top of a propagator, which stays as it is.

    Only the constraints with `active` keys take part. `values` has the cells that are assumed or
    implied, in the order in which they were found.
    """

    def __init__(self, propagator: Propagator, active: Container[int]) -> None:
        self.values: Forced = {}
        self._propagator = propagator
        self._active = active
        self._counts: dict[int, tuple[int, int]] = {}
        self._conditions: dict[int, Constraint] = {}
        self._undo: list[tuple[dict[int, Any], int, Any]] = []

    def assume(self, assumed: Forced) -> bool:
        """Give cells these values, and all that follows. False if a constraint cannot be met."""
        values, counts, conditions, undo = self.values, self._counts, self._conditions, self._undo
        propagator, active = self._propagator, self._active
        cells, needs, keys = propagator.cells, propagator.needs, propagator.keys
        values.update(assumed)
        queue, changed_conditions = list(assumed), set[int]()
        while queue or changed_conditions:
            if not queue:  # conditions are slower to ask, so they wait for the counts
                implied = conditions[changed_conditions.pop()].forced()
                values.update(implied)
                queue += implied
                continue
            mine = values[cell := queue.pop()]
            for key in keys.get(cell, ()):
                if key not in active:
                    continue
                if key in needs:
                    room, need = before = counts.get(key) or (len(cells[key]), needs[key])
                    undo.append((counts, key, before))
                    counts[key] = room, need = room - 1, need - mine
                    if not 0 <= need <= room:
                        return False
                    if room and need in (0, room):  # queued cells are checked in their turn
                        fresh = [other for other in cells[key] if other not in values]
                        values.update(dict.fromkeys(fresh, need > 0))
                        queue += fresh
                else:
                    condition = self.condition(key)
                    undo.append((conditions, key, condition))
                    conditions[key] = condition = condition.given(cell, mine)
                    if condition == FALSE:
                        return False
                    changed_conditions.add(key)
        return True

    def need(self, key: int) -> int:
        """The mines that an exact count lacks among its cells that have no value."""
        return self._counts[key][1] if key in self._counts else self._propagator.needs[key]

    def condition(self, key: int) -> Constraint:
        """What is left of any other constraint."""
        return self._conditions.get(key) or self._propagator.conditions[key]

    def checkpoint(self) -> tuple[int, int]:
        return len(self.values), len(self._undo)

    def backtrack(self, checkpoint: tuple[int, int]) -> None:
        """Take back all that was assumed since the checkpoint."""
        values, changes = checkpoint
        while len(self.values) > values:
            self.values.popitem()
        while len(self._undo) > changes:
            table, key, before = self._undo.pop()
            table[key] = before
