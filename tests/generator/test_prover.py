"""Both provers stop exactly where perfect play has to guess."""

from random import Random

import pytest

import enumeration
import mswp
from mswp.cells import cells_of
from mswp.errors import OutOfTime
from mswp.generator.prover import prover
from mswp.limits import NEVER, Deadline


def left_by_cpsat(board):
    game = mswp.Game(board)
    solution = mswp.solve(game, engine="cpsat", guess=False)
    position = game.position
    return set() if solution.outcome == "won" else set(position.hidden) - position.marks


def test_play_stops_where_cpsat_does(either):
    wins = 0
    for seed in range(40):
        rng = Random(seed)
        graph = mswp.Board(enumeration.random_graph(rng, most=60)).graph
        cells = cells_of(graph)
        play = prover(cells, NEVER)  # one for several layouts, as it remembers counts
        for _ in range(4):
            first, *mines = rng.sample(range(len(graph)), 1 + rng.randint(0, len(graph) // 4))
            attempt = play(mines, first)
            if attempt.too_wide:
                continue
            board = mswp.Board(graph, [cells.nodes[i] for i in mines], [cells.nodes[first]])
            unknown = {cells.nodes[i] for i, flag in enumerate(attempt.unknown) if flag}
            assert unknown == left_by_cpsat(board)
            assert attempt.left == len(unknown)
            wins += not unknown
    assert 30 < wins < 130


def test_play_stops_at_the_deadline(either):
    deadline = Deadline()
    play = prover(cells_of(mswp.Board(mswp.topology("3x3")).graph), deadline)
    deadline.expire()
    with pytest.raises(OutOfTime):
        play([8], 0)


@pytest.mark.parametrize(("mines", "first"), [([9], 0), ([-1], 0), ([1], 9), ([1, 1], 0), ([0], 0)])
def test_the_kernel_refuses_cells_that_are_missing_or_repeated(with_kernel, mines, first):
    play = prover(cells_of(mswp.Board(mswp.topology("3x3")).graph), NEVER)
    with pytest.raises((ValueError, IndexError)):
        play(mines, first)
