"""Belief propagation over conditions: rough odds, which only steer the sampler."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from mswp.inference.automata import ConstraintAutomaton
from mswp.inference.constraints import (
    Constraint,
    DiagramConstraint,
    ExactCount,
    WeightedSum,
)
from mswp.inference.estimation.beam import Ints
from mswp.inference.estimation.gaussian_proposal import Floats, solve_for_bias
from mswp.inference.problem import Constraints
from mswp.limits import Deadline

_ROUNDS = 8
_SUREST = 4.0  # in log odds: no belief may rule a value out
_MOST_REMAINDERS = 400  # of a statement at one cell; with more it does not steer


class BeliefPropagation:
    """For a sweep through `cells`. `excess` is as in `Beliefs`.

    For most statements, `moves[key][i][mine]` leads from what is left of it before its cell i to
    what is left after, or to -1, and `outlooks[key][i]` has the log chance that each can be met.
    Connectedness has too many remainders for that.
    """

    def __init__(
        self,
        statements: Constraints,
        cells: Sequence[int],
        excess: Callable[[float, float], float] | float,
        deadline: Deadline,
    ) -> None:
        rank = {cell: i for i, cell in enumerate(cells)}
        alike: dict[Constraint, dict[int, list[int]]] = defaultdict(dict)
        for key, statement in enumerate(statements):
            if isinstance(statement, ExactCount | WeightedSum | DiagramConstraint):
                own = sorted(rank[cell] for cell in statement.cells)
                places = {cells[place]: i for i, place in enumerate(own)}
                shape = statement._replace(cells=tuple(places[cell] for cell in statement.cells))
                alike[shape][key] = own
        groups = [
            _Alike(members, moves)
            for shape, members in alike.items()
            if (moves := _moves(shape, deadline))
        ]
        evidence = np.zeros(len(cells))
        self.bias = 0.0 if callable(excess) else excess
        for _ in range(_ROUNDS):
            if callable(excess):
                self.bias = solve_for_bias(
                    lambda b: excess(b, float(_chance(b + evidence, 50).sum()))
                )
            for group in groups:
                deadline.check()
                np.add.at(evidence, group.cells, group.update(self.bias + evidence))
        self.chances = _chance(self.bias + evidence)
        self.moves = {key: group.moves for group in groups for key in group.keys}
        self.outlooks = {
            key: [np.log(layer[i] + 1e-30) for layer in group.onward[1:]]
            for group in groups
            for i, key in enumerate(group.keys)
        }


class _Alike:
    """Statements of one shape, and the log odds that each gives each of its cells."""

    def __init__(self, members: dict[int, list[int]], moves: list[Ints]) -> None:
        self.keys, self.cells, self.moves = list(members), np.array([*members.values()]), moves
        self.onward: list[Floats] = []
        self._messages = np.zeros(self.cells.shape)

    def update(self, odds: Floats) -> Floats:
        """Gives the change in the messages."""
        mine = _chance(odds[self.cells] - self._messages).T[:, :, None]
        # The last column stands for the remainder -1, which cannot be met.
        onward, ends = [np.tile([1.0, 0.0], (len(self.keys), 1))], []
        for move, chance in zip(self.moves[::-1], mine[::-1], strict=True):
            ends.append(both := onward[-1][:, move])
            layer = both[:, 0] * (1 - chance) + both[:, 1] * chance
            onward.append(np.hstack([layer / layer.max(1, keepdims=True), 0 * chance]))
        self.onward = onward[::-1]
        reach, messages = np.tile([0.0, 1.0], (len(self.keys), 1)), []
        for i, (move, both) in enumerate(zip(self.moves, ends[::-1], strict=True)):
            safe, mined = (both * reach[:, None]).sum(2).T + 1e-300
            messages.append(np.log(mined / safe))
            after = np.zeros(self.onward[i + 1].shape)
            np.add.at(after.T, move, np.array([(reach * (1 - mine[i])).T, (reach * mine[i]).T]))
            reach = after[:, :-1] / (after[:, :-1].max(1, keepdims=True) + 1e-300)
        change: Floats = (np.clip(messages, -_SUREST, _SUREST).T - self._messages) / 2
        self._messages += change
        return change


def _moves(shape: Constraint, deadline: Deadline) -> list[Ints] | None:
    remainders, moves = ConstraintAutomaton(shape), list[Ints]()
    for cell in range(len(shape.cells)):
        deadline.check()
        remainders.read([cell])
        if remainders.states > _MOST_REMAINDERS:
            return None
        numbers = range(remainders.states)
        moves.append(
            np.array([[remainders.following(n, m) for n in numbers] for m in (False, True)])
        )
    return moves


def _chance(log_odds: Floats, surest: float = _SUREST) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -surest, surest)))
    return chances
