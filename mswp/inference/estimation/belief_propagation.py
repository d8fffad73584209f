"""A proposal for the beam search under any constraints, by loopy belief propagation."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mswp.inference.automata import automaton_of
from mswp.inference.constraints import (
    FIRST_SECRET,
    Constraint,
    DiagramConstraint,
    ExactCount,
    WeightedSum,
)
from mswp.inference.estimation.beam import Ints
from mswp.inference.estimation.gaussian_proposal import Bias, Floats, solve_for_bias
from mswp.inference.problem import Constraints
from mswp.limits import Deadline

_ROUNDS = 8
_SUREST = 4.0  # in log odds: no belief may rule a value out
_MOST_STATES = 400  # of a constraint at one cell; with more it does not steer


class BeliefPropagation:
    """Rough `chances` of the variables in `cells`, and tables for reading them in that order.

    `moves[key][i][value]` leads from a constraint's state before its variable i to the next, or to
    -1, and `promises[key][i]` has the log chance that each next state can be met. A constraint with
    too many states, such as connectedness, has neither.
    """

    def __init__(
        self, constraints: Constraints, cells: Sequence[int], excess: Bias, deadline: Deadline
    ) -> None:
        rank = {cell: i for i, cell in enumerate(cells)}
        alike: dict[Constraint, dict[int, list[int]]] = defaultdict(dict)
        for key, constraint in enumerate(constraints):
            if isinstance(constraint, ExactCount | WeightedSum | DiagramConstraint):
                own = sorted(rank[cell] for cell in constraint.cells)
                places = {cells[place]: i for i, place in enumerate(own)}
                shape = constraint._replace(cells=tuple(places[cell] for cell in constraint.cells))
                alike[shape][key] = own
        groups = [
            _SameShape(members, moves, automaton_of(shape).start)
            for shape, members in alike.items()
            if (moves := _moves(shape, deadline))
        ]
        evidence, is_cell = np.zeros(len(cells)), np.array(cells) < FIRST_SECRET
        self.bias = 0.0 if callable(excess) else excess
        for _ in range(_ROUNDS):
            if callable(excess):
                self.bias = solve_for_bias(
                    lambda b: excess(b, float(_chance(b + evidence[is_cell], 50).sum()))
                )
            for group in groups:
                deadline.check()
                np.add.at(evidence, group.cells, group.update(self.bias * is_cell + evidence))
        self.chances = _chance(self.bias * is_cell + evidence)
        self.moves = {key: group.moves for group in groups for key in group.keys}
        self.promises = {
            key: [np.log(layer[i] + 1e-30) for layer in group.onward[1:]]
            for group in groups
            for i, key in enumerate(group.keys)
        }


class _SameShape:
    """Constraints of one shape, and the log odds that each gives each of its cells."""

    def __init__(self, members: dict[int, list[int]], moves: list[Ints], start: int) -> None:
        self._start = start
        self.keys, self.cells, self.moves = list(members), np.array([*members.values()]), moves
        self.onward: list[Floats] = []
        self._messages = np.zeros(self.cells.shape)

    def update(self, odds: Floats) -> Floats:
        """Gives the change in the messages."""
        mine = _chance(odds[self.cells] - self._messages).T[:, :, None]
        # The last column stands for the state -1, which cannot be met.
        onward, ends = [np.tile([1.0, 0.0], (len(self.keys), 1))], []
        for move, chance in zip(self.moves[::-1], mine[::-1], strict=True):
            ends.append(both := onward[-1][:, move])
            layer = both[:, 0] * (1 - chance) + both[:, 1] * chance
            onward.append(np.hstack([layer / layer.max(1, keepdims=True), 0 * chance]))
        self.onward = onward[::-1]
        reach, messages = np.zeros((len(self.keys), self.moves[0].shape[1])), []
        reach[:, self._start] = 1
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
    automaton, moves = automaton_of(shape), list[Ints]()
    for cell in range(len(shape.cells)):
        deadline.check()
        automaton.read([cell])
        if automaton.states > _MOST_STATES:
            return None
        numbers = range(automaton.states)
        moves.append(np.array([[automaton.following(n, m) for n in numbers] for m in (0, 1)]))
    return moves


def _chance(log_odds: Floats, surest: float = _SUREST) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -surest, surest)))
    return chances
