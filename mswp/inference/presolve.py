"""Cheap ways to find some forced cells, which leave less for an engine. None is complete."""

from collections.abc import Iterable

from mswp.inference.constraints import Connectivity, Constraint, ExactCount, Forced
from mswp.inference.propagation import Propagator

_CROWD = 64  # statements on one cell, beyond which pairs are left to the engine


def pairwise_bounds(frontier: Propagator) -> Forced:
    """What two overlapping statements decide by the bounds on the mines that they share."""
    cells, keys, needs = frontier.cells, frontier.keys, frontier.needs
    conditions = frontier.conditions
    found: Forced = {}
    waiting, frontier.touched = frontier.touched, set()
    for key in sorted(waiting):
        waiting.remove(key)
        if key not in cells or isinstance(conditions.get(key), Connectivity):
            continue
        own = cells[key]
        low, high = (needs[key], needs[key]) if key in needs else conditions[key].bounds
        near = {other for cell in own for other in keys[cell][:_CROWD]}
        for other in sorted(near - waiting):
            if len(shared := own & (theirs := cells[other])) < 2 or other == key:
                continue
            fewest, most = (needs[other],) * 2 if other in needs else conditions[other].bounds
            size = len(shared)
            at_least = max(0, low - len(own) + size, fewest - len(theirs) + size)
            at_most = min(size, high, most)
            for whole, lower, upper in ((own, low, high), (theirs, fewest, most)):
                if rest := len(whole) - size:
                    if upper == at_least:
                        found.update(dict.fromkeys(whole - shared, False))
                    elif lower - at_most == rest:
                        found.update(dict.fromkeys(whole - shared, True))
    return found


def failed_literal_probing(frontier: Propagator, cells: Iterable[int]) -> Forced:
    """The first cell of which one value leads, statement by statement, to a contradiction."""
    harmless: set[tuple[int, bool]] = set()
    for cell in cells:
        for mine in (True, False):
            if (cell, mine) not in harmless:
                if (following := _consequences(frontier, cell, mine)) is None:
                    return {cell: not mine}
                harmless.update(following.items())
    return {}


def _consequences(frontier: Propagator, start: int, value: bool) -> Forced | None:
    """What follows if a cell has a value, or None if that breaks a statement."""
    assumed, queue = {start: value}, [start]
    counts: dict[int, tuple[int, int]] = {}
    left: dict[int, Constraint] = {}
    for cell in queue:
        mine = assumed[cell]
        for key in frontier.keys.get(cell, ()):
            if key in frontier.needs:
                room, need = counts.get(key) or (len(frontier.cells[key]), frontier.needs[key])
                counts[key] = room, need = room - 1, need - mine
                if not 0 <= need <= room:
                    return None
                if room and need in (0, room):  # cells that are queued are checked in their turn
                    fresh = [other for other in frontier.cells[key] if other not in assumed]
                    assumed.update(dict.fromkeys(fresh, need > 0))
                    queue += fresh
                continue
            statement = left.get(key) or frontier.conditions[key]
            if isinstance(statement, Connectivity) or cell in statement.cells:
                left[key] = statement = statement.given(cell, mine)
                if isinstance(statement, ExactCount) and statement.mines > len(statement.cells):
                    return None
                if not isinstance(statement, Connectivity) or cell == queue[-1]:
                    for other, forced in statement.forced().items():
                        if other not in assumed:
                            assumed[other] = forced
                            queue.append(other)
    return assumed
