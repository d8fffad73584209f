"""A board worked out in full, so that a page can let a person play it with no solver."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.clues import Clue
from mswp.display.cell_view import CellView
from mswp.display.view import FLAG, KNOWN, View, number_view
from mswp.errors import IllegalMove
from mswp.explain.difficulty import StepPlayer
from mswp.explain.steps import Proof, StepFinder
from mswp.explain.text.words import mention
from mswp.forms import Sum
from mswp.game import Game
from mswp.inference.model import ConstraintModel
from mswp.limits import NEVER
from mswp.moves import Step
from mswp.play.chords import chord, shown
from mswp.position import Position, copy_unchecked
from mswp.solver.hints import describe_steps, where_to_look
from mswp.solver.puzzles import playable


class LevelCell(NamedTuple):
    """One cell of a `Level`. `mine` says whether it holds a mine."""

    name: str
    """Its name as sentences write it."""
    mine: bool
    revealed: CellView
    """What it displays once it is revealed."""
    flagged: CellView
    """What it displays once it is flagged."""
    opens: tuple[Cell, ...]
    """The cells that are revealed along with it."""
    chord: Mapping[Cell, int]
    """A weight for each cell that it counts. Flags that weigh as much as the mines chord it.
    It is empty if the cell has no chord."""


class LevelHint(NamedTuple):
    """One step of a way through a `Level`. Where a guess is needed, `step` is None."""

    step: Step | None = None
    where: str = ""
    """A sentence that says which clues to look at."""
    why: str = ""
    """The step's sentence, after those that prove the secrets which it needs."""
    about: tuple[Cell, ...] | None = None
    """The clues that the step reads and the cells that they count, or None for the whole board.
    Those that earlier hints decided are its premises."""
    decided: tuple[Cell, ...] = ()
    """The cells that it proves, or a safe cell to guess, and then all that those open."""


@dataclass(frozen=True)
class Level:
    """The result of `level`.

    Attributes:
        view: The level as its player first sees it.
        cells: What each cell holds and does. This gives the answer away.
        hints: The steps of one solution, in order.
    """

    view: View
    cells: Mapping[Cell, LevelCell]
    hints: list[LevelHint]


def level(board: Board | Position) -> Level:
    """Work out what each cell of a board shows, opens and chords, and the steps that win it.

    Args:
        board: A `Board`, or a puzzle that exactly one layout fits.

    Raises:
        Error: For any other value, and if a budget runs out.
    """
    board = playable(board, "this")
    start = Game(board).position
    view = View(start, board.clues.values())
    all_flagged = copy_unchecked(start, marks=board.mines)
    cells = {cell: _level_cell(board, cell, view, all_flagged) for cell in board.graph}
    return Level(view, cells, list(_hints(board, start, cells)))


def _level_cell(board: Board, cell: Cell, view: View, all_flagged: Position) -> LevelCell:
    graph, mine, clue = board.graph, cell in board.mines, board.clues.get(cell)
    opens: tuple[Cell, ...] = ()
    if clue:
        content, weights = view.clue(cell, clue), _chord_weights(all_flagged, cell, clue)
        opens = () if mine else clue.opens(graph, cell)
    elif mine:
        content, weights = KNOWN, {}
    else:
        number = len(board.mines.intersection(graph[cell]))
        content, weights = number_view(number), dict.fromkeys(graph[cell], 1)
        opens = () if number else tuple(graph[cell])
    revealed, flagged = CellView("hit") if mine else content, FLAG
    if board.variant.checks_marks:
        flagged = content if mine else CellView("wrong-mark")
    revealed, flagged = view.placed(cell, revealed), view.placed(cell, flagged)
    return LevelCell(mention(cell), mine, revealed, flagged, opens, weights)


def _chord_weights(all_flagged: Position, cell: Cell, clue: Clue) -> Mapping[Cell, int]:
    """Empty unless the clue, with its mines flagged, proves all its other cells safe."""
    try:
        settled = all_flagged.marks.union(chord(all_flagged, cell, clue))
    except IllegalMove:
        return {}
    form = clue.rule.form(all_flagged.graph, cell)
    if form.secrets or not all(
        other in settled or shown(all_flagged, other) for other in form.cells
    ):
        return {}
    if isinstance(form, Sum) and all(form.weights[other] > 0 for other in form.cells):
        return {other: form.weights[other] for other in form.cells}
    return dict.fromkeys(form.cells, 1)


def _hints(board: Board, start: Position, cells: Mapping[Cell, LevelCell]) -> Iterator[LevelHint]:
    """The smallest step each time, and a lucky guess where there is none."""
    nodes, index = cells_of(board.graph).nodes, cells_of(board.graph).index
    mines = {index[cell] for cell in board.mines}
    finder = StepFinder(ConstraintModel(start), NEVER, mines)
    player, settled = StepPlayer(board, finder, NEVER), finder.evidence.propagator.settled

    def proves_cell(proof: Proof) -> bool:
        return min(proof.found) < len(nodes)

    def guess_rank(cell: Cell) -> tuple[bool, bool]:
        return any(index[near] in settled for near in board.graph[cell]), bool(cells[cell].opens)

    left = set(range(len(nodes))).difference(settled)
    while left:
        before = len(settled)
        if proof := finder.next(player.forced):
            if not proves_cell(proof):  # it is told with the steps that rest on it
                continue
            steps = finder.steps(finder.premises(proof, proves_cell))
            where, why = where_to_look(steps[-1:], board.groups), describe_steps(steps)
            hint = LevelHint(steps[-1], where, why, _about(finder, proof))
        else:
            safe = [nodes[i] for i in sorted(left - mines)]
            if not safe or left.isdisjoint(mines):  # a hidden total leaves a won game unproved
                return
            proof, hint = Proof(0, {index[max(safe, key=guess_rank)]: False}, {}), LevelHint()
        player.show(proof)
        newest = [*islice(reversed(settled), len(settled) - before)]
        decided = [i for i in reversed(newest) if i in left]
        left.difference_update(decided)
        yield hint._replace(decided=tuple(nodes[i] for i in decided))


def _about(finder: StepFinder, proof: Proof) -> tuple[Cell, ...] | None:
    nodes, model = finder.evidence.cells.nodes, finder.evidence.model
    counted = {i for key in proof.parts for i in model.constraint(key).cells}
    if len(counted) >= len(nodes) or max(counted) >= len(nodes):
        return None
    return (*finder.step(proof).clues, *(nodes[i] for i in sorted(counted)))
