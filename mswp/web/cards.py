"""What the cards beside the board say of an analysis."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from loky import cpu_count

from mswp.cells import Cell, cell_name, cells_of
from mswp.errors import Error, Undecided
from mswp.explain.text.words import counted, mention, odds, percent
from mswp.limits import Deadline
from mswp.moves import Step
from mswp.position import Position
from mswp.solver.analyser import lazy_analysis
from mswp.solver.analysis import Analysis
from mswp.solver.hints import describe_steps, steps_to
from mswp.solver.playout_advice import advice_from_playouts
from mswp.solver.strategies.playouts import WinChance, race
from mswp.web import limits
from mswp.web.arguments import group_indices, indices
from mswp.web.events import Job
from mswp.web.position_editor import EditorState
from mswp.web.wording import for_page


def findings(analysis: Analysis) -> dict[str, Any]:
    """The summary card. This also computes every part of the analysis that the picture needs."""
    position = analysis.position
    if analysis.consistent is False:
        why = analysis.conflict_reason
        return {
            "kind": "conflict",
            "title": "No layout of mines fits",
            "text": for_page(why or f"The clues at fault were not found: {analysis.stopped}."),
            "clues": indices(position.graph, analysis.conflict),
            "groups": group_indices(position, why.groups if why else ()),
        }
    safe, mines = len(analysis.safe), len(analysis.mines - position.marks)
    notes = []
    if analysis.errors:
        notes.append("Some chances are estimates: the position is too wide to count.")
    if wrong := len(analysis.wrong_marks):
        notes.append(f"{counted(wrong, 'flag is', 'flags are')} wrong.")
    if analysis.density is not None:
        notes.append(f"With no total, chances suppose {percent(analysis.density)} mines.")
    if analysis.stopped:
        notes.append(f"Some of it is undecided: {analysis.stopped}.")
    if safe:
        kind, title = "safe", counted(safe, "safe cell")
    elif analysis.undecided or analysis.consistent is None:
        kind, title = "undecided", "Undecided"
    elif len(analysis.mines | position.known) == len(position.hidden):
        kind, title = "safe", "Every safe cell is open"
    else:
        kind, title = "guess", "No safe cell"
    if mines:
        title += f", {counted(mines, 'mine')} to flag"
    return {"kind": kind, "title": title, "text": " ".join(notes), "clues": [], "groups": []}


def refuted_assumption(state: EditorState, deadline: Deadline) -> dict[str, Any] | None:
    """The summary card, if a position is inconsistent only because of what is assumed."""
    assumed = list(state.assume.items())
    for count in reversed(range(len(assumed))):
        before = lazy_analysis(state.position, deadline, assume=dict(assumed[:count]))
        if before.consistent:
            break
    else:
        return None
    cell, what = assumed[count]
    claim = {"mine": "is a mine", "safe": "is safe"}.get(what, f"shows {what}")
    text = f"You assumed that {mention(cell)} {claim}, but that cannot be"
    text += ", given the assumptions before it." if count else "."
    steps: tuple[Step, ...] = ()
    if cell in (before.safe if what == "mine" else before.mines):
        with suppress(Undecided):
            steps = steps_to(before.position, cell, deadline)
    graph = state.position.graph
    return {
        "kind": "conflict",
        "title": "No layout fits this assumption",
        "text": f"{text} {describe_steps(steps)}".strip(),
        "cells": indices(graph, [cell]),
        "clues": indices(graph, {clue for step in steps for clue in step.clues}),
        "groups": group_indices(state.position, tuple(n for step in steps for n in step.groups)),
    }


def advise(analysis: Analysis, named: list[Cell], job: Job) -> None:
    """Show the hint. For a guess, keep refining the chances to win, also of the `named` cells."""
    position = analysis.position
    if (advice := analysis.hint) is None:
        return
    index = cells_of(position.graph).index
    job.show(advice={"cell": index[advice.cell], "text": advice.why, "guess": not advice.proved})
    if advice.proved:
        return
    cells = [advice.cell, *advice.runners_up]
    job.show(guesses={"rows": _guesses(analysis, dict.fromkeys(cells))}, working="Playing out")
    jobs = max(1, cpu_count() - 1)  # one core is left to the browser
    try:
        with suppress(Undecided):
            for wins in race(position, cells, limits.PLAYOUTS, job.deadline, keep=named, jobs=jobs):
                played = max(win.playouts for win in wins.values())
                best = advice_from_playouts(advice, wins, analysis) if played else advice
                basis = f"Estimated from up to {played:,} play-outs, ± one standard error."
                job.show(
                    advice={"cell": index[best.cell], "text": best.why, "guess": True},
                    guesses={
                        "rows": _guesses(analysis, wins),
                        "basis": basis if played else "Exact, under perfect play.",
                        "raced": True,
                    },
                )
    except Error as error:
        job.show(
            guesses={
                "rows": _guesses(analysis, dict.fromkeys(cells)),
                "basis": f"No chances to win: {for_page(error)}.",
            }
        )


def _guesses(analysis: Analysis, wins: Mapping[Cell, WinChance | None]) -> list[dict[str, object]]:
    index = cells_of(analysis.position.graph).index
    return [
        {
            "cell": index[cell],
            "name": cell_name(cell),
            "safe": ("≈ " if cell in analysis.errors else "")
            + odds(1 - analysis.probabilities[cell]),
            "chance": win.chance if win else None,
            "win": percent(win.chance, 1) if win else "",
            "error": f"± {100 * win.error:.1f}" if win and win.playouts else "",
        }
        for cell, win in wins.items()
        if cell not in analysis.unsettled
    ]


def steps_for_page(position: Position, steps: Iterable[Step]) -> list[dict[str, object]]:
    return [
        {
            "text": step.sentence,
            "clues": indices(position.graph, step.clues),
            "cells": indices(position.graph, step.safe + step.mines),
            "groups": group_indices(position, step.groups),
        }
        for step in steps
    ]
