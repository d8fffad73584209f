"""A solution, an analysis or a review as a sequence of frames, for a page to step through."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from mswp.cells import Cell, cell_name
from mswp.display.cell_view import CellView, chance_view
from mswp.display.results import MINE, losing, new_steps, verdicts
from mswp.display.view import FLAG, HIDDEN, KNOWN, View, number_view
from mswp.errors import Error, Undecided
from mswp.explain.text.words import counted, mention, percent
from mswp.inference.model import ConstraintModel
from mswp.limits import Deadline
from mswp.moves import Move, Reason, Step
from mswp.play.review_report import JudgedClick, Review
from mswp.position import Position
from mswp.solver.advice import advise_guess
from mswp.solver.analyser import analyse
from mswp.solver.analysis import Analysis
from mswp.solver.solution import Solution, position_after

# Seconds for all the guesses. Each needs an analysis, which could take longer than the game did.
_TIME_LIMIT = 10
_NO_RISK = "Nothing was proved safe. A budget ran out before the risk of this guess was known."
_OUTCOMES = {"stuck": "Stuck where a guess is needed"}


@dataclass
class Frame:
    """One frame: a short `line` such as a move, and the sentences `why`."""

    line: str
    why: str
    flags: int
    """How many cells are flagged afterwards."""
    changes: Mapping[Cell, CellView] = field(default_factory=dict)
    """The cells that display something else than in the frame before."""
    cells: Sequence[Cell] = ()
    """The cells that the frame is about."""
    steps: Sequence[Step | Reason] = ()
    """The steps, or the conflict, whose clues are to be highlighted."""
    stop: bool = False
    """Whether it is one of the frames that `Walkthrough.stop` names."""


@dataclass
class Walkthrough:
    """What `walkthrough` returns. Its `frames` apply to `view`, one after the other."""

    view: View
    summary: str
    """The result in a few words, as a heading."""
    frames: list[Frame]
    ending: str = ""
    """How it all ended, to be shown with the last frame."""
    stop: str = "guess"
    """What the frames are called that a reader may want to skip to."""


def walkthrough(result: Solution | Analysis | Review) -> Walkthrough:
    """Return the frames of a `result`: a solution, an analysis or a review.

    For a solution, this explains each proved move and analyses the position before each guess.
    Raises `Error` for any other value.
    """
    if isinstance(result, Solution):
        found = _of_solution(result)
    elif isinstance(result, Analysis):
        found = _of_analysis(result)
    elif isinstance(result, Review):
        found = _of_review(result)
    else:
        raise Error(f"there is no walkthrough of {result!r:.60}")
    for frame in found.frames:
        frame.changes = {cell: found.view.placed(cell, new) for cell, new in frame.changes.items()}
    return found


def _of_solution(solution: Solution) -> Walkthrough:
    moves, start = solution.explained().moves, solution.start
    view, marks = _start_view(start, moves), set(start.marks)
    frames = [Frame("start", "The board before the first move.", len(marks))]
    deadline = Deadline(_TIME_LIMIT)
    for i, move in enumerate(moves):
        why = _NO_RISK if move.guess else _proof(move)
        if move.guess and (left := deadline.left) > 0:
            analysis = analyse(position_after(start, moves[:i]), time_limit=left)
            why = _risk(move, analysis, deadline)
            if analysis.stopped and not analysis.probabilities:
                deadline.expire()
        changes = _play(move, view, marks, lost=solution.outcome == "lost" and move is moves[-1])
        frames.append(
            Frame(str(move), why, len(marks), changes, [move.cell], move.steps, move.guess)
        )
    ending, rest = _ending(solution)
    frames[-1].changes = {**frames[-1].changes, **rest}
    outcome = _OUTCOMES.get(solution.outcome, solution.outcome.capitalize())
    sizes = f"{counted(len(moves), 'move')}, {counted(solution.guesses, 'guess', 'guesses')}"
    return Walkthrough(view, f"{outcome}: {sizes}", frames, ending)


def _play(move: Move, view: View, marks: set[Cell], lost: bool) -> dict[Cell, CellView]:
    """Return the cells that a move changes, and update `marks`."""
    changes = {cell: number_view(number) for cell, number in move.opened.items()}
    changes |= {cell: view.clue(cell, clue) for cell, clue in move.clues.items()}
    marks.difference_update(changes, [move.cell])
    if lost:
        changes[move.cell] = losing(move)
    elif move.action == "mark":
        marks.add(move.cell)
        changes.setdefault(move.cell, KNOWN if view.position.variant.checks_marks else FLAG)
    elif move.action == "unmark":
        changes[move.cell] = HIDDEN
    return changes


def _proof(move: Move) -> str:
    if move.steps:
        return " ".join(map(str, move.steps))
    if move.action == "unmark":
        return "This flag was never proved."
    return "This move is proved, but a budget ran out before its reason was found."


def _risk(move: Move, analysis: Analysis, deadline: Deadline) -> str:
    """The risk of a guess in the position before it, and why it was chosen."""
    chances, best = analysis.probabilities, analysis.best
    if move.cell not in chances or move.cell in analysis.unsettled or not best:
        return _NO_RISK
    about = "an estimated " if move.cell in analysis.errors else ""
    risk = f"The risk of a mine was {about}{percent(chances[move.cell], 1)}."
    if best.cell != move.cell:  # the advice searches harder than the default strategy does
        cells = [cell for cell in chances if cell not in analysis.mines]
        with suppress(Undecided):
            best = advise_guess(
                ConstraintModel(analysis.position), analysis, cells, deadline, thorough=False
            )
    if best.cell == move.cell:
        return f"{best.why} {risk}"
    safest = min(
        (cell for cell in chances if cell not in analysis.unsettled), key=chances.__getitem__
    )
    seems = "was" if analysis.exact else "looked"
    if chances[move.cell] <= chances[safest] + 1e-9:
        return f"Nothing was proved safe, and no cell {seems} safer than this guess. {risk}"
    rival = f"{mention(safest)}, whose risk {seems} {percent(chances[safest], 1)}"
    return f"{risk} The strategy preferred this guess to the safest cell, {rival}."


def _ending(solution: Solution) -> tuple[str, dict[Cell, CellView]]:
    """A solution does not know the mines, so the cells that are left get verdicts or chances."""
    end = solution.position
    if solution.outcome == "won":
        safe = {cell: CellView("safe") for cell in end.hidden if cell not in end.marks}
        ticks = ", so the cells with a tick are safe" if safe else ""
        return f"Won: every mine is marked{ticks}.", safe
    if solution.outcome == "undecided":
        return "Undecided: a budget ran out before the next move was found.", {}
    rest = verdicts(analyse(end, time_limit=_TIME_LIMIT))
    if solution.outcome == "stuck" or not solution.moves:
        return "Stuck: a guess is needed. Each figure is the chance of a mine.", rest
    last = solution.moves[-1]
    rest.pop(last.cell, None)
    name = cell_name(last.cell, quoted=True)
    fault = "was not a mine" if last.action == "mark" else "was a mine"
    return f"Lost: {name} {fault}. The figures are the chances before that.", rest


def _of_analysis(analysis: Analysis) -> Walkthrough:
    view, marks = View(analysis.position), analysis.position.marks
    if analysis.consistent is False:
        reason = analysis.conflict_reason
        why = str(reason or "No layout fits.")
        frame = Frame("conflict", why, len(marks), steps=[reason] if reason else [])
        return Walkthrough(view, "No layout fits", [frame])
    found, steps = verdicts(analysis), new_steps(analysis)
    summary = (
        f"{counted(len(analysis.safe), 'safe cell')} and "
        f"{counted(len(analysis.mines - marks), 'new mine')}, in {counted(len(steps), 'step')}"
    )
    flagged = {cell: found[cell] for cell in analysis.mines & marks if cell in found}
    proved = f" Flagged and proved: {counted(len(flagged), 'mine')}." if flagged else ""
    frames = [Frame("start", f"The position as it is.{proved}", len(marks), flagged)]
    for number, step in enumerate(steps, 1):
        cells = [*step.safe, *step.mines]
        marks = marks.difference(step.safe).union(step.mines)
        changes = {cell: found[cell] for cell in cells if cell in found}
        frames.append(
            Frame(f"step {number}", str(step), len(marks), changes, cells, [step], bool(step.safe))
        )
    frames[-1].changes = found
    return Walkthrough(view, summary, frames, _advice(analysis), stop="safe cell")


def _advice(analysis: Analysis) -> str:
    if analysis.stopped:
        return f"Undecided: {analysis.stopped}."
    words = "Nothing more is forced."
    if len(analysis.probabilities) > len(analysis.safe) + len(analysis.mines):
        words += f" Each figure is the {'' if analysis.exact else 'estimated '}chance of a mine."
    return f"{words} {analysis.best.why}" if analysis.best and not analysis.safe else words


def _of_review(review: Review) -> Walkthrough:
    """A guess has two frames: what could be known before it, and what it showed."""
    view = _start_view(review.start, (one.move for one in review.moves))
    marks = set(review.start.marks)
    result, *details = review.summary()
    frames = [Frame("start", " ".join(details), len(marks))]
    for one in review.moves:
        if one.verdict == "wasted":
            continue
        line, why, changes = f"click {one.number}: {one}", one.sentence, {}
        if one.guess:
            steps = (*one.proof, *(one.advice.steps if one.advice else ()))
            known = _before_guess(one, steps, marks)
            frames.append(
                Frame(f"before {line}", why, len(marks), known, one.unproved, steps, stop=True)
            )
            changes = {cell: FLAG if cell in marks else HIDDEN for cell in known}
            kind = "blunder" if one.verdict == "blunder" else "guess"
            why = f"The {kind} lost the game." if one.lost else "The guess held."
        changes |= _play(one.move, view, marks, one.lost)
        frames.append(Frame(line, why, len(marks), changes, [one.click.cell]))
    if review.outcome != "unfinished":
        hit = {one.move.cell for one in review.moves if one.lost}
        mines = dict.fromkeys(review.board.mines - marks - hit, MINE)
        wrong = dict.fromkeys(marks - review.board.mines, CellView("safe", flagged=True))
        frames[-1].changes = {**frames[-1].changes, **mines, **wrong}
    ending = " ".join([f"{review.outcome.capitalize()}.", *details])
    return Walkthrough(view, result.removesuffix("."), frames, ending)


def _before_guess(
    guess: JudgedClick, steps: Sequence[Step], marks: set[Cell]
) -> dict[Cell, CellView]:
    """The guessed cell's chance of a mine, and the cells that lead to a safe move."""
    known: dict[Cell, CellView] = {}
    for step in steps:
        known |= {cell: MINE for cell in step.mines if cell not in marks}
        known |= {cell: CellView("safe", flagged=cell in marks) for cell in step.safe}
    if len(guess.unproved) == 1 and guess.risk is not None and guess.exact:
        chance = 1 - guess.risk if guess.click.action == "mark" else guess.risk
        certain = MINE if chance else CellView("safe")
        known.setdefault(guess.unproved[0], certain if chance in (0, 1) else chance_view(chance))
    return known


def _start_view(start: Position, moves: Iterable[Move]) -> View:
    return View(start, [clue for move in moves for clue in move.clues.values()])
