"""The layouts of some constraints as paths through a layered graph, so that none is ever listed.

Each layer fills one box. Partial layouts that leave every constraint's automaton in the same state
have the same completions, so they share a state of the graph.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from math import comb
from typing import NamedTuple, TypeAlias

from mswp import kernel
from mswp.budgets import budgets
from mswp.errors import Undecided
from mswp.inference.automata import FAILED, KERNEL_SPEEDUP, Automaton, automaton_of, for_kernel
from mswp.inference.constraints import FIRST_SECRET, ExactCount
from mswp.inference.problem import Box, Constraints
from mswp.inference.variable_order import ordered_boxes
from mswp.limits import Deadline

Edge: TypeAlias = tuple[int, int, int]
"""A state, a number of mines in the box, and the state that follows. Paths go from 0 to 0."""
Ways: TypeAlias = dict[int, int]
"""A count or a weight for each number of mines."""

_EDGE_COST = 8
_SLOT = 22  # bits for the state of one automaton; the budget ends before they do


class Layer(NamedTuple):
    cells: tuple[int, ...]
    edges: list[Edge]

    @property
    def weight(self) -> int:
        """What each mine of the box adds to the total. A secret adds nothing."""
        return 0 if self.cells[0] >= FIRST_SECRET else 1


class Budget:
    """A bound on work, and so on memory, that comes out the same on every machine."""

    def __init__(self, work: int, deadline: Deadline) -> None:
        self.left = work
        self.deadline = deadline

    def spend(self, work: int) -> None:
        self.deadline.check()
        self.left -= work
        if self.left < 0:
            raise Undecided("the position is too wide to count")


def kernel_graph(
    constraints: Constraints, deadline: Deadline, work: int | None, order: Sequence[int] = ()
) -> kernel.ProblemCounter | None:
    """The kernel's layered graph, or None without the kernel. `work` is in Python's units."""
    most = budgets().kernel_count
    most = most if work is None else min(most, KERNEL_SPEEDUP * work)
    budget = Budget(most // KERNEL_SPEEDUP, deadline)
    return kernel.problem_counter(lambda: for_kernel(constraints, budget), order, most, deadline)


def layered_graph(
    constraints: Constraints, budget: Budget, boxes: Sequence[Box] | None = None
) -> list[Layer]:
    """A layer for each box, with only the edges that lie on a whole layout."""
    budget.spend(_EDGE_COST * sum(len(constraint.cells) for constraint in constraints))
    if any(type(one) is ExactCount and not 0 <= one.mines <= len(one.cells) for one in constraints):
        return [Layer((0,), [])]
    automata = [automaton_of(constraint) for constraint in constraints]
    # A state packs the states of the open automata into slots of one integer.
    slots: dict[int, int] = {}
    spare: list[int] = []
    states, layers = {0}, []
    for box in ordered_boxes(constraints, budget.deadline) if boxes is None else boxes:
        opening = 0
        for key in box.constraints:
            if key not in slots:
                slots[key] = spare.pop() if spare else len(slots) * _SLOT
                opening += automata[key].start << slots[key]
            automata[key].read(box.cells)
        touched = [(slots[key], automata[key]) for key in box.constraints]
        mask = sum(((1 << _SLOT) - 1) << shift for shift, _ in touched)
        most = min([len(box.cells), *(automaton.most for _, automaton in touched)])
        budget.spend(_EDGE_COST * len(states) * (1 + most))
        successors: dict[int, list[tuple[int, int]]] = {}
        edges = []
        for state in states:
            own = (state + opening) & mask
            if own not in successors:
                budget.spend(4 * len(touched))
                successors[own] = _successors(own, touched, most)
            edges += [(state, mines, state & ~mask | after) for mines, after in successors[own]]
        spare += [slots.pop(key) for key in box.constraints if not automata[key].unread]
        states = {after for _, _, after in edges}
        layers.append(Layer(box.cells, edges))
    for layer in reversed(layers):
        layer.edges[:] = [edge for edge in layer.edges if edge[2] in states]
        states = {before for before, _, _ in layer.edges}
    return layers


def _successors(
    state: int, touched: list[tuple[int, Automaton]], most: int
) -> list[tuple[int, int]]:
    """Each number of mines in the box that all its automata accept, and their packed states."""
    successors = []
    for mines in range(most + 1):
        after = 0
        for shift, automaton in touched:
            if (own := automaton.following(state >> shift & (1 << _SLOT) - 1, mines)) == FAILED:
                break
            after |= own << shift
        else:
            successors.append((mines, after))
    return successors


def without_secrets(layers: list[Layer], budget: Budget) -> list[Layer]:
    """The graph with one path for each set of mines, by the subset construction."""
    if all(layer.weight for layer in layers) or not all(layer.edges for layer in layers):
        return layers
    subsets, found = [frozenset({0})], []
    for layer in layers:
        leaving = defaultdict(list)
        for before, mines, after in layer.edges:
            leaving[before].append((mines * layer.weight, after))
        budget.spend(_EDGE_COST * sum(map(len, subsets)))
        images = [defaultdict[int, set[int]](set) for _ in subsets]
        for subset, image in zip(subsets, images, strict=True):
            for mines, after in chain.from_iterable(map(leaving.__getitem__, subset)):
                image[mines].add(after)
        if not layer.weight:
            subsets = [frozenset(image[0]) for image in images]
            continue
        numbers: dict[frozenset[int], int] = {}
        edges = [
            (state, mines, numbers.setdefault(frozenset(after), len(numbers)))
            for state, image in enumerate(images)
            for mines, after in image.items()
        ]
        found.append(Layer(layer.cells, edges))
        subsets = list(numbers)
    if found:  # only secrets follow the last cell, and every state can be completed
        found[-1].edges[:] = [(before, mines, 0) for before, mines, _ in found[-1].edges]
    return found


def forward(layers: list[Layer], budget: Budget) -> list[dict[int, Ways]]:
    """Before each layer and after the last: the ways to reach each state."""
    reached: list[dict[int, Ways]] = [{0: {0: 1}}]
    for layer in layers:
        last, size, weight = reached[-1], len(layer.cells), layer.weight
        budget.spend(sum(len(last[before]) for before, _, _ in layer.edges))
        following: dict[int, Ways] = {}
        for before, mines, after in layer.edges:
            choices, target = comb(size, mines), following.setdefault(after, {})
            added = weight * mines
            for k, n in last[before].items():
                target[k + added] = target.get(k + added, 0) + n * choices
        reached.append(following)
    return reached
