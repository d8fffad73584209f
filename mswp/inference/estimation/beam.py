"""Layouts drawn from a layered graph that keeps only a sample of its states, in many runs at once.

A state that is kept with chance p counts 1/p times, so each run's count of the layouts is right on
average, however poor the proposal that chose it. With room for every state, the draws are exact.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import lgamma
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from mswp.inference.automata import FAILED, ConstraintAutomaton
from mswp.inference.constraints import FIRST_SECRET
from mswp.inference.estimation.gaussian_proposal import Floats, Proposal
from mswp.inference.problem import Box
from mswp.limits import Deadline

Ints: TypeAlias = NDArray[np.integer]
Keys: TypeAlias = NDArray[np.uint64]

_CAUTION = 0.6  # below 1, states that look poor get more than their share of the beam


class BeamLayer(NamedTuple):
    """The edges into each state after one box. Those of state s start at `firsts[s]`."""

    firsts: Ints
    parents: Ints
    mines: Ints
    shares: NDArray[np.float32]

    def into(self, states: Ints) -> "BeamLayer":
        """Only the edges into these states, in their order."""
        sizes = np.diff(self.firsts, append=len(self.parents)).take(states)
        firsts = (sizes.cumsum() - sizes).astype(np.int32)
        edges = (self.firsts.take(states) - firsts).repeat(sizes) + np.arange(sizes.sum())
        return BeamLayer(firsts, self.parents[edges], self.mines[edges], self.shares[edges])


class Paths(NamedTuple):
    """What a beam search kept. Its last states are the `runs` that reached the end."""

    layers: list[BeamLayer]
    runs: Ints
    log_ways: Floats

    def draw(self, each: int, rng: np.random.Generator, deadline: Deadline) -> Ints:
        """Mines by box, run and draw, from walking backwards."""
        states: Ints = np.repeat(np.arange(len(self.runs)), each)
        drawn = []
        for firsts, parents, mines, shares in reversed(self.layers):
            deadline.check()
            edges = states
            if len(firsts) < len(parents):
                bounds = np.append(0, shares.cumsum(dtype=float))
                low, high = firsts[states], np.append(firsts[1:], len(parents))[states]
                points = bounds[low] + rng.random(len(states)) * (bounds[high] - bounds[low])
                edges = np.minimum(np.searchsorted(bounds, points, "right"), high) - 1
            drawn.append(mines[edges])
            states = parents[edges]
        return np.array(drawn[::-1]).reshape(len(drawn), len(self.runs), each)


class Beam(NamedTuple):
    """How many states each run keeps, and after each box how promising they look.

    Without proposals no state is dropped, and a search that outgrows the width is given up.
    """

    width: int
    proposals: Sequence[Proposal] | None = None


Moves: TypeAlias = Iterator[Ints] | ConstraintAutomaton
"""For each variable of a constraint in turn, the table `[value][state]` of the next states. An
automaton stands in for tables that would be too large."""


def beam_search(
    boxes: Sequence[Box],
    starts: Mapping[int, Ints],
    moves: Mapping[int, Moves],
    bias: float,
    beam: Beam,
    rng: np.random.Generator,
    deadline: Deadline,
) -> Paths | None:
    """Fill the boxes in order, from each constraint's first state in each run.

    A constraint without `moves` is an exact count, whose state is the number of mines that it
    needs. Each mine multiplies a layout's weight by e ** `bias`. None if no run gets through.
    """
    states, layers = _States(boxes, starts, moves, rng), []
    for i, box in enumerate(boxes):
        deadline.check()
        if (layer := states.fill(box, bias if box.cells[0] < FIRST_SECRET else 0)) is None:
            return None
        crowded = len(states.runs) > beam.width * states.count
        if beam.proposals is not None:
            states.update_promise(beam.proposals[i])
            if crowded:
                layer = layer.into(states.thin(beam.proposals[i], beam.width, rng))
        elif crowded:
            return None
        layers.append(layer)
    return Paths(layers, states.runs, states.log_ways[states.runs])


class _States:
    """The states of all runs. `runs` has the run of each, and `_left` a row per open constraint."""

    def __init__(
        self,
        boxes: Sequence[Box],
        starts: Mapping[int, Ints],
        moves: Mapping[int, Moves],
        rng: np.random.Generator,
    ) -> None:
        self._starts, self._moves, self._room = starts, moves, dict.fromkeys(starts, 0)
        for box in boxes:
            for c in box.constraints:
                self._room[c] += len(box.cells)
        self.count = len(next(iter(starts.values())))
        self.runs: Ints = np.arange(self.count)
        self.log_ways, self._weights = np.zeros(self.count), np.ones(self.count)
        self._families, self._promise = self.runs, np.zeros(self.count)
        self._open: list[int] = []
        small = np.int32 if moves else np.min_scalar_type(-1 - max(self._room.values()))
        self._left: Ints = np.zeros((0, self.count), small)
        self._alone: dict[int, Floats] = {}
        self._steps: dict[int, tuple[Ints, Ints]] = {}  # each state before and after the last box
        # States are told apart by a random 64-bit sum over the run and each constraint's state.
        salts = rng.integers(2**64, size=len(starts), dtype=np.uint64).tolist()
        self._salts = dict(zip(starts, salts, strict=True))
        self._keys = rng.integers(2**64, size=self.count, dtype=np.uint64)

    def fill(self, box: Box, bias: float) -> BeamLayer | None:
        """Go on to the states after a box, if there are any."""
        size, left = len(box.cells), self._left
        if fresh := [c for c in box.constraints if c not in self._open]:
            self._open = self._open + fresh
            starts = np.array([self._starts[c] for c in fresh], left.dtype)
            left = np.concatenate([left, starts.take(self.runs, 1)])
        rows = {c: self._open.index(c) for c in box.constraints}
        for c in box.constraints:
            self._room[c] -= size
        counts = [c for c in box.constraints if c not in self._moves]
        needs = left[[rows[c] for c in counts]]
        room = np.array([self._room[c] for c in counts], left.dtype)[:, None]
        fewest, most = (needs - room).max(0, initial=0), needs.min(0, initial=size)
        options = np.arange(int(most.max()) + 1 if size > 1 else 2, dtype=left.dtype)[:, None]
        possible = (fewest <= options) & (options <= most)
        salt = np.uint64(sum(self._salts[c] for c in counts) % 2**64)
        keys = self._keys + options.astype(np.uint64) * salt
        following = {
            c: _following(self._moves[c], box, left[rows[c]]) for c in rows if c in self._moves
        }
        for c, after in following.items():
            possible &= after != FAILED
            keys += (after - left[rows[c]]).astype(np.uint64) * np.uint64(self._salts[c])
        if not len(edges := np.flatnonzero(possible)):
            return None
        logs = [bias * n - lgamma(n + 1) - lgamma(size - n + 1) for n in range(len(options))]
        layer = self._merge(edges, keys.take(edges), logs, np.min_scalar_type(-1 - size))
        source, placed = layer.parents.take(layer.firsts), layer.mines.take(layer.firsts)
        self._promise, left = self._promise.take(source), left.take(source, 1)
        self._steps = {}
        for c, row in rows.items():
            before = left[row].copy()
            left[row] = following[c][placed, source] if c in following else before - placed
            self._steps[c] = before, left[row]
        if not all(self._room[c] for c in rows):
            left = left[[i for i, c in enumerate(self._open) if self._room[c]]]
            self._open = [c for c in self._open if self._room[c]]
        self._left = left
        return layer

    def _merge(self, edges: Ints, keys: Keys, logs: list[float], small: DTypeLike) -> BeamLayer:
        """Go on to one state for each key. An edge is `mines * states + state`.

        `logs` weighs each number of mines, and `small` is a type that holds them.
        """
        by_key = keys.argsort(kind="stable")
        keys, edges = keys.take(by_key), edges.take(by_key)
        mines = edges // len(self.runs)
        parents = edges - mines * len(self.runs)
        opens = np.concatenate([[True], keys[1:] != keys[:-1]])
        firsts = np.flatnonzero(opens)
        flows = (self._weights * np.exp(np.array(logs) - max(logs))[:, None]).take(edges) + 1e-300
        targets = opens.cumsum() - 1
        weights, source = np.bincount(targets, flows), parents.take(firsts)
        shares = (flows / weights.take(targets)).astype(np.float32)
        self.runs, self._families = self.runs.take(source), self._families.take(source)
        sums = np.bincount(self.runs, weights, self.count) + 1e-300
        self.log_ways += np.log(sums) + max(logs)
        self._weights, self._keys = weights / sums.take(self.runs), keys.take(firsts)
        return BeamLayer(
            firsts.astype(np.int32), parents.astype(np.int32), mines.astype(small), shares
        )

    def update_promise(self, proposal: Proposal) -> None:
        """Bring the promise of the states up to date with the last box."""
        for c, by_state in proposal.alone.items():
            before, after = self._steps[c]
            if c in self._alone:
                self._promise -= self._alone.pop(c).take(before)
            if self._room[c]:
                self._promise += by_state.take(after)
                self._alone[c] = by_state

    def thin(self, proposal: Proposal, width: int, rng: np.random.Generator) -> Ints:
        """Keep about `width` states of each run, and say which."""
        needs = self._left[[self._open.index(c) for c in proposal.open]]
        scores = np.log(self._weights) + self._promise - proposal.mahalanobis(needs)
        chances = _chances_to_stay(scores, self.runs, self.count, width)
        # With relatives side by side few families die out, so early boxes keep their variety.
        in_order = self._families.argsort(kind="stable")
        kept = _choose(chances, in_order, rng.random(self.count).take(self.runs))
        self._families = np.arange(len(kept), dtype=np.min_scalar_type(len(kept)))
        self._weights = self._weights.take(kept) / chances.take(kept)
        self.runs, self._promise = self.runs.take(kept), self._promise.take(kept)
        self._keys, self._left = self._keys.take(kept), self._left.take(kept, 1)
        return kept


def _following(moves: Moves, box: Box, states: Ints) -> Ints:
    """The state after each of these, if the box's one variable is 0 and if it is 1."""
    if not isinstance(moves, ConstraintAutomaton):
        return next(moves).take(states, 1)
    moves.read(box.cells)
    table, reached = np.zeros((2, moves.states), np.intp), np.unique(states).tolist()
    for value in (0, 1):
        table[value, reached] = [moves.following(state, value) for state in reached]
    return table.take(states, 1)


def _chances_to_stay(log_scores: Floats, runs: Ints, count: int, width: int) -> Floats:
    """In proportion to the scores but at most 1, so that each run keeps about `width` states."""
    scores = np.exp(np.maximum(_CAUTION * (log_scores - log_scores.max()), -300))
    chances: Floats = scores
    for _ in range(3):
        scores *= (width / (np.bincount(runs, chances, count) + 1e-300))[runs]
        chances = np.minimum(scores, 1)
    return chances


def _choose(chances: Floats, in_order: Ints, offsets: Floats) -> Ints:
    """Systematic sampling: states that are next in order share their luck.

    Each run needs an offset of its own, or runs that began alike would go on alike.
    """
    sums, offsets = np.append(0, chances.take(in_order)).cumsum(), offsets.take(in_order)
    return in_order.take(
        np.flatnonzero(np.floor(sums[1:] + offsets) > np.floor(sums[:-1] + offsets))
    )
