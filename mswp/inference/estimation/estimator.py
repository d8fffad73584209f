"""Estimated chances for components that are too wide to count, with errors that can be trusted.

Independent runs of a beam search draw layouts, and their spread gives the errors. Where a few runs
outweigh all the others, that spread says nothing, and Markov chains take over.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mswp.budgets import budgets
from mswp.inference.automata import FAILED, ConstraintAutomaton, automaton_of
from mswp.inference.constraints import FIRST_SECRET, ExactCount
from mswp.inference.estimation.beam import Beam, Ints, Moves, beam_search
from mswp.inference.estimation.belief_propagation import BeliefPropagation
from mswp.inference.estimation.gaussian_proposal import Bias, Floats, GaussianProposal, Proposal
from mswp.inference.estimation.markov_chain import Chains, stuck_boxes
from mswp.inference.problem import Box, Constraints
from mswp.inference.variable_order import (
    is_classic,
    narrow_order,
    open_constraint_counts,
    ordered_boxes,
)
from mswp.limits import Deadline

RUNS = 32
_COVARIANCES = 50_000_000  # numbers that the proposals may hold
_NARROWEST = 8
_ENOUGH_RUNS = 10  # in effect, given their weights
_REDRAWS, _PASSES = 4000, (12, 36)  # the chains pass more often over fewer boxes
_MARGIN = 1.2  # the spread of so few runs is itself uncertain
_STUCK = 0.5  # the error of a chance that the chains have not found
_FEW_CELLS = 150  # up to which a search under any constraints keeps track of the total

Rest: TypeAlias = Callable[[Ints], Floats]
Flags: TypeAlias = NDArray[np.bool_]


class Estimate(NamedTuple):
    """Chances and errors by cell, and for each run the chance of each number of mines in all.

    `weights` are those of the runs. `unseen` is how likely a thing may be that no run has shown.
    """

    of: dict[int, float]
    errors: dict[int, float]
    counts: Floats
    weights: Floats
    unseen: float


class _Draws(NamedTuple):
    """Mines by box, run and draw, and weights by run and draw that sum to 1."""

    held: Ints
    weights: Floats

    @property
    def trusted(self) -> bool:
        return _effective(self.weights.sum(1)) >= _ENOUGH_RUNS


class _Plan(NamedTuple):
    """The boxes in the order of one search, and what `beam_search` is told about them."""

    boxes: list[Box]
    starts: list[int]
    moves: dict[int, Moves]
    proposals: list[Proposal]


class Estimator(ABC):
    """`bias` is the log odds of a mine with which it draws, and `_guesses` are rough chances."""

    bias: float
    _guesses: Floats

    def __init__(self, constraints: Constraints, boxes: list[Box], deadline: Deadline) -> None:
        self._constraints, self._boxes, self._deadline = constraints, boxes, deadline
        self._is_cell = np.array([box.cells[0] < FIRST_SECRET for box in boxes])
        self._rng = np.random.default_rng(0)

    @abstractmethod
    def _plan(self, way: int, rest: Rest) -> _Plan:
        """For a search through the boxes forwards (1) or backwards (-1)."""

    @abstractmethod
    def _draw(self, rest: Rest, layout: Callable[[], set[int]]) -> tuple[_Draws, Flags]:
        """Layouts, and the boxes about which they cannot be trusted."""

    def estimate(self, rest: Rest, layout: Callable[[], set[int]]) -> Estimate:
        """`rest` weighs each number of mines by what it leaves elsewhere, apart from the bias."""
        draws, stuck = self._draw(rest, layout)
        weights = draws.weights.sum(1)
        within = draws.weights / weights[:, None]
        sizes = np.array([len(box.cells) for box in self._boxes])
        by_run = np.einsum("brd,rd->rb", draws.held, within) / sizes
        chances, errors = weights @ by_run, standard_errors(by_run, weights)
        unseen = _unseen(chances, errors, sizes, draws.weights)
        errors = np.where(stuck, _STUCK, np.minimum(np.hypot(errors, unseen), _STUCK))
        chances = np.where(stuck, (chances + self._guesses) / 2, chances)
        # No cell here is forced, so none may look surer than the draws can show.
        edge = np.minimum(errors, unseen) / 4
        chances = np.clip(chances, edge, 1 - edge)
        totals = self._totals(draws.held)
        counts = [np.bincount(t, w, sizes.sum() + 1) for t, w in zip(totals, within, strict=True)]
        return Estimate(
            self._by_cell(chances),
            self._by_cell(errors),
            np.array(counts),
            weights,
            max(unseen, float(stuck.mean())),
        )

    def _by_cell(self, values: Floats) -> dict[int, float]:
        pairs = zip(self._boxes, values.tolist(), strict=True)
        return {i: value for box, value in pairs for i in box.cells}

    def _totals(self, held: Ints) -> Ints:
        totals: Ints = held.sum(0, dtype=np.int64, where=self._is_cell[:, None, None])
        return totals

    def _search(self, rest: Rest, width: int) -> _Draws | None:
        """Half the runs go backwards, so that what misleads one half early shows in the other."""
        held, logs, rng = [], [], self._rng
        for way in (1, -1):
            boxes, firsts, moves, proposals = self._plan(way, rest)
            starts = {c: np.full(RUNS // 2, state) for c, state in enumerate(firsts)}
            beam = Beam(width, proposals)
            if paths := beam_search(boxes, starts, moves, self.bias, beam, rng, self._deadline):
                held.append(paths.draw(width, rng, self._deadline)[::way])
                logs.append(paths.log_ways)
        if not held:
            return None
        mines, ways = np.concatenate(held, 1), np.concatenate(logs)
        weights = np.exp(np.maximum(ways - ways.max(), -200))[:, None] * rest(self._totals(mines))
        fit = weights.any(1)
        return _Draws(mines[:, fit], weights[fit] / weights.sum()) if fit.any() else None


class _ClassicEstimator(Estimator):
    """Exact counts of cells have a Gaussian proposal, and Markov chains to fall back on."""

    def __init__(self, constraints: Constraints, excess: Bias, deadline: Deadline) -> None:
        super().__init__(constraints, narrow_order(constraints, deadline), deadline)
        self._needs = [count.bounds[0] for count in constraints]
        self._gaussian = GaussianProposal(self._boxes, self._needs, excess, deadline)
        self.bias, self._guesses = self._gaussian.bias, self._gaussian.chances

    def _plan(self, way: int, rest: Rest) -> _Plan:
        return _Plan(self._boxes[::way], self._needs, {}, self._gaussian.proposals(way))

    def _draw(self, rest: Rest, layout: Callable[[], set[int]]) -> tuple[_Draws, Flags]:
        opened = np.array(list(open_constraint_counts(self._boxes)))
        width = min(budgets().beam_width, int(budgets().beam_work / RUNS / (1 + opened / 32).sum()))
        fits = width >= _NARROWEST and (opened**2).sum() <= _COVARIANCES
        draws = self._search(rest, width) if fits else None
        if draws is not None and draws.trusted:
            return draws, np.zeros(len(self._boxes), np.bool_)
        draws = self._chains(self._starts(draws, layout), rest)
        return draws, stuck_boxes(self._boxes, draws.held, self._guesses)

    def _starts(self, draws: _Draws | None, layout: Callable[[], set[int]]) -> Ints:
        """A layout for each chain, from as many different runs as there are."""
        if draws is None:
            mines = layout()
            held = [sum(i in mines for i in box.cells) for box in self._boxes]
            return np.repeat(np.array(held)[:, None], RUNS, 1)
        runs = np.arange(RUNS) % len(draws.weights)
        picks = [self._rng.choice(len(row), p=row / row.sum()) for row in draws.weights[runs]]
        return draws.held[:, runs, picks]

    def _chains(self, starts: Ints, rest: Rest) -> _Draws:
        chains, held = Chains(self._boxes, starts, self.bias, rest, self._rng), []
        passes = int(np.clip(_REDRAWS // len(self._boxes), *_PASSES))
        for _ in range(passes):
            chains.advance(self._deadline)
            held.append(chains.held.copy())
        warm = held[passes // 3 :]
        return _Draws(np.stack(warm, 2), np.full((RUNS, len(warm)), 1 / RUNS / len(warm)))


class _GeneralEstimator(Estimator):
    """No chain could move under a law such as `snake`, so a wider beam is all that is tried."""

    def __init__(self, constraints: Constraints, excess: Bias, deadline: Deadline) -> None:
        super().__init__(constraints, ordered_boxes(constraints, deadline), deadline)
        self._cells = [box.cells[0] for box in self._boxes]
        forwards = BeliefPropagation(constraints, self._cells, excess, deadline)
        self.bias, self._guesses = forwards.bias, forwards.chances
        backwards = BeliefPropagation(constraints, self._cells[::-1], self.bias, deadline)
        self._beliefs = {1: forwards, -1: backwards}
        self._tracks_total = callable(excess) and len(self._cells) <= _FEW_CELLS

    def _plan(self, way: int, rest: Rest) -> _Plan:
        beliefs, boxes = self._beliefs[way], self._boxes[::way]
        starts = [automaton_of(constraint).start for constraint in self._constraints]
        moves: dict[int, Moves] = {
            c: iter(beliefs.moves[c]) if c in beliefs.moves else ConstraintAutomaton(constraint)
            for c, constraint in enumerate(self._constraints)
            if type(constraint) is not ExactCount
        }
        promises = {c: iter(rows) for c, rows in beliefs.promises.items()}
        if self._tracks_total:  # as one more constraint, whose state is the mines so far
            total, is_cell = len(starts), self._is_cell[::way]
            starts.append(0)
            moves[total], promises[total] = _total_tables(beliefs.chances[is_cell], rest)
            boxes = [
                Box(box.cells, (*box.constraints, total)) if counts else box
                for box, counts in zip(boxes, is_cell, strict=True)
            ]
        proposals = [
            Proposal({c: next(promises[c]) for c in box.constraints if c in promises})
            for box in boxes
        ]
        return _Plan(boxes, starts, moves, proposals)

    def _draw(self, rest: Rest, layout: Callable[[], set[int]]) -> tuple[_Draws, Flags]:
        size = len(self._cells)
        width = max(_NARROWEST, min(budgets().beam_width, budgets().beam_work // RUNS // 4 // size))
        for factor in (1, 4):
            draws = self._search(rest, factor * width)
            if draws is not None and draws.trusted:
                return draws, np.zeros(size, np.bool_)
        if draws is None or len(draws.weights) < 2:
            mines = layout()
            held = np.array([[[int(cell in mines)]] * 2 for cell in self._cells])
            draws = _Draws(held, np.ones((2, 1)))
        alike = draws.weights / draws.weights.sum(1, keepdims=True) / len(draws.weights)
        return _Draws(draws.held, alike), np.ones(size, np.bool_)


def _total_tables(chances: Floats, rest: Rest) -> tuple[Iterator[Ints], Iterator[Floats]]:
    """The moves and promises of the number of mines so far, in cells with these chances."""
    ahead, moves = [rest(np.arange(len(chances) + 1))], []
    for chance in chances[:0:-1].tolist():
        ahead.insert(0, ahead[0][:-1] * (1 - chance) + ahead[0][1:] * chance)
    for weights in ahead:
        after = np.arange(len(weights) - 1) + np.array([[0], [1]])
        moves.append(np.where(weights[after] > 0, 0 if weights is ahead[-1] else after, FAILED))
    return iter(moves), (np.log(weights + 1e-300) for weights in ahead)


def estimator_for(constraints: Constraints, excess: Bias, deadline: Deadline) -> Estimator:
    kind = _ClassicEstimator if is_classic(constraints) else _GeneralEstimator
    return kind(constraints, excess, deadline)


def evenly(mines: Ints) -> Floats:
    """The `Rest` where there is no total."""
    return np.ones(mines.shape)


def standard_errors(by_run: Floats, weights: Floats) -> Floats:
    """Of the weighted mean of the rows, by leaving out one run at a time."""
    shifts = (by_run - weights @ by_run) * (weights / (1 - weights))[:, None]
    errors: Floats = _MARGIN * np.sqrt((shifts**2).sum(0))
    return errors


def _effective(weights: Floats) -> float:
    """How many equal weights would be worth as much as these, which sum to 1."""
    return float(1 / (weights**2).sum())


def _unseen(chances: Floats, errors: Floats, sizes: Ints, weights: Floats) -> float:
    """Twice the weight of one independent draw, going by the boxes where the runs agree least."""
    telling = (chances > 0.05) & (chances < 0.95)
    shares = (errors**2 * sizes)[telling] / (chances * (1 - chances))[telling]
    worst = float(np.quantile(shares, 0.9)) if len(shares) else 1 / len(weights)
    return 2 * max(worst, 1 / _effective(weights))
