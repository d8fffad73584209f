"""Gates as clauses. Each gate's variable equals its function, so it adds no models to a formula.

A literal is a variable's number, negative if negated, as in DIMACS.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import combinations

from mswp.errors import Error

YES = 2**62
"""The literal that always holds."""
NO = -YES

_MOST_CLAUSES = 5_000_000
_FEW_CLAUSES = 130  # any count of eight cells
_UNARY_GATES = 50_000


class Circuit:
    """Clauses over `size` variables: the inputs, and then one for each gate."""

    def __init__(self, inputs: int) -> None:
        self.size = inputs
        self.clauses: list[tuple[int, ...]] = []
        self._gates: dict[tuple[int, ...], int] = {}

    def require(self, *literals: int) -> None:
        """One of the literals holds."""
        if YES not in literals:
            self.clauses.append(tuple(dict.fromkeys([one for one in literals if one != NO])))
            if len(self.clauses) > _MOST_CLAUSES:
                raise Error(f"the constraints take more than {_MOST_CLAUSES:,} clauses")

    def all_of(self, literals: Iterable[int]) -> int:
        parts = tuple(sorted({*literals} - {YES}))
        if NO in parts:
            return NO
        if len(parts) < 2:
            return parts[0] if parts else YES
        if parts not in self._gates:
            self._gates[parts] = self.size = self.size + 1
            for part in parts:
                self.require(-self.size, part)
            self.require(self.size, *[-part for part in parts])
        return self._gates[parts]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of([-one for one in literals])

    def choice(self, test: int, then: int, otherwise: int) -> int:
        """`then` if the test holds, and else `otherwise`."""
        if then == otherwise or abs(test) == YES:
            return then if test > 0 else otherwise
        if YES in (abs(then), abs(otherwise)):
            return self.any_of([self.all_of([test, then]), self.all_of([-test, otherwise])])
        gate = self.size = self.size + 1
        for sign in (1, -1):
            self.require(-test, -sign * then, sign * gate)
            self.require(test, -sign * otherwise, sign * gate)
            if then != -otherwise:  # implied, but it propagates before the test is known
                self.require(-sign * then, -sign * otherwise, sign * gate)
        return gate

    def exactly(self, literals: Sequence[int], count: int) -> None:
        """Require that so many of the literals hold."""
        size = len(literals)
        if not 0 <= count <= size:
            self.require()
        elif 2 * count > size:
            self.exactly([-one for one in literals], size - count)
        elif not count or (size < 20 and _subsets(size, count) <= _FEW_CLAUSES):
            for some in combinations(literals, count + 1):
                self.require(*[-one for one in some])
            for some in combinations(literals, size - count + 1):
                self.require(*some)
        elif size * count <= _UNARY_GATES:
            self._count_in_unary(literals, count)
        else:
            self._count_in_binary(literals, count)

    def _count_in_unary(self, literals: Sequence[int], count: int) -> None:
        at_least = [YES] + [NO] * (count + 1)
        for one in literals:
            for n in range(count + 1, 0, -1):
                at_least[n] = self.any_of([at_least[n], self.all_of([one, at_least[n - 1]])])
        self.require(at_least[count])
        self.require(-at_least[count + 1])

    def _count_in_binary(self, literals: Sequence[int], count: int) -> None:
        """Adders are harder on a solver, but there is only about one for each literal."""
        column = deque(literals)
        while column:
            carries = deque[int]()
            while len(column) > 1:
                one, other = column.popleft(), column.popleft()
                third = column.popleft() if column else NO
                differ = self.choice(one, -other, other)
                column.append(self.choice(differ, -third, third))
                carries.append(self.choice(differ, third, one))
            self.require(column[0] if count % 2 else -column[0])
            column, count = carries, count // 2


def _subsets(size: int, count: int) -> int:
    return math.comb(size, count + 1) + math.comb(size, count - 1)
