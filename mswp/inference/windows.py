"""Small parts of a wide problem, in which most of its questions can be settled cheaply."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from mswp.inference.constraints import ExactCount, Forced
from mswp.inference.problem import Constraints, Problem, constraints_by_cell
from mswp.inference.secret_variables import cells_only

_OVERLAPPING = 100
_CELLS = (80, 320)  # in a window of the first pass, and of the second


def overlaps(component: Constraints) -> list[Constraints]:
    """Each constraint with those that overlap it. What is forced there is forced in the whole."""
    holders = constraints_by_cell(component)
    overlapping = ({p for cell in one.cells for p in holders[cell]} for one in component)
    return [tuple(component[p] for p in sorted(keys)[:_OVERLAPPING]) for keys in overlapping]


def unforced(
    problem: Problem, layout: set[int], cells: Iterable[int], engine: Callable[[Problem], Forced]
) -> set[int]:
    """Those of `cells` that can differ from a layout while all that is far from them stays.

    None of them is forced. The others may or may not be.
    """
    holders, found, cells = constraints_by_cell(problem.constraints), set[int](), list(cells)
    for size in _CELLS:
        tried = found.union(problem.free)
        for centre in cells:
            if centre not in tried:
                window = list(islice(_outwards(problem.constraints, holders, centre), size))
                tried.update(window[: size // 2])
                part = _rest_fixed(problem, holders, set(window), layout)
                found |= {*window, *part.free} - engine(part).keys()
                tried |= found.intersection(window)
    return found


def _outwards(
    constraints: Constraints, holders: Mapping[int, Sequence[int]], centre: int
) -> Iterator[int]:
    seen, queue = {centre}, [centre]
    for cell in queue:
        yield cell
        for key in holders[cell]:
            fresh = [other for other in constraints[key].cells if other not in seen]
            seen.update(fresh)
            queue += fresh


def _rest_fixed(
    problem: Problem, holders: Mapping[int, Sequence[int]], window: set[int], layout: set[int]
) -> Problem:
    """What is left when the frontier outside the window is as in the layout."""
    constraints = []
    for key in sorted({key for cell in window for key in holders[cell]}):
        inside = tuple(cell for cell in problem.constraints[key].cells if cell in window)
        constraints.append(ExactCount(inside, len(layout.intersection(inside))))
    if problem.total is None:
        return Problem(tuple(constraints))
    return Problem(
        tuple(constraints), problem.free, len(cells_only(layout & window.union(problem.free)))
    )
