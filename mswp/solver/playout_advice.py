"""The candidates and play-outs of an analysis: the request, and the advice that follows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from mswp.cells import Cell, cell_name
from mswp.errors import Error
from mswp.explain.text.references import capital
from mswp.explain.text.words import mention, odds, percent
from mswp.notation import CellParser
from mswp.position import Position, require_non_negative
from mswp.solver.advice import Advice, Findings, lead_in_outlook
from mswp.solver.strategies.playouts import WinChance, check_playable


@dataclass(frozen=True)
class PlayoutOptions:
    """Up to `most` play-outs of each leading cell, and all of them for each named candidate."""

    most: int
    seed: int
    jobs: int | None


def playout_options(
    position: Position, most: int | None, seed: int, jobs: int | None
) -> PlayoutOptions | None:
    """The arguments of `analyse`, checked."""
    if most is None:
        return None
    for role, value in (("the number of play-outs", most), ("jobs", jobs)):
        if value is not None and require_non_negative(value, role) == 0:
            raise Error(f"{role} must be at least 1")
    check_playable(position)
    return PlayoutOptions(int(most), require_non_negative(seed, "the seed"), jobs)


def candidate_cells(position: Position, candidates: Iterable[Cell]) -> tuple[Cell, ...]:
    """The hidden cells that the caller named, as cells or by their names."""
    if type(candidates) is tuple and not candidates:
        return ()  # the usual case, which a bot pays for at every move
    if isinstance(candidates, str) or not isinstance(candidates, Iterable):
        raise Error(f"candidates must be a collection of cells, not {candidates!r:.60}")
    names, hidden = CellParser(position.graph), set(position.hidden)
    cells = tuple(dict.fromkeys(names.cell(cell, "the candidate") for cell in candidates))
    for cell in cells:
        if cell not in hidden:
            raise Error(f"the candidate {cell_name(cell, quoted=True)} is already revealed")
    return cells


def advice_from_playouts(
    advice: Advice, wins: Mapping[Cell, WinChance], analysis: Findings
) -> Advice:
    """The guess that won most, in place of the one that was advised without play-outs."""
    (cell, *others), risks = wins, analysis.probabilities
    why = f"{mention(cell)} is a guess, {odds(1 - risks[cell])} safe: it wins {_rate(wins[cell])}"
    why += " of play-outs"
    if others:
        rival = others[0] if cell == advice.cell else advice.cell
        why += f", against {_rate(wins[rival])} for {mention(rival)}"
        if rival == advice.cell:
            why += ", the choice without play-outs"
        own, other = analysis.outlook(cell), analysis.outlook(rival)
        if own and other and (lead := lead_in_outlook(own, other, rival)):
            why += f". {capital(lead)}"
    return Advice(cell, None, why + ".", {other: 1 - risks[other] for other in others})


def _rate(win: WinChance) -> str:
    return f"{percent(win.chance, 1)} ± {percent(win.error, 1)}"
