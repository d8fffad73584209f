"""A proposal for the beam search under exact counts: rough odds, which only steer it.

Cells are taken to be independent, with the odds of most entropy at which every constraint is met on
average. What the constraints get from the cells that are still empty is then nearly Gaussian
(Barvinok and Hartigan), and its covariance shows which needs cannot be met together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse  # type: ignore[import-untyped, unused-ignore]
from scipy.sparse.linalg import spsolve  # type: ignore[import-untyped, unused-ignore]

from mswp.inference.problem import Box
from mswp.limits import Deadline

Floats: TypeAlias = NDArray[np.float64]
Bias: TypeAlias = Callable[[float, float], float] | float
"""The log odds of a mine before any constraint, or a function `excess(bias, mines)` to find it by.

That is above 0 if the bias is too high, given the mines that are expected in the constraints.
"""

STEEPEST = 50.0  # no bias lies beyond this
_ONE_THREAD = 2**18  # BLAS shares a larger product among threads, which costs more than it saves
_RIDGE = 0.02  # keeps the odds finite, and constraints that repeat others solvable
_BLUR = 0.1  # a variance added to each constraint: no Gaussian may rule a state out


class Proposal(NamedTuple):
    """How promising a state is after one box, as a logarithm, by the constraints' own states.

    It is the sum of `alone[c][state]` over the constraints, each as it last stood, less the
    `mahalanobis` distance of the needs of the exact counts in `open`.
    """

    alone: dict[int, Floats]
    open: Sequence[int] = ()
    means: Floats = np.zeros(0)
    whiten: NDArray[np.float32] = np.zeros((0, 0), np.float32)

    def mahalanobis(self, needs: NDArray[np.integer]) -> NDArray[np.float32]:
        """How far out in the Gaussian each column of needs lies."""
        gaps = needs.astype(np.float32) - self.means[:, None].astype(np.float32)
        step = max(64, _ONE_THREAD // max(1, self.whiten.size))
        white = np.empty_like(gaps)
        for i in range(0, gaps.shape[1], step):
            np.matmul(self.whiten, gaps[:, i : i + step], out=white[:, i : i + step])
        lengths: NDArray[np.float32] = np.einsum("cs,cs->s", white, white)
        return lengths


class GaussianProposal:
    """`chances` has the rough chance of a mine in each box, and `bias` the bias that was found."""

    def __init__(
        self, boxes: Sequence[Box], needs: Sequence[int], excess: Bias, deadline: Deadline
    ) -> None:
        self._boxes, self._needs, self._deadline = boxes, np.array(needs), deadline
        self._sizes = np.array([len(box.cells) for box in boxes])
        pairs = np.array([(c, i) for i, box in enumerate(boxes) for c in box.constraints])
        self._matrix = sparse.csr_array((np.ones(len(pairs)), tuple(pairs.T)))
        self._pulls = np.zeros(len(needs))
        self.bias = (
            solve_for_bias(lambda b: excess(b, self._fit(b))) if callable(excess) else excess
        )
        self._fit(self.bias)

    def _fit(self, bias: float) -> float:
        """Find each constraint's pull on the log odds by Newton's method. Gives the mines."""
        ridge = _RIDGE * sparse.eye_array(len(self._needs))
        for _ in range(60):
            self._deadline.check()
            self.chances = (1 + np.tanh((bias + self._matrix.T @ self._pulls) / 2)) / 2
            means = self._sizes * self.chances
            miss = self._needs - self._matrix @ means - _RIDGE * self._pulls
            if abs(miss).max() < 0.01:
                break
            spread = sparse.diags_array(means * (1 - self.chances))
            step = spsolve((self._matrix @ spread @ self._matrix.T + ridge).tocsc(), miss)
            self._pulls += step / max(1, abs(self._matrix.T @ step).max() / 2)
        return float(means.sum())

    def proposals(self, way: int) -> list[Proposal]:
        """For a search through the boxes forwards (1) or backwards (-1)."""
        return list(self._from_the_end(-way))[::-1]

    def _from_the_end(self, way: int) -> Iterator[Proposal]:
        unseen: dict[int, int] = defaultdict(int)
        for box in self._boxes:
            for c in box.constraints:
                unseen[c] += 1
        front: list[int] = []
        covariance, means = np.zeros((0, 0)), np.zeros(0)
        gets = {c: np.eye(1, need + 1)[0] for c, need in enumerate(self._needs.tolist())}
        mean, variance = np.zeros(len(gets)), np.full(len(gets), _BLUR)
        chances = np.clip(self.chances, 1e-3, 1 - 1e-3).tolist()
        for box, chance in list(zip(self._boxes, chances, strict=True))[::way]:
            self._deadline.check()
            alone = {}
            for c in box.constraints:
                # The exact distribution of each need replaces its own Gaussian.
                need = np.arange(len(gets[c]))
                alone[c] = np.log(gets[c] + 1e-30) - self._pulls[c] * need
                alone[c] += np.minimum((need - mean[c]) ** 2 / variance[c] / 2, 60)
                for _ in box.cells:
                    gets[c] = np.convolve(gets[c], (1 - chance, chance))[:-1]
            whiten = np.linalg.inv(np.linalg.cholesky(2 * covariance))
            yield Proposal(alone, front, means, whiten.astype(np.float32))
            size, old = len(box.cells), len(front)
            front = front + [c for c in box.constraints if c not in front]
            grown = np.eye(len(front)) * _BLUR
            grown[:old, :old] = covariance
            inside = np.array([c in box.constraints for c in front])
            covariance = grown + np.outer(inside, inside) * size * chance * (1 - chance)
            means = np.append(means, np.zeros(len(front) - old)) + inside * size * chance
            for c in box.constraints:
                mean[c] += size * chance
                variance[c] += size * chance * (1 - chance)
                unseen[c] -= 1
                if not unseen[c]:  # the search has yet to reach it, so it needs all its mines
                    i = front.index(c)
                    gain = covariance[i] / covariance[i, i]
                    means = means + gain * (self._needs[c] - means[i])
                    covariance = covariance - np.outer(gain, covariance[i])
                    others = np.arange(len(front)) != i
                    means, covariance = means[others], covariance[others][:, others]
                    front = front[:i] + front[i + 1 :]


def solve_for_bias(excess: Callable[[float], float]) -> float:
    """The bias at which a rising function is 0, or near enough. Mild ones are tried first."""
    low, high, bias = -STEEPEST, STEEPEST, -1.0
    while high - low > 1e-3 and abs(found := excess(bias)) > 0.1:
        low, high = (bias, high) if found < 0 else (low, bias)
        bias += float(np.clip((low + high) / 2 - bias, -1, 1))
    return bias
