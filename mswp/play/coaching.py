"""What the solver tells a player: chances, hints and verdicts. It sees only the position."""

from collections.abc import Mapping
from dataclasses import dataclass

from mswp.cells import Cell
from mswp.explain.words import mention, odds
from mswp.play.rounds import Round
from mswp.solving.analysis import Analysis


@dataclass(frozen=True)
class Remark:
    """A few sentences, with the cell that they advise and the numbers that they rest on."""

    text: str = ""
    cell: Cell | None = None
    numbers: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Overlay:
    """`chances` leaves out the cells beside no number, which all have the chance `rest`."""

    safe: frozenset[Cell]
    mines: frozenset[Cell]
    chances: Mapping[Cell, float]
    rest: float | None
    exact: bool
    stopped: str | None


FIRST_HINT = Remark("The first cell is always safe: reveal any.")
"""The hint before the deal, when there is nothing to analyse."""


def survey(analysis: Analysis) -> Overlay:
    position, safe, mines = analysis.position, analysis.safe, analysis.mines
    chances, rest = dict[Cell, float](), None
    for cell, chance in analysis.probabilities.items():
        if not position.numbers.keys().isdisjoint(position.graph[cell]):
            chances[cell] = chance
        elif cell not in safe and cell not in mines:
            rest = chance
    return Overlay(safe, mines, chances, rest, analysis.exact, analysis.stopped)


def promise(current: Round) -> str:
    """What the deal guarantees, as a sentence, or "" if nothing."""
    if current.deal and current.deal.no_guess:
        return "The first cell is safe, and no guess is ever needed."
    return "" if current.dealt else "The first cell is safe."


def hint(analysis: Analysis) -> Remark:
    """The safe cell with the easiest reason, or else the best guess."""
    if safe := _safe_move(analysis):
        flagged = " Take its flag away first." * (safe.cell in analysis.position.marks)
        return Remark(safe.text + flagged, safe.cell, safe.numbers)
    if not analysis.undecided and (best := analysis.best):
        return Remark(f"No cell is safe. {best.why}", best.cell)
    return Remark(f"No hint: {analysis.stopped or 'every hidden cell is a mine'}.")


def verdict(before: Analysis, hit: Cell) -> Remark:
    """Whether the loss on `hit` could have been avoided."""
    lead = f"Lost: {mention(hit)} was a mine."
    if safe := _safe_move(before):
        return Remark(f"{lead} A safe move existed. {safe.text}", safe.cell, safe.numbers)
    if before.undecided:
        return Remark(f"{lead} Whether a safe move existed is undecided: {before.stopped}.")
    lead += " No safe move existed"
    if hit in before.mines:
        reason = before.reasons.get(hit)
        why, numbers = (f" {reason}", reason.numbers) if reason else ("", ())
        return Remark(f"{lead}, but that mine was certain.{why}", None, numbers)
    if not (chances := before.probabilities):
        return Remark(f"{lead}.")
    about = "" if before.exact else "an estimated "
    own, safest = (about + odds(1 - p) for p in (chances[hit], min(chances.values())))
    rival = "as safe as any" if own == safest else f"and the safest was {safest}"
    return Remark(f"{lead}: your guess was {own} safe, {rival}.")


def _safe_move(analysis: Analysis) -> Remark | None:
    if not analysis.safe:
        return None
    for cell, reason in analysis.reasons.items():
        if cell in analysis.safe:
            return Remark(str(reason), cell, reason.numbers)
    cell = next(cell for cell in analysis.position.graph if cell in analysis.safe)
    return Remark(f"{mention(cell)} is safe.", cell)
