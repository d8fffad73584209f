"""Dealing under rules with secrets: each pair of mines and secrets is equally likely."""

from collections import Counter
from itertools import combinations, permutations

import pytest

import mswp
from mswp.budgets import Budgets

CELLS = [(x, y) for x in range(3) for y in range(3)]


def ways_to_lie(mines):
    """The liars are safe cells, one in each row and each column."""
    return sum(set(mines).isdisjoint(enumerate(rows)) for rows in permutations(range(3)))


@pytest.mark.parametrize(("budgets", "uniform"), [(Budgets(), True), (Budgets(deal=1), False)])
def test_a_layout_is_as_likely_as_the_secrets_that_fit_it(budgets, uniform):
    """Layouts with two ways to lie are 70% of the pairs, but only 54% of the layouts."""
    exact = Counter()
    for mines in combinations(CELLS, 3):
        exact[ways_to_lie(mines)] += ways_to_lie(mines)
    with budgets.applied():
        boards = mswp.generate("3x3/3", variant="row-liar", count=150, seed=1)
    assert boards.uniform == uniform
    dealt = Counter(ways_to_lie(board.mines) for board in boards)
    assert dealt.keys() <= (+exact).keys()
    for ways, pairs in exact.items():
        assert dealt[ways] / len(boards) == pytest.approx(pairs / exact.total(), abs=0.1)
