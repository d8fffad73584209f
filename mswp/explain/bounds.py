"""Arguments by bounds, and the patterns that players know among them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from mswp.inference.constraints import Connectivity, Constraint, ExactCount, Forced
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL
from mswp.inference.problem import constraints_by_cell
from mswp.inference.regions import RegionConstraint
from mswp.inference.secret_variables import has_secrets

_MOST_SIGNED = 9


class BoundsArgument(NamedTuple):
    """Some constraints need mines, and others limit them.

    A cell's weight is how many more of the first kind it is in. What is needed beyond the limits
    must lie in the cells of positive weight, and `spare` is the room that then remains. If none
    does, they are all mines and the cells of negative weight are safe. Below 0, nothing fits.
    """

    needing: list[int]
    limiting: list[int]
    weights: dict[int, int]
    spare: int

    @property
    def forced(self) -> Forced:
        return {cell: weight > 0 for cell, weight in sorted(self.weights.items())}


def find_bounds_argument(
    parts: Mapping[int, Constraint], cells: Collection[int] | None
) -> BoundsArgument | None:
    """One that uses every part and decides one of the cells, or with None, that nothing fits."""
    if any(
        isinstance(part, Connectivity | RegionConstraint) or has_secrets(part.cells)
        for part in parts.values()
    ):
        return None
    keys, bounds = list(parts), [part.bounds for part in parts.values()]
    holders = constraints_by_cell(parts.values())
    boxes = Counter(map(tuple, holders.values()))
    for signs in _signs(keys):
        sign = signs.__getitem__
        needed = sum(
            [low if s > 0 else -high for s, (low, high) in zip(signs, bounds, strict=True)]
        )
        spare = sum([n * max(0, sum(map(sign, box))) for box, n in boxes.items()]) - needed
        if spare < 0 if cells is None else spare == 0:
            weights = {c: weight for c, held in holders.items() if (weight := sum(map(sign, held)))}
            if cells is None or not weights.keys().isdisjoint(cells):
                needing = [key for key, s in zip(keys, signs, strict=True) if s > 0]
                return BoundsArgument(
                    needing, [key for key in keys if key not in needing], weights, spare
                )
    return None


def _signs(keys: list[int]) -> Iterable[tuple[int, ...]]:
    if len(keys) <= _MOST_SIGNED:
        return product((1, -1), repeat=len(keys))
    return [tuple(side if key == TOTAL else -side for key in keys) for side in (1, -1)]


def pattern(
    found: BoundsArgument, parts: Mapping[int, Constraint], evidence: Evidence
) -> str | None:
    """The name that players have for an argument, if the numbers in that name stand on the board.

    A 1-2-1 or a 1-2-2-1 takes only its first two numbers, so the board is searched for the rest.
    """
    counts = {
        key: part
        for key, part in parts.items()
        if isinstance(part, ExactCount) and evidence.model.sources.get(key) == part.mines
    }
    if len(counts) < len(parts):
        return None
    needing, limiting = ([counts[key] for key in keys] for keys in (found.needing, found.limiting))
    shape = [part.mines for part in needing], [part.mines for part in limiting]
    if shape == ([1], [1]):
        return "1-1"
    if shape == ([2], [1]):
        return _along_a_wall(set(needing[0].cells), set(limiting[0].cells), evidence)
    if shape in (([3], [1, 1]), ([2, 2], [2])):
        (middle,), sides = sorted((needing, limiting), key=len)
        one, other = (set(side.cells).intersection(middle.cells) for side in sides)
        if len(middle.cells) == 5 and len(one) == len(other) == 2 and one.isdisjoint(other):
            return "1-3-1 corner" if middle.mines == 3 else "2-2-2 corner"
    return None


def _along_a_wall(two: set[int], one: set[int], evidence: Evidence) -> str:
    propagator, (mine,) = evidence.propagator, two - one

    def others(mines: int) -> Iterator[set[int]]:
        keys = (key for key in propagator.keys[mine] if evidence.model.sources.get(key) == mines)
        return (propagator.cells[key] for key in keys if propagator.needs.get(key) == mines)

    def mirrors(cells: set[int], first: set[int]) -> bool:
        """Whether a 1 covers the mine and one more of a 2's three cells, from the other side."""
        return any(len(far & cells) == 2 and far & cells != first for far in others(1))

    if len(two) == 3 and mirrors(two, two & one):
        return "1-2-1"
    for second in others(2):
        overlaps = len(two) == len(second) == 3 and len(two & second) == len(second - one) == 2
        if overlaps and any(far & second == second - one for far in others(1)):
            return "1-2-2-1"
    return "1-2"
