"""The play-outs of an analysis: what was asked for, and the advice that follows from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from mswp.cells import Cell
from mswp.errors import Error
from mswp.explain.text.words import mention, odds, percent
from mswp.notation import CellParser
from mswp.position import Position, require_non_negative
from mswp.solver.advice import Advice
from mswp.solver.strategies.playouts import WinChance, check_playable


@dataclass(frozen=True)
class PlayoutOptions:
    """Up to `most` play-outs of each leading candidate, and all of them for each `named` cell."""

    most: int
    named: tuple[Cell, ...]
    seed: int
    jobs: int | None


def playout_options(
    position: Position, most: int | None, candidates: Iterable[Cell], seed: int, jobs: int | None
) -> PlayoutOptions | None:
    """The arguments of `analyse`, checked."""
    if most is None and type(candidates) is tuple and not candidates:
        return None  # the usual case, which a bot pays for at every move
    if isinstance(candidates, str) or not isinstance(candidates, Iterable):
        raise Error(f"candidates must be a collection of cells, not {candidates!r:.60}")
    candidates = list(candidates)
    if most is None:
        if candidates:
            raise Error("candidates are for play-outs: give their number too")
        return None
    for role, value in (("the number of play-outs", most), ("jobs", jobs)):
        if value is not None and require_non_negative(value, role) == 0:
            raise Error(f"{role} must be at least 1")
    names = CellParser(position.graph)
    named = tuple(names.cell(cell, "the candidate") for cell in candidates)
    check_playable(position, named)
    return PlayoutOptions(int(most), named, require_non_negative(seed, "the seed"), jobs)


def advice_from_playouts(
    advice: Advice, wins: Mapping[Cell, WinChance], risks: Mapping[Cell, float]
) -> Advice:
    """The guess that won most, in place of the one that was advised without play-outs."""
    cell, *others = wins
    why = f"{mention(cell)} is a guess, {odds(1 - risks[cell])} safe: it wins {_rate(wins[cell])}"
    why += " of play-outs"
    if cell != advice.cell:
        rival = f"{mention(advice.cell)}, the choice without play-outs"
        why += f", against {_rate(wins[advice.cell])} for {rival}"
    elif others:
        why += f", against {_rate(wins[others[0]])} for {mention(others[0])}"
    return Advice(cell, None, why + ".", {other: 1 - risks[other] for other in others})


def _rate(win: WinChance) -> str:
    return f"{percent(win.chance, 1)} ± {percent(win.error, 1)}"
