"""The layouts that fit a position: every one, or a uniform sample."""

from collections.abc import Iterable, Iterator
from random import Random

from mswp import kernel
from mswp.board import Board
from mswp.budgets import budgets
from mswp.cells import Cell, cells_of
from mswp.errors import Error, Undecided
from mswp.game import Game
from mswp.inference.counting import DENSITY
from mswp.inference.deduction import Deduction
from mswp.inference.enumeration import LayoutEnumerator
from mswp.inference.layered_graph import Budget
from mswp.inference.secret_variables import cells_only
from mswp.limits import Deadline, time_limited
from mswp.position import Position, numbers_by_index, require_non_negative
from mswp.solver.analyser import lazy_analysis


@time_limited
def layouts(
    position: Position | Board | Game,
    *,
    sample: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
) -> Iterator[frozenset[Cell]]:
    """Yield the layouts that fit a position, each as a set of mines.

    Args:
        position: A position, or a board or game as its player sees it.
        sample: Draw this many layouts uniformly, with replacement, instead of listing all.
        seed: Makes the sample repeatable.
        time_limit: The seconds that it may take.

    Raises:
        Error: If the position is too wide or is cut from a larger board, or if time runs out.
    """
    deadline = Deadline(time_limit)
    position = lazy_analysis(position, deadline).position
    if position.beyond:
        raise Error("a position that is cut from a larger board has no layouts of its own")
    sample = None if sample is None else require_non_negative(sample, "the size of the sample")
    rng = Random(None if seed is None else require_non_negative(seed, "the seed"))
    return _named(position, _indexed(position, sample, rng, deadline), deadline)


def _named(
    position: Position, indexed: Iterable[list[int]], deadline: Deadline
) -> Iterator[frozenset[Cell]]:
    nodes = cells_of(position.graph).nodes
    for mines in indexed:
        deadline.check()
        yield position.known.union(map(nodes.__getitem__, cells_only(mines)))


def _indexed(
    position: Position, sample: int | None, rng: Random, deadline: Deadline
) -> Iterable[list[int]]:
    deduction = Deduction(position, DENSITY, deadline)
    if not deduction.consistent:
        return []
    draw = None
    if sample is not None and position.classic and position.total is not None:
        draw = kernel.sampler(deduction.cells, numbers_by_index(position), position.total, deadline)
    # Integers come first: they are exact, and give the same sample with or without the kernel.
    budget = Budget(budgets().count // 20 if draw else budgets().count, deadline)
    try:
        listing = LayoutEnumerator(deduction.rest(), budget, mines_only=sample is None)
    except Undecided:
        deadline.check()
        if draw is None or sample is None:
            raise Undecided("the position is too wide to list or to sample exactly") from None
        seed = rng.getrandbits(64)
        return (draw(seed, index) for index in range(sample))
    proved = [i for i, mine in deduction.forced.items() if mine]
    rests = iter(listing) if sample is None else (listing.sample(rng) for _ in range(sample))
    return (proved + rest for rest in rests)
