"""The view of each kind of value. Only that of a `Board` shows mines that are not proved."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from mswp.board import Board
from mswp.cells import Cell
from mswp.display.cell_view import CellView, chance_view
from mswp.display.view import View, one_line
from mswp.errors import Error
from mswp.explain.text.words import counted
from mswp.game import Game
from mswp.moves import Move, Step
from mswp.position import Position
from mswp.solver.analyser import analyse
from mswp.solver.analysis import Analysis
from mswp.solver.rating import Rating
from mswp.solver.solution import Solution

MINE = CellView("mine")
_MOST_STEPS = 6
_MOST_FACTS = 24


def view(
    value: Board | Game | Position | Solution | Analysis | Rating, *, steps: bool = False
) -> View:
    """Return the `View` of a value: what each of its cells displays.

    Args:
        value: A board, game, position, analysis or rating, or a solution, whose end is shown.
        steps: Whether to show only the steps that lead to an analysis's advised cell.

    Raises:
        Error: For any other value, or if a rule's own function fails.
    """
    if isinstance(value, Analysis):
        if steps and (first := _first_steps(value)):
            return _steps_view(value, first)
        return _conflict_view(value) if value.consistent is False else _analysis_view(value)
    if isinstance(value, Position):
        return View(value)
    if isinstance(value, Board):
        shown = View(Game(value).position)
        shown.verdicts = dict.fromkeys(value.mines - value.known, MINE)
        shown.notes = secret_notes(value.secret_facts)
    elif isinstance(value, Game):
        shown = View(value.position)
        if value.won or value.lost:
            shown.remarks = ["won" if value.won else "lost"]
    elif isinstance(value, Solution):
        shown = View(value.position)
        shown.remarks = [value.outcome, counted(value.guesses, "guess", "guesses")]
        if value.outcome == "lost" and value.moves:
            shown.verdicts = {value.moves[-1].cell: losing(value.moves[-1])}
    elif isinstance(value, Rating):
        shown = View(value.position)
        shown.verdicts = dict.fromkeys(value.stuck_cells, CellView("undecided", emphasis="stuck"))
        shown.notes = list(replace(value, stuck_cells=()).lines())
    else:
        raise Error(f"there is no view of {value!r:.60}")
    return shown


def answer(puzzle: Position) -> View | None:
    """Solve a `puzzle`, and return the view of its answer, or None if no layout fits it.

    The mines have the state `mine`, and cells in which layouts differ are `undecided`.
    """
    analysis = analyse(puzzle)
    if not analysis.consistent:
        return None
    shown = View(analysis.position)
    for cell in set(analysis.position.hidden) - analysis.position.known - analysis.safe:
        shown.verdicts[cell] = MINE if cell in analysis.mines else CellView("undecided")
    shown.notes = secret_notes(analysis.secret_facts)
    return shown


def secret_notes(facts: Sequence[str]) -> list[str]:
    """One sentence that lists these facts about secrets, if there are any."""
    more = [f"and {len(facts) - _MOST_FACTS:,} more"] if facts[_MOST_FACTS:] else []
    listed = "; ".join([*map(one_line, facts[:_MOST_FACTS]), *more])
    return [f"Secrets: {listed}."] if facts else []


def losing(move: Move) -> CellView:
    """The cell of a move that lost the game."""
    return CellView("wrong-mark" if move.action == "mark" else "hit")


def verdicts(analysis: Analysis) -> dict[Cell, CellView]:
    """What an analysis says of each hidden cell, except for known mines and unread cells."""
    position, chances, unsettled = analysis.position, analysis.probabilities, analysis.unsettled
    constrained, found = _constrained_cells(position), {}
    for cell in position.hidden:
        if cell in position.known or cell in position.unread:
            continue
        if cell in analysis.safe:
            verdict = CellView("safe")
        elif cell in analysis.mines:
            verdict = MINE
        elif cell in unsettled:
            verdict = CellView("unsettled")
        elif cell in chances:
            verdict = chance_view(chances[cell], analysis.errors.get(cell))
        else:
            verdict = CellView("undecided")
        found[cell] = verdict._replace(flagged=cell in position.marks, far=cell not in constrained)
    return found


def new_steps(analysis: Analysis) -> list[Step]:
    """The steps that prove more than mines which are flagged already."""
    marks = analysis.position.marks
    return [step for step in analysis.steps if not step.proves_only(marks)]


def _constrained_cells(position: Position) -> set[Cell]:
    """The cells that a clue, a group or a law is about."""
    graph = position.graph
    clues = [clue.rule.form(graph, cell) for cell, clue in position.clues.items()]
    laws = [law.forms(graph, position.total) for law in position.variant.rules_with_laws]
    others = [one.cells for one in chain(clues, *laws)] + [one.cells for one in position.groups]
    return set[Cell]().union(*others, *(graph[cell] for cell in position.numbers))


def _analysis_view(analysis: Analysis) -> View:
    shown = View(analysis.position)
    shown.verdicts = verdicts(analysis)
    shown.notes = secret_notes(analysis.secret_facts)
    to_mark = analysis.position.variant.checks_marks and analysis.mines - analysis.position.marks
    if not (analysis.safe or to_mark) and (best := analysis.best):
        shown.verdicts[best.cell] = shown.verdicts[best.cell]._replace(emphasis="best")
    if analysis.density is not None:
        shown.remarks.append(f"density {analysis.density:g}")
    if analysis.stopped:
        shown.remarks.append("undecided: a budget ran out")
    return shown


def _conflict_view(analysis: Analysis) -> View:
    shown = View(analysis.position)
    shown.remarks = ["no layout fits this total" if analysis.conflict_total else "no layout fits"]
    if reason := analysis.conflict_reason:
        shown.verdicts = {c: shown.seen(c)._replace(emphasis="conflict") for c in reason.numbers}
        shown.steps, shown.notes = [reason], [str(reason)]
    return shown


def _first_steps(analysis: Analysis) -> Sequence[Step]:
    """The steps to the advised cell. With no safe cell, the first step to a new mine."""
    if analysis.hint and analysis.hint.steps:
        return analysis.hint.steps
    return new_steps(analysis)[:1]


def _steps_view(analysis: Analysis, steps: Sequence[Step]) -> View:
    shown, found = View(analysis.position), verdicts(analysis)
    proved = (cell for step in steps for cell in (*step.safe, *step.mines))
    shown.verdicts = {cell: found[cell] for cell in proved if cell in found}
    shown.steps = list(steps[-_MOST_STEPS:])
    if earlier := len(steps) - len(shown.steps):
        shown.notes.append(f"After {counted(earlier, 'earlier step')}:")
    for number, step in enumerate(shown.steps, earlier + 1):
        shown.notes.append(f"{number}. {step}" if len(steps) > 1 else str(step))
    return shown
