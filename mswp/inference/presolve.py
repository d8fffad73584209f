"""Cheap ways to find some forced cells, which leave less for an engine. None is complete."""

from collections.abc import Iterable

from mswp.inference.constraints import Connectivity, Forced
from mswp.inference.propagation import Propagator
from mswp.inference.trail import Trail

_MAX_PARTNERS = 64  # constraints on one cell, beyond which pairs are left to the engine


def pairwise_bounds(propagator: Propagator) -> Forced:
    """What two overlapping constraints decide by the bounds on the mines that they share."""
    cells, keys, needs = propagator.cells, propagator.keys, propagator.needs
    conditions = propagator.conditions
    found: Forced = {}
    waiting, propagator.touched = propagator.touched, set()
    for key in sorted(waiting):
        waiting.remove(key)
        if key not in cells or isinstance(conditions.get(key), Connectivity):
            continue
        own = cells[key]
        low, high = (needs[key], needs[key]) if key in needs else conditions[key].bounds
        near = {other for cell in own for other in keys[cell][:_MAX_PARTNERS]}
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


def failed_literal_probing(propagator: Propagator, cells: Iterable[int]) -> Forced:
    """The first cell of which one value leads, constraint by constraint, to a contradiction."""
    trail, consistent = Trail(propagator, propagator.cells), set[tuple[int, bool]]()
    start = trail.checkpoint()
    for cell in cells:
        for mine in (True, False):
            if (cell, mine) not in consistent:
                if not trail.assume({cell: mine}):
                    return {cell: not mine}
                consistent.update(trail.values.items())
                trail.backtrack(start)
    return {}
