"""The advised move in a position, and a line on why."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from heapq import nsmallest
from typing import TYPE_CHECKING, Protocol

from mswp import kernel
from mswp.cells import Cell, cells_of
from mswp.explain.guess_remarks import remarks
from mswp.explain.text.words import mention, odds, percent
from mswp.inference.model import ConstraintModel
from mswp.inference.outlook import Outlook
from mswp.inference.probabilities import SETTLED
from mswp.limits import Deadline
from mswp.moves import Action, Step
from mswp.position import Position, numbers_by_index
from mswp.solver.strategies.lookahead import can_look_ahead
from mswp.solver.strategies.simple import TIE, Odds, least_risky

if TYPE_CHECKING:
    from mswp.kernel._native import Advice as Found

_RUNNERS_UP = 4
_CLEAR_LEAD = 0.005
# By the kernel's `why`. Its "lookahead" is put in figures.
_MERITS = {
    "first": "a cell with the fewest neighbours is the likeliest to show a 0",
    "region": "its region is cut off, so it needs a guess anyway, and this is the best one",
    "rough": "it wins on the most layouts, supposing that later guesses take the safest cell",
    "fifty-fifty": "it settles a 50/50 that cannot be avoided, so its number may help elsewhere",
}


class Findings(Odds, Protocol):
    """What the advice needs of an analysis."""

    @property
    def errors(self) -> Mapping[Cell, float]: ...
    @property
    def mines(self) -> Set[Cell]: ...
    def outlook(self, cell: Cell) -> Outlook | None: ...


@dataclass(frozen=True)
class Advice:
    """A recommended move.

    Attributes:
        cell: The cell to play.
        win: The chance to win with perfect play, or None if the game could not be searched.
        why: The reason in words.
        runners_up: The next best cells, with their chances of being safe.
        steps: For a proved move, the steps that lead to it from the flags that are proved.
        action: `"reveal"`, or in a hint under the law `checked` possibly `"mark"`.
        proved: False if the move is a guess.
    """

    cell: Cell
    win: float | None
    why: str
    runners_up: Mapping[Cell, float]
    steps: tuple[Step, ...] = ()
    action: Action = "reveal"
    proved: bool = False


def advise_safe(position: Position, hint: Advice, safe: list[Cell], deadline: Deadline) -> Advice:
    """The hint at a safe cell, with the chance to win and some other safe cells."""
    found = _search(position, deadline)
    others = [cell for cell in safe if cell != hint.cell][:_RUNNERS_UP]
    return replace(hint, win=found.win if found else None, runners_up=dict.fromkeys(others, 1.0))


def advise_guess(
    model: ConstraintModel,
    analysis: Findings,
    cells: list[Cell],
    deadline: Deadline,
    thorough: bool = True,
) -> Advice:
    """The advice when one of `cells` must be guessed. Unless `thorough`, it is that of `best`."""
    chances = {cell: analysis.probabilities[cell] for cell in cells}
    if not analysis.exact:
        return _advise_on_estimates(chances, analysis.errors)
    cell = safest = least_risky(chances)
    win, kind, next_safety = None, "safest", {}
    nodes = model.cells.nodes
    if found := _search(model.position, deadline, thorough):
        if found.cell < 0:
            deadline.check()
        else:
            cell, win, kind = nodes[found.cell], found.win, found.why
            next_safety = {nodes[i]: onward for i, onward, _ in found.ranking}
    rounded = {chance: round(chance, 12) for chance in set(chances.values())}
    safe_first = nsmallest(1 + _RUNNERS_UP, cells, key=lambda c: rounded[chances[c]])
    others = dict.fromkeys([*next_safety, *safe_first])
    runners_up = [other for other in others if other != cell][:_RUNNERS_UP]
    why = f"{mention(cell)} is a guess, {odds(1 - chances[cell])} safe"
    has_merit = cell != safest or win is not None or kind in _MERITS
    if chances[cell] > chances[safest] + TIE:
        why += f" against {odds(1 - chances[safest])} for {mention(safest)}, but "
    else:
        why += ": no cell is safer, and " if has_merit else ": no cell is safer"
    if win is not None:
        why += f"perfect play from it wins {odds(win)}, the most of any cell"
    elif has_merit:
        why += _MERITS.get(kind) or _lead_by_lookahead(analysis, cell, safest, next_safety)
    why += "."
    if can_look_ahead(model.position):
        why += remarks(model, analysis.mines, cell, safest)
    return Advice(cell, win, why, {other: 1 - chances[other] for other in runners_up})


def _search(position: Position, deadline: Deadline, thorough: bool = True) -> "Found | None":
    if not can_look_ahead(position):
        return None
    cells, shown = cells_of(position.graph), numbers_by_index(position)
    strategy = "deep" if thorough else "best"
    return kernel.advise(cells, shown, position.total, deadline, strategy, thorough)


def _advise_on_estimates(chances: Mapping[Cell, float], errors: Mapping[Cell, float]) -> Advice:
    """Each cell is charged its standard error: the lowest of many estimates is likely too low."""
    risks = {cell: chance + errors.get(cell, 0) for cell, chance in chances.items()}
    cell = least_risky(risks)
    error, safe = errors.get(cell, 0), 1 - chances[cell]
    if error > SETTLED:
        why = "and the estimate of its chance has not settled: the position is too wide to count"
    elif cell in errors:
        about = f"{percent(safe, 1)} ± {percent(error, 1)}"
        why = f"an estimated {about} safe: no cell looks safer, allowing for the errors"
    else:
        why = f"{odds(safe)} safe: no cell looks safer, but some chances are only estimates"
    others = [c for c in chances if c != cell and errors.get(c, 0) <= SETTLED]
    others.sort(key=lambda c: round(risks[c], 12))
    runners_up = {other: 1 - chances[other] for other in others[:_RUNNERS_UP]}
    return Advice(cell, None, f"{mention(cell)} is a guess, {why}.", runners_up)


def lead_in_outlook(own: Outlook, other: Outlook, rival: Cell) -> str | None:
    """How a guess does better than a rival by what it may show, if it does."""
    if own.progress > other.progress + _CLEAR_LEAD:
        value = max(own.useful, key=own.shows.__getitem__)
        how = f"{'most often ' if len(own.useful) > 1 else ''}by showing {value}"
        often = _against(own.progress, other.progress, rival)
        return f"it leads to a safe move {often}, {how}"
    if (zero := own.shows.get(0, 0)) > other.shows.get(0, 0) + _CLEAR_LEAD:
        return f"it shows 0 and opens its neighbours {_against(zero, other.shows.get(0, 0), rival)}"
    return None


def _lead_by_lookahead(
    analysis: Findings, cell: Cell, rival: Cell, next_safety: Mapping[Cell, float]
) -> str:
    scored = "the lookahead scores the positions after it higher"
    own, other = analysis.outlook(cell), analysis.outlook(rival)
    if not (own and other):
        return scored
    if lead := lead_in_outlook(own, other, rival):
        return lead
    if next_safety.get(cell, 0) > next_safety.get(rival, 1) + 0.001:
        # The kernel leaves out the rarest numbers, so these are not exact.
        safeties = f"{next_safety[cell]:.1%} safe ({mention(rival)}: {next_safety[rival]:.1%})"
        return f"the move after it is about {safeties}"
    likeliest, rivals = max(own.shows.values()), max(other.shows.values())
    if likeliest < rivals - _CLEAR_LEAD:
        often = _against(likeliest, rivals, rival)
        return f"its number is harder to foresee: the likeliest comes {often}"
    return f"{scored}; it leads to a safe move {_against(own.progress, other.progress, rival)}"


def _against(own: float, other: float, rival: Cell) -> str:
    return f"{odds(own)} of the time, against {odds(other)} for {mention(rival)}"
