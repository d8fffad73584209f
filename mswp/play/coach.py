"""Chances, hints and verdicts for a player, from what that player can see."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from math import isclose

from mswp.cells import Cell
from mswp.errors import Undecided
from mswp.explain.text.words import mention, odds
from mswp.judge.classifier import Classification, MoveClassifier
from mswp.limits import Deadline
from mswp.moves import Step
from mswp.play.click_replay import ClickReplay
from mswp.play.session import GameSession
from mswp.plugin.recording import Recording
from mswp.solver.analysis import Analysis
from mswp.solver.hints import describe_steps, steps_to, where_to_look


@dataclass(frozen=True)
class Message:
    """A few sentences, with the cell that they advise and the clues that they rest on."""

    text: str = ""
    cell: Cell | None = None
    numbers: tuple[Cell, ...] = ()
    groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Overlay:
    """If all cells beside no number have the same chance, that is `rest`, and not in `chances`."""

    safe: frozenset[Cell]
    mines: frozenset[Cell]
    chances: Mapping[Cell, float]
    rest: float | None
    exact: bool
    stopped: str | None
    secret_facts: tuple[str, ...] = ()


FIRST_HINT = Message("The first cell is always safe: reveal any.")
"""The hint before the deal, when there is nothing to analyse."""


def chance_overlay(analysis: Analysis) -> Overlay:
    position, safe, mines = analysis.position, analysis.safe, analysis.mines
    unsettled, numbered = analysis.unsettled, position.numbers.keys()
    chances = {cell: p for cell, p in analysis.probabilities.items() if cell not in unsettled}
    unforced = chances.keys() - safe - mines
    far = {cell: chances[cell] for cell in unforced if numbered.isdisjoint(position.graph[cell])}
    rest = None
    if far and isclose(min(far.values()), max(far.values())):
        rest = max(far.values())
        chances = {cell: p for cell, p in chances.items() if cell not in far}
    return Overlay(
        safe, mines, chances, rest, analysis.exact, analysis.stopped, analysis.secret_facts
    )


def deal_guarantee(session: GameSession) -> str:
    """What the deal guarantees, as a sentence, or "" if nothing."""
    if session.deal and session.deal.no_guess:
        return "The first cell is safe, and no guess is ever needed."
    return "" if session.has_board else "The first cell is safe."


STAGES = 3
"""A hint says whether a safe move exists, then where to look, and then the move."""


def hint(analysis: Analysis, stage: int = STAGES) -> Message:
    """The safe move that is easiest to see, or else the best guess, as far as a `stage` tells."""
    if (advice := analysis.hint) is None:
        return Message(f"No hint: {_why_no_hint(analysis)}.")
    if not advice.proved:
        if analysis.undecided:
            return Message(f"No hint: {analysis.stopped}.")
        if stage < STAGES:
            return Message("No cell is safe: you have to guess.")
        return Message(f"No cell is safe. {advice.why}", advice.cell)
    if stage == 1:
        return Message("There is a safe move.")
    if stage == 2 and advice.steps:
        return _citing(advice.steps, where_to_look(advice.steps, analysis.position.groups))
    return _citing(advice.steps, advice.why, advice.cell)


def _citing(steps: tuple[Step, ...], text: str, cell: Cell | None = None) -> Message:
    clues = tuple(dict.fromkeys(clue for step in steps for clue in step.clues))
    groups = tuple(dict.fromkeys(name for step in steps for name in step.groups))
    return Message(text, cell, clues, groups)


def _why_no_hint(analysis: Analysis) -> str:
    if analysis.consistent is False:
        return "no layout fits"
    return analysis.stopped or "every hidden cell is a mine"


def cause_of_loss(hit: Cell, mines: Set[Cell]) -> str:
    if hit in mines:
        return f"Lost: {mention(hit)} was a mine."
    return f"Lost: {mention(hit)} was safe, and a wrong flag loses."


def loss_verdict(game: Recording, deadline: Deadline) -> Message:
    """Why the last click lost a game, and whether that could have been avoided."""
    replay = ClickReplay(game.board)
    *earlier, last = game.clicks
    for click in earlier:
        if cells := replay.cells(click):
            replay.play(click, cells)
    before, cells = replay.position, replay.cells(last)
    cause = cause_of_loss(replay.play(last, cells).cell, game.board.mines)
    try:
        found = MoveClassifier(before, deadline).classify(before, cells, mine=last.action == "mark")
        verdict = avoidability(found, deadline)
    except Undecided as error:
        verdict = Message(f"Whether a safe move existed is undecided: {error}.")
    return replace(verdict, text=f"{cause} {verdict.text}")


def blunder_proof(found: Classification, deadline: Deadline) -> tuple[Step, ...]:
    """The steps that show a revealed cell to be a mine, or a flagged one to be safe.

    There are none for a chord that had to lose although none of its cells was proved.
    """
    analysis = found.analysis
    for cell in found.unproved:
        if cell in analysis.mines or cell in analysis.safe:
            return steps_to(analysis.position, cell, deadline)
    return ()


def avoidability(found: Classification, deadline: Deadline) -> Message:
    """Whether a move that lost could have been avoided, and how."""
    analysis = found.analysis
    if found.avoidable is None:
        return Message("That move was certain to lose.")
    if found.avoidable:
        advice = hint(analysis)
        return replace(advice, text=f"A safe move existed. {advice.text}")
    lead = "No safe move existed"
    if found.verdict == "blunder":
        steps = blunder_proof(found, deadline)
        text = f"{lead}, but that move was certain to lose. {describe_steps(steps)}"
        return _citing(steps, text.strip())
    if found.risk.chance is None:
        return Message(f"{lead}, and the risk of your guess is unknown.")
    left_out = analysis.unsettled | analysis.mines
    risks = [p for cell, p in analysis.probabilities.items() if cell not in left_out]
    if analysis.position.variant.checks_marks:  # a flag is a guess too
        risks += [1 - p for p in risks]
    about = "" if analysis.exact else "an estimated "
    own, safest = (about + odds(1 - risk) for risk in (found.risk.chance, min(risks)))
    rival = "as safe as any" if own == safest else f"and the safest was {safest}"
    return Message(f"{lead}: your guess was {own} safe, {rival}.")
