"""The beam sweep under conditions: a state is what is left of each open statement."""

from collections.abc import Callable, Sequence

import numpy as np

from mswp.inference.automata import ConstraintAutomaton
from mswp.inference.estimation.beam import Ints, Paths, Runs
from mswp.inference.estimation.belief_propagation import BeliefPropagation
from mswp.inference.estimation.gaussian_proposal import Floats
from mswp.inference.problem import Constraints, constraints_by_cell
from mswp.limits import Deadline


class AutomatonBeam:
    """Given `rest`, which weighs each number of mines, a state also holds its number of mines."""

    def __init__(
        self,
        statements: Constraints,
        cells: Sequence[int],
        guide: BeliefPropagation,
        rest: Callable[[Ints], Floats] | None,
    ) -> None:
        self._statements, self._cells, self._guide = statements, cells, guide
        self._holders = constraints_by_cell(statements)
        self._ahead: list[Floats] = []
        if rest is not None:
            self._ahead = [rest(np.arange(len(cells) + 1))]
            for chance in guide.chances[:0:-1].tolist():
                later = self._ahead[-1]
                self._ahead.append(later[:-1] * (1 - chance) + later[1:] * chance)
            self._ahead.reverse()

    def run(
        self, count: int, width: int, rng: np.random.Generator, clock: Deadline
    ) -> Paths | None:
        """Its draws have a row for each cell, and then one that is 0. None if all runs die out."""
        runs, layers = Runs(count), []
        keys = firsts = rng.integers(2**64, size=count, dtype=np.uint64)
        *salts, for_mine = rng.integers(2**64, size=len(self._statements) + 1, dtype=np.uint64)
        courses: dict[int, _AutomatonStates] = {}
        placed = np.zeros(count, np.intp)
        for i, cell in enumerate(self._cells):
            possible = np.ones((2, len(keys)), np.bool_)
            both = np.array([keys, keys + for_mine if self._ahead else keys])
            following = {}
            for key in self._holders[cell]:
                clock.check()
                if key not in courses:
                    courses[key] = _AutomatonStates(self._statements, key, self._guide, len(keys))
                following[key] = after = courses[key].following(cell)
                possible &= after >= 0
                both += (after - courses[key].left).astype(np.uint64) * salts[key]
            if self._ahead:
                possible &= self._ahead[i][[placed, placed + 1]] > 0
            if not len(edges := np.flatnonzero(possible)):
                return None
            layer, keys = runs.merge(edges, both.take(edges), [0, self._guide.bias], np.int8)
            source, mines = layer.parents.take(layer.firsts), layer.mines.take(layer.firsts)
            placed = placed.take(source) + mines
            if len(keys) > width * count:
                promise = np.zeros(len(keys))
                if self._ahead:
                    promise += np.log(self._ahead[i].take(placed))
                for key, course in courses.items():
                    left = (
                        following[key][mines, source] if key in following else course.left[source]
                    )
                    promise += course.promise(left)
                kept = runs.thin(promise, width, rng)
                layer, keys, placed = layer.into(kept), keys.take(kept), placed.take(kept)
                source, mines = source.take(kept), mines.take(kept)
            layers.append(layer)
            for key, course in courses.items():
                course.left = (
                    following[key][mines, source] if key in following else course.left[source]
                )
            courses = {key: course for key, course in courses.items() if course.room}
        if self._ahead:
            runs.weights *= self._ahead[-1].take(placed)
        layers.append(runs.merge(np.arange(len(keys)), firsts.take(runs.runs), [0], np.int8)[0])
        return Paths(layers, runs.runs, runs.log_ways[runs.runs])


class _AutomatonStates:
    """What is `left` of one constraint in each state, as its automaton numbers it."""

    def __init__(self, statements: Constraints, key: int, guide: BeliefPropagation, size: int):
        self.left: Ints = np.ones(size, np.intp)
        self.room = len(statements[key].cells)
        self._moves, self._outlooks = guide.moves.get(key), guide.outlooks.get(key)
        self._remainders = ConstraintAutomaton(statements[key])

    def following(self, cell: int) -> Ints:
        """What is left if the next cell is safe, and if it is a mine."""
        self.room -= 1
        if self._moves:
            return self._moves[-1 - self.room].take(self.left, 1)
        self._remainders.read([cell])
        moves = np.zeros((2, self._remainders.states), np.intp)
        numbers = np.unique(self.left).tolist()
        for mine in (False, True):
            moves[int(mine), numbers] = [self._remainders.following(n, mine) for n in numbers]
        return moves.take(self.left, 1)

    def promise(self, left: Ints) -> Floats | float:
        return self._outlooks[-1 - self.room].take(left) if self._outlooks else 0.0
