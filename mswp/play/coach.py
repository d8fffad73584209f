"""What the solver tells a player: chances, hints and verdicts. It sees only the position."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from mswp.cells import Cell
from mswp.explain.text.words import mention, odds
from mswp.play.session import GameSession
from mswp.solver.advice import Advice
from mswp.solver.analysis import Analysis
from mswp.solver.hints import where_to_look


@dataclass(frozen=True)
class Remark:
    """A few sentences, with the cell that they advise and the clues that they rest on."""

    text: str = ""
    cell: Cell | None = None
    numbers: tuple[Cell, ...] = ()
    groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Overlay:
    """On a classic board, `chances` leaves out the cells beside no number, which have `rest`."""

    safe: frozenset[Cell]
    mines: frozenset[Cell]
    chances: Mapping[Cell, float]
    rest: float | None
    exact: bool
    stopped: str | None


FIRST_HINT = Remark("The first cell is always safe: reveal any.")
"""The hint before the deal, when there is nothing to analyse."""


def chance_overlay(analysis: Analysis) -> Overlay:
    position, safe, mines = analysis.position, analysis.safe, analysis.mines
    chances, rest = dict[Cell, float](), None
    for cell, chance in analysis.probabilities.items():
        if cell in analysis.unsettled:
            continue
        if not (position.classic and position.numbers.keys().isdisjoint(position.graph[cell])):
            chances[cell] = chance
        elif cell not in safe and cell not in mines:
            rest = chance
    return Overlay(safe, mines, chances, rest, analysis.exact, analysis.stopped)


def deal_guarantee(current: GameSession) -> str:
    """What the deal guarantees, as a sentence, or "" if nothing."""
    if current.deal and current.deal.no_guess:
        return "The first cell is safe, and no guess is ever needed."
    return "" if current.dealt else "The first cell is safe."


STAGES = 3
"""A hint says whether a safe move exists, then where to look, and then the move."""


def hint(analysis: Analysis, stage: int = STAGES) -> Remark:
    """The safe cell that is easiest to see, or else the best guess, as far as a `stage` tells."""
    if (advice := analysis.hint) is None:
        return Remark(f"No hint: {_no_hint(analysis)}.")
    if not _is_safe(advice, analysis):
        if analysis.undecided:
            return Remark(f"No hint: {analysis.stopped}.")
        if stage < STAGES:
            return Remark("No cell is safe: you have to guess.")
        return Remark(f"No cell is safe. {advice.why}", advice.cell)
    numbers = tuple({cell: None for step in advice.steps for cell in step.clues})
    groups = tuple({name: None for step in advice.steps for name in step.groups})
    if stage == 1:
        return Remark("There is a safe move.")
    if stage == 2 and advice.steps:
        return Remark(where_to_look(advice.steps), None, numbers, groups)
    return Remark(advice.why, advice.cell, numbers, groups)


def _is_safe(advice: Advice, analysis: Analysis) -> bool:
    return bool(advice.steps) or advice.cell in analysis.safe


def _no_hint(analysis: Analysis) -> str:
    if analysis.consistent is False:
        return "no layout fits"
    return analysis.stopped or "every hidden cell is a mine"


def loss_verdict(before: Analysis, hit: Cell) -> Remark:
    """Whether the loss on `hit` could have been avoided."""
    lead = f"Lost: {mention(hit)} was a mine."
    if before.safe:
        safe = hint(before)
        return replace(safe, text=f"{lead} A safe move existed. {safe.text}")
    if before.undecided:
        return Remark(f"{lead} Whether a safe move existed is undecided: {before.stopped}.")
    lead += " No safe move existed"
    if hit in before.mines:
        reason = before.reasons.get(hit)
        why, numbers = (f" {reason}", reason.numbers) if reason else ("", ())
        return Remark(f"{lead}, but that mine was certain.{why}", None, numbers)
    if not (chances := before.probabilities):
        return Remark(f"{lead}.")
    if hit in before.unsettled:
        return Remark(f"{lead}, and the estimate of your guess's chance had not settled.")
    chances = {cell: p for cell, p in chances.items() if cell not in before.unsettled}
    about = "" if before.exact else "an estimated "
    own, safest = (about + odds(1 - p) for p in (chances[hit], min(chances.values())))
    rival = "as safe as any" if own == safest else f"and the safest was {safest}"
    return Remark(f"{lead}: your guess was {own} safe, {rival}.")
