"""Markov chains that redraw one window of a layout at a time, exactly, while the rest stays."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from mswp.inference.constraints import ExactCount
from mswp.inference.estimation.beam import Beam, Ints, beam_search
from mswp.inference.estimation.gaussian_proposal import Floats
from mswp.inference.problem import Box
from mswp.inference.variable_order import narrow_order
from mswp.limits import Deadline

_BOXES = 96  # in the largest window
_STATES = 200  # for each chain: a window that needs more is too large


class Chains:
    """`held` has the mines by box and chain. `rest` weighs each number of mines in all of them."""

    def __init__(
        self,
        boxes: Sequence[Box],
        held: Ints,
        bias: float,
        rest: Callable[[Ints], Floats],
        rng: np.random.Generator,
    ) -> None:
        self.held = held.astype(np.int32)
        self._boxes, self._bias, self._rest, self._rng = boxes, bias, rest, rng
        self._size = _BOXES / 2
        self._members = defaultdict(list)
        for i, box in enumerate(boxes):
            for c in box.constraints:
                self._members[c].append(i)

    def advance(self, deadline: Deadline) -> None:
        """Redraw every box at least once."""
        waiting = np.ones(len(self._boxes), np.bool_)
        totals = self.held.sum(0)
        for centre in self._rng.permutation(len(waiting)).tolist():
            while waiting[centre]:
                window = self._window(centre)
                if (drawn := self._redraw(window, deadline)) is None:
                    self._size = max(1, 0.7 * len(window))
                    continue
                self._size = min(_BOXES, self._size * 1.03)
                waiting[window] = False
                # The draw knew only the bias, so Metropolis's rule brings in the total.
                after = totals + (drawn - self.held[window]).sum(0)
                taken = self._rng.random(len(after)) * self._rest(totals) <= self._rest(after)
                self.held[window] = np.where(taken, drawn, self.held[window])
                totals = np.where(taken, after, totals)

    def _window(self, centre: int) -> list[int]:
        """Boxes round a centre. Those that bring fewest new constraints leave most room to move."""
        window: dict[int, None] = {}
        touched: dict[int, int] = {}
        queue = [(0.0, centre)]
        while queue and len(window) < int(self._size):
            if (i := heappop(queue)[1]) in window:
                continue
            window[i] = None
            fresh = [c for c in self._boxes[i].constraints if c not in touched]
            touched.update(dict.fromkeys(fresh, len(window)))
            for other in {other for c in fresh for other in self._members[c]} - window.keys():
                ages = [touched.get(c) for c in self._boxes[other].constraints]
                cost = ages.count(None) + min(filter(None, ages)) / 16 + self._rng.random()
                heappush(queue, (cost, other))
        return list(window)

    def _redraw(self, window: list[int], deadline: Deadline) -> Ints | None:
        """New mines for the window, which is put in the order of its layers. None if too wide."""
        inside = defaultdict(list)
        for i in window:
            for c in self._boxes[i].constraints:
                inside[c].append(i)
        shape = tuple(ExactCount(tuple(members), 0) for members in inside.values())
        window[:] = [i for box in narrow_order(shape, deadline, thorough=False) for i in box.cells]
        needs = {c: self.held[members].sum(0) for c, members in inside.items()}
        boxes = [self._boxes[i] for i in window]
        paths = beam_search(boxes, needs, {}, self._bias, Beam(_STATES), self._rng, deadline)
        if paths is None:
            return None
        return paths.draw(1, self._rng, deadline)[:, paths.runs.argsort(), 0]


def stuck_boxes(boxes: Sequence[Box], held: Ints, expected: Floats) -> NDArray[np.bool_]:
    """Where the chains may not have forgotten their starts. `held` is by box, chain and pass.

    A box that hardly moves may just have a rare value, if a rough guess `expected` that. If not,
    or if the chains disagree on it, it holds back every box with which it shares a constraint.
    """
    still = (held.min(2) < held.max(2)).sum(1) < held.shape[1] // 8
    slow = held.var(2, ddof=1).mean(1) < 0.7 * held.var((1, 2))
    surprising = abs(held.mean((1, 2)) / [len(box.cells) for box in boxes] - expected) > 0.2
    held_back = {c for box in compress(boxes, slow | still & surprising) for c in box.constraints}
    stuck: NDArray[np.bool_] = still | [not held_back.isdisjoint(box.constraints) for box in boxes]
    return stuck
