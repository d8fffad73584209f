"""Layouts drawn by a sweep that keeps only a sample of its states, in many runs at once.

A state that is kept with chance p counts 1/p times, so each run's count of the layouts is right on
average, however poor the beliefs that chose it. With room for every state, the draws are exact.
"""

from collections.abc import Mapping, Sequence
from math import lgamma
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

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
    """What a sweep kept. Its last states are the `runs` that reached the end."""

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

    Without outlooks no state is dropped, and a sweep that outgrows the width is given up.
    """

    width: int
    outlooks: Sequence[Proposal] | None = None


def beam_search(
    boxes: Sequence[Box],
    needs: Mapping[int, Ints],
    bias: float,
    beam: Beam,
    rng: np.random.Generator,
    deadline: Deadline,
) -> Paths | None:
    """Fill the boxes in order, so that each constraint gets what it `needs` in each run.

    Each mine multiplies a layout's weight by e ** `bias`. None if no run gets through.
    """
    states, layers = _States(boxes, needs, rng), []
    for i, box in enumerate(boxes):
        deadline.check()
        if (layer := states.fill(box, bias)) is None:
            return None
        crowded = len(states.runs) > beam.width * states.count
        if beam.outlooks is not None:
            states.look(beam.outlooks[i])
            if crowded:
                layer = layer.into(states.narrow(beam.outlooks[i], beam.width, rng))
        elif crowded:
            return None
        layers.append(layer)
    return Paths(layers, states.runs, states.log_ways[states.runs])


class Runs:
    """The weights of the states of all runs. `runs` has the run of each state."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.runs: Ints = np.arange(count)
        self.log_ways, self.weights = np.zeros(count), np.ones(count)
        self._families = self.runs

    def merge(
        self, edges: Ints, keys: Keys, logs: Sequence[float], small: DTypeLike
    ) -> tuple[BeamLayer, Keys]:
        """Go on to one state for each key. An edge is `mines * states + state`.

        `logs` weighs each number of mines, and `small` is a type that holds them.
        """
        by_key = keys.argsort(kind="stable")
        keys, edges = keys.take(by_key), edges.take(by_key)
        mines = edges // len(self.runs)
        parents = edges - mines * len(self.runs)
        opens = np.concatenate([[True], keys[1:] != keys[:-1]])
        firsts = np.flatnonzero(opens)
        flows = (self.weights * np.exp(np.array(logs) - max(logs))[:, None]).take(edges) + 1e-300
        targets = opens.cumsum() - 1
        weights, source = np.bincount(targets, flows), parents.take(firsts)
        shares = (flows / weights.take(targets)).astype(np.float32)
        self.runs, self._families = self.runs.take(source), self._families.take(source)
        sums = np.bincount(self.runs, weights, self.count) + 1e-300
        self.log_ways += np.log(sums) + max(logs)
        self.weights = weights / sums.take(self.runs)
        layer = BeamLayer(
            firsts.astype(np.int32), parents.astype(np.int32), mines.astype(small), shares
        )
        return layer, keys.take(firsts)

    def thin(self, promise: Floats, width: int, rng: np.random.Generator) -> Ints:
        """Keep about `width` states of each run, and say which."""
        chances = _chances_to_stay(np.log(self.weights) + promise, self.runs, self.count, width)
        # With relatives side by side few families die out, so early boxes keep their variety.
        in_order = self._families.argsort(kind="stable")
        kept = _choose(chances, in_order, rng.random(self.count).take(self.runs))
        self._families = np.arange(len(kept), dtype=np.min_scalar_type(len(kept)))
        self.weights, self.runs = self.weights.take(kept) / chances.take(kept), self.runs.take(kept)
        return kept


class _States(Runs):
    """The states of all runs. Each open constraint has a row of `_left`, with what it needs."""

    def __init__(
        self, boxes: Sequence[Box], needs: Mapping[int, Ints], rng: np.random.Generator
    ) -> None:
        self._needs, self._room = needs, dict.fromkeys(needs, 0)
        for box in boxes:
            for c in box.constraints:
                self._room[c] += len(box.cells)
        super().__init__(len(next(iter(needs.values()))))
        self._promise = np.zeros(self.count)
        self._open: list[int] = []
        self._left = np.zeros((0, self.count), np.min_scalar_type(-1 - max(self._room.values())))
        self._alone: dict[int, Floats] = {}
        self._before: dict[int, Ints] = {}
        self._placed: Ints = self.runs
        # States are told apart by a random 64-bit sum over the run and each constraint's mines.
        salts = rng.integers(2**64, size=len(needs), dtype=np.uint64).tolist()
        self._salts = dict(zip(needs, salts, strict=True))
        self._keys = rng.integers(2**64, size=self.count, dtype=np.uint64)

    def fill(self, box: Box, bias: float) -> BeamLayer | None:
        """Go on to the states after a box, if there are any."""
        size, left = len(box.cells), self._left
        if fresh := [c for c in box.constraints if c not in self._open]:
            self._open = self._open + fresh
            wanted = np.array([self._needs[c] for c in fresh], left.dtype)
            left = np.concatenate([left, wanted.take(self.runs, 1)])
        rows = [self._open.index(c) for c in box.constraints]
        for c in box.constraints:
            self._room[c] -= size
        own, room = left[rows], np.array([[self._room[c]] for c in box.constraints], left.dtype)
        fewest, most = (own - room).max(0), own.min(0)
        options = np.arange(min(size, int(most.max())) + 1, dtype=left.dtype)[:, None]
        edges = np.flatnonzero((fewest <= options) & (options <= most))
        if not len(edges):
            return None
        salt = np.uint64(sum(self._salts[c] for c in box.constraints) % 2**64)
        keys = (self._keys + options.astype(np.uint64) * salt).take(edges)
        logs = [bias * n - lgamma(n + 1) - lgamma(size - n + 1) for n in range(len(options))]
        layer, self._keys = self.merge(edges, keys, logs, left.dtype)
        source = layer.parents.take(layer.firsts)
        self._promise, left = self._promise.take(source), left.take(source, 1)
        self._before = dict(zip(box.constraints, left[rows], strict=True))
        self._placed = layer.mines.take(layer.firsts)
        left[rows] -= self._placed
        if not room.all():
            left = left[[i for i, c in enumerate(self._open) if self._room[c]]]
            self._open = [c for c in self._open if self._room[c]]
        self._left = left
        return layer

    def look(self, outlook: Proposal) -> None:
        """Bring the promise of the states up to date with the last box."""
        for c, after in outlook.alone.items():
            if c in self._alone:
                self._promise -= self._alone.pop(c).take(self._before[c])
            if self._room[c]:
                self._promise += after.take(self._before[c] - self._placed)
                self._alone[c] = after

    def narrow(self, outlook: Proposal, width: int, rng: np.random.Generator) -> Ints:
        needs = self._left[[self._open.index(c) for c in outlook.open]]
        kept = self.thin(self._promise - outlook.mahalanobis(needs), width, rng)
        self._promise, self._keys = self._promise.take(kept), self._keys.take(kept)
        self._left = self._left.take(kept, 1)
        return kept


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
