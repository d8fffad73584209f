"""The verdict on the click that lost a game, when only the position before it is known."""

from dataclasses import dataclass
from typing import Literal

from mswp.cells import Cell
from mswp.errors import Error, Undecided
from mswp.explain.text.words import mention, percent
from mswp.judge.classifier import MoveClassifier
from mswp.limits import Deadline
from mswp.play.coach import avoidability
from mswp.position import Position
from mswp.solver.analysis import Analysis


@dataclass(frozen=True)
class Loss:
    """The judgement of the click that lost a game.

    Attributes:
        cell: The mine that was hit.
        verdict: `"guess"`, `"needless"` or `"blunder"` as in a review; `"proved"` if the position
            says that the cell was safe; or `"undecided"`.
        risk: The cell's chance of a mine.
        safe: A cell that was proved safe, if there was one.
        text: The judgement in words.
    """

    cell: Cell
    verdict: Literal["guess", "needless", "blunder", "proved", "undecided"]
    risk: float | None
    safe: Cell | None
    text: str


def review_loss(
    analysis: Analysis, cell: Cell | None = None, *, time_limit: float | None = None
) -> Loss:
    """Judge the click that lost a game, and return a `Loss`.

    Args:
        analysis: The analysis of the position before the click.
        cell: The mine that was hit. For a screenshot, the default is the one that exploded.
        time_limit: The seconds after which the verdict is `"undecided"`.

    Raises:
        Error: If the cell is unknown or is not hidden, or if no layout fits the position.
    """
    if not isinstance(analysis, Analysis):
        raise Error(f"expected an Analysis, not {type(analysis).__name__}")
    cell = exploded_cell(analysis.position) if cell is None else cell
    if cell not in analysis.position.hidden:
        raise Error("name the hidden cell that exploded")
    if analysis.consistent is False:
        raise Error("no layout fits the position, so its last click cannot be judged")
    return judge_loss(analysis, cell, Deadline(time_limit))


def exploded_cell(position: Position) -> Cell | None:
    """The hidden cell that a screenshot shows as exploded, if there is one."""
    shot = position.graph.graph.get("screenshot")
    cell = shot.get("exploded") if isinstance(shot, dict) else None
    return cell if cell is not None and cell in position.hidden else None


def judge_loss(analysis: Analysis, cell: Cell, deadline: Deadline) -> Loss:
    position, lost = analysis.position, f"Lost at {mention(cell)}"
    if cell in analysis.safe:
        text = f"{lost}, which is proved safe: the total or a number must be wrong."
        return Loss(cell, "proved", 0.0, None, text)
    try:
        classifier = MoveClassifier(position, deadline, analysis.density)
        found = classifier.classify(position, [cell], mine=False)
        message = avoidability(found, deadline)
    except Undecided as error:
        text = f"{lost}. Whether a safe move existed is undecided: {error}."
        return Loss(cell, "undecided", None, None, text)
    verdicts = {"guess": "a forced guess", "needless": "a needless guess", "blunder": "a blunder"}
    risk = found.risk.chance
    text = f"{lost}: {verdicts[found.verdict]}"
    if risk is not None:
        text += f", with {'a' if found.risk.exact else 'an estimated'} risk of {percent(risk)}"
    text += f". {message.text}"
    if not found.avoidable and position.total is None:
        unknown = "rest of the board" if position.beyond else "mine total"
        text += f" But the {unknown} is not known, and might have proved a cell safe."
    return Loss(cell, found.verdict, risk, message.cell if found.avoidable else None, text)
