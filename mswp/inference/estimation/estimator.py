"""Estimated chances for components that are too wide to count, with errors that can be trusted.

Independent runs of a beam sweep draw layouts, and their spread gives the errors. Where a few runs
outweigh all the others, that spread says nothing, and Markov chains take over.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mswp.budgets import budgets
from mswp.inference.estimation.automaton_beam import AutomatonBeam
from mswp.inference.estimation.beam import Beam, Ints, beam_search
from mswp.inference.estimation.belief_propagation import BeliefPropagation
from mswp.inference.estimation.gaussian_proposal import Floats, GaussianProposal
from mswp.inference.estimation.markov_chain import Chains, stuck_boxes
from mswp.inference.problem import Box, Constraints, exact_counts, only_counts
from mswp.inference.variable_order import narrow_order, open_constraint_counts, variable_order
from mswp.limits import Deadline

RUNS = 32
_COVARIANCES = 50_000_000  # numbers that the outlooks may hold
_NARROWEST = 8
_ENOUGH_RUNS = 10  # in effect, given their weights
_REDRAWS, _PASSES = 4000, (12, 36)  # the chains pass more often over fewer boxes
_MARGIN = 1.2  # the spread of so few runs is itself uncertain
_STUCK = 0.5  # the error of a chance that the chains have not found
_FEW_CELLS = 150  # up to which a sweep under conditions keeps track of the total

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


class Estimator(ABC):
    """`bias` is the log odds of a mine with which it draws, and `_guesses` are rough chances."""

    bias: float
    _boxes: list[Box]
    _guesses: Floats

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
        totals = draws.held.sum(0, dtype=np.int64)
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


class _OfCounts(Estimator):
    def __init__(
        self,
        constraints: Constraints,
        excess: Callable[[float, float], float] | float,
        deadline: Deadline,
    ) -> None:
        self._needs = [mines for _, mines in exact_counts(constraints)]
        self._boxes = narrow_order(constraints, deadline)
        self._beliefs = GaussianProposal(self._boxes, self._needs, excess, deadline)
        self._deadline = deadline
        self._rng = np.random.default_rng(0)
        self.bias, self._guesses = self._beliefs.bias, self._beliefs.chances

    def _draw(self, rest: Rest, layout: Callable[[], set[int]]) -> tuple[_Draws, Flags]:
        draws = self._sweeps(rest)
        if draws is not None and draws.trusted:
            return draws, np.zeros(len(self._boxes), np.bool_)
        draws = self._chains(self._starts(draws, layout), rest)
        return draws, stuck_boxes(self._boxes, draws.held, self._guesses)

    def _sweeps(self, rest: Rest) -> _Draws | None:
        """Half the runs go backwards, so that what misleads one half early shows in the other."""
        opened = np.array(list(open_constraint_counts(self._boxes)))
        width = min(budgets().beam_width, int(budgets().beam_work / RUNS / (1 + opened / 32).sum()))
        if width < _NARROWEST or (opened**2).sum() > _COVARIANCES:
            return None
        needs = {c: np.full(RUNS // 2, mines) for c, mines in enumerate(self._needs)}
        held, logs = [], []
        for way in (1, -1):
            boxes = self._boxes[::way]
            beam = Beam(width, self._beliefs.outlooks(way))
            if paths := beam_search(boxes, needs, self.bias, beam, self._rng, self._deadline):
                held.append(paths.draw(width, self._rng, self._deadline)[::way])
                logs.append(paths.log_ways)
        return _weighed(held, logs, rest)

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


class _OfConditions(Estimator):
    """No chain could move under a law such as `snake`, so a wider beam is all that is tried."""

    def __init__(
        self,
        statements: Constraints,
        excess: Callable[[float, float], float] | float,
        deadline: Deadline,
    ) -> None:
        self._statements, self._cells = statements, variable_order(statements, deadline)
        self._boxes = [Box((cell,), ()) for cell in self._cells]
        forwards = BeliefPropagation(statements, self._cells, excess, deadline)
        self.bias, self._guesses = forwards.bias, forwards.chances
        backwards = BeliefPropagation(statements, self._cells[::-1], self.bias, deadline)
        self._guides = {1: forwards, -1: backwards}
        self._tied = callable(excess) and len(self._cells) <= _FEW_CELLS
        self._deadline = deadline
        self._rng = np.random.default_rng(0)

    def _draw(self, rest: Rest, layout: Callable[[], set[int]]) -> tuple[_Draws, Flags]:
        size = len(self._cells)
        width = max(_NARROWEST, min(budgets().beam_width, budgets().beam_work // RUNS // 4 // size))
        for factor in (1, 4):
            draws = self._sweeps(rest, factor * width)
            if draws is not None and draws.trusted:
                return draws, np.zeros(size, np.bool_)
        if draws is None or len(draws.weights) < 2:
            mines = layout()
            held = np.array([[[int(cell in mines)]] * 2 for cell in self._cells])
            draws = _Draws(held, np.ones((2, 1)))
        alike = draws.weights / draws.weights.sum(1, keepdims=True) / len(draws.weights)
        return _Draws(draws.held, alike), np.ones(size, np.bool_)

    def _sweeps(self, rest: Rest, width: int) -> _Draws | None:
        held, logs = [], []
        for way, guide in self._guides.items():
            cells = self._cells[::way]
            plan = AutomatonBeam(self._statements, cells, guide, rest if self._tied else None)
            if paths := plan.run(RUNS // 2, width, self._rng, self._deadline):
                held.append(paths.draw(width, self._rng, self._deadline)[:-1][::way])
                logs.append(paths.log_ways)
        return _weighed(held, logs, evenly if self._tied else rest)


def estimator_for(
    component: Constraints, excess: Callable[[float, float], float] | float, deadline: Deadline
) -> Estimator:
    """`excess` is as in `GaussianProposal`, or the bias itself."""
    return (_OfCounts if only_counts(component) else _OfConditions)(component, excess, deadline)


def evenly(mines: Ints) -> Floats:
    """The `Rest` where there is no total."""
    return np.ones(mines.shape)


def _weighed(held: list[Ints], logs: list[Floats], rest: Rest) -> _Draws | None:
    """The draws of some sweeps, each run weighed by the log of its count."""
    if not held:
        return None
    mines, ways = np.concatenate(held, 1), np.concatenate(logs)
    weights = np.exp(np.maximum(ways - ways.max(), -200))[:, None]
    weights = weights * rest(mines.sum(0, dtype=np.int64))
    fit = weights.any(1)
    return _Draws(mines[:, fit], weights[fit] / weights.sum()) if fit.any() else None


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
