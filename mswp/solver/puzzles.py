"""Pencil puzzles: positions that one layout fits, and that can therefore be played."""

from collections.abc import Iterable, Set

from mswp.board import Board
from mswp.errors import Error
from mswp.game import as_board
from mswp.inference import cpsat
from mswp.inference.constraints import subset_sums, weighted_sum
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.inference.model import ConstraintModel
from mswp.inference.problem import cells_in, total_may_matter
from mswp.inference.secret_variables import cells_only
from mswp.limits import NEVER, Deadline
from mswp.plugin.recording import Recording
from mswp.position import Position
from mswp.rules import NUMBER


def playable(item: Board | Position | Recording, name: object, deadline: Deadline = NEVER) -> Board:
    """As `as_board`, but also a position with one layout, whose other safe cells show no number.

    A recording starts from its player's first click.
    """
    if isinstance(item, Recording):
        return item.start
    try:
        return as_board(item, name)
    except Error:
        if not isinstance(item, Position) or (board := puzzle_board(item, deadline)) is None:
            raise
    return board


def puzzle_board(position: Position, deadline: Deadline) -> Board | None:
    """The board under a position, if exactly one layout fits it."""
    if position.beyond or (mines := _only_layout(position, deadline)) is None:
        return None
    silent = [cell for i, cell in enumerate(position.graph) if i not in mines]
    clues = {**dict.fromkeys(silent), **dict.fromkeys(position.numbers, NUMBER), **position.clues}
    return Board(
        position.graph,
        [cell for i, cell in enumerate(position.graph) if i in mines],
        {*position.numbers, *position.clues} - position.known,
        clues=clues,
        known=position.known,
        groups=position.groups,
        variant=[rule for rule in position.variant.rules if not rule.on_mine],
        total_hidden=position.total is None,
    )


def _only_layout(position: Position, deadline: Deadline) -> set[int] | None:
    deducer = Deducer(ConstraintModel(position), AUTO, deadline)
    deducer.complete(cheaply=True)
    problem = deducer.problem()
    if deducer.propagator.broken is not None or (problem.free and not total_may_matter(problem)):
        return None
    mines = {i for i, mine in deducer.proved.items() if mine}
    if not (problem.constraints or problem.free):
        return None if problem.total else mines
    if (rest := cpsat.layout(problem, deadline)) is None:
        return None
    cells = [*cells_only(cells_in(problem.constraints)), *problem.free]
    return None if _may_differ(deducer, rest, cells, deadline) else mines | rest


def _may_differ(
    deducer: Deducer, mines: Set[int], cells: Iterable[int], deadline: Deadline
) -> bool:
    """Whether some layout that fits differs in these cells from `mines`, which is one that does."""
    if not (unknown := sorted(set(cells) - deducer.proved.keys())):
        return False
    weights = tuple(-1 if i in mines else 1 for i in unknown)
    differs = weighted_sum(unknown, weights, subset_sums(weights) - {-weights.count(-1)})
    problem = deducer.problem()
    free = tuple(sorted(set(problem.free).difference(unknown)))
    asked = problem._replace(constraints=(*problem.constraints, differs), free=free)
    return cpsat.layout(asked, deadline) is not None
