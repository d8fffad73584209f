"""Analyses and reports, in words."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any

import mswp

_LONGEST_LIST = 24


def write(value: mswp.Analysis | mswp.Report) -> Iterator[str]:
    """An analysis or a report, for people."""
    lines = value.lines() if isinstance(value, mswp.Report) else _analysis(value)
    return (line + "\n" for line in lines)


def hint(analysis: mswp.Analysis) -> str:
    """The advised move and its reason, in one line that starts as a move."""
    if advice := analysis.hint:
        return f"{mswp.Move(advice.action, advice.cell, not advice.proved)}  # {advice.why}\n"
    if analysis.consistent is False:
        return f"# {_inconsistent(analysis)}\n"
    if analysis.stopped:
        return f"# Undecided: {analysis.stopped}.\n"
    return "# Nothing is left to reveal: every hidden cell is a mine.\n"


def _analysis(analysis: mswp.Analysis) -> Iterator[str]:
    from mswp_plugins.results import terminal  # a report or a hint does not need Rich

    yield from terminal.lines(analysis)
    yield ""
    yield f"Engine: {analysis.engine}"
    if analysis.consistent is False:
        yield _inconsistent(analysis)
        return
    yield from _findings(analysis)
    if analysis.position.variant.checks_marks and (mark := analysis.hint) and mark.action == "mark":
        yield ""
        yield f"Best move: mark {_name(mark.cell)}. {mark.why}"
    elif best := analysis.best:
        yield ""
        move = f"reveal {_name(best.cell)}. " if best.steps else ""
        yield f"Best move: {move}{best.why}"
        if best.cell not in analysis.safe and best.runners_up:
            safeties = (f"{_name(c)} {mswp.percent(p, 1)}" for c, p in best.runners_up.items())
            about = "" if analysis.errors.keys().isdisjoint(best.runners_up) else "estimated "
            yield f"Runners-up, with their {about}safety: {', '.join(safeties)}"
    if analysis.explain and analysis.steps:
        yield ""
        yield from _steps(analysis)
    if analysis.candidates:
        yield ""
        yield from _shows(analysis)
    if analysis.wins:
        yield ""
        yield from _wins(analysis)


def _steps(analysis: mswp.Analysis) -> Iterator[str]:
    """The numbered steps, without those that prove only mines which are flagged already."""
    marks = analysis.position.marks
    new = [step for step in analysis.steps if not step.proves_only(marks)]
    if old := len(analysis.steps) - len(new):
        yield f"Left out: {mswp.counted(old, 'step')} to mines that are flagged already."
    for number, step in enumerate(new, 1):
        yield f"{number:>{len(str(len(new)))}}. {step}"


def _shows(analysis: mswp.Analysis) -> Iterator[str]:
    for cell, values in analysis.shows.items():
        chances = [f"{value} in {mswp.percent(chance, 2)}" for value, chance in values.items()]
        if chances:
            yield f"{_name(cell)} is safe and shows {', '.join(chances)} of layouts."
            yield f"  It leads to a safe move in {mswp.percent(analysis.progress[cell], 2)}."
        else:
            yield f"{_name(cell)} is a mine in every layout."
    if unknown := [_name(cell) for cell in analysis.candidates if cell not in analysis.shows]:
        yield f"What {', '.join(unknown)} would show cannot be known: {analysis.no_shows}."


def _wins(analysis: mswp.Analysis) -> Iterator[str]:
    if any(win.playouts for win in analysis.wins.values()):
        yield "Chances to win if `best` plays on, estimated, with one standard error:"
    else:
        yield "Chances to win under perfect play, exact:"
    width = max(len(_name(cell)) for cell in analysis.wins)
    for cell, win in analysis.wins.items():
        line = f"  {_name(cell):<{width}}  {mswp.percent(win.chance, 1):>6}"
        if win.playouts:
            line += f" ± {mswp.percent(win.error, 1)}  {mswp.counted(win.playouts, 'play-out')}"
        yield line


def _findings(analysis: mswp.Analysis) -> Iterator[str]:
    position = analysis.position
    if analysis.consistent is None:
        yield "Whether any layout fits is undecided. What follows holds if one does."
    elif position.total is None:
        yield f"Consistent. With no total, chances assume a mine density of {analysis.density}."
    else:
        yield f"Consistent with a mine total of {position.total}."
    if analysis.layouts is not None:
        yield f"Layouts: {Decimal(analysis.layouts):,}"
    none = "none proved" if analysis.undecided else "none"
    read, unread = analysis.safe - position.unread, analysis.safe & position.unread
    if read or not unread:
        yield f"Safe: {_listed(position, read) or none}"
    if unread:
        yield f"Safe, if still hidden: {_listed(position, unread)}"
    flagged = analysis.mines & position.marks - position.known
    new = analysis.mines - position.marks
    yield f"{'New mines' if flagged else 'Mines'}: {_listed(position, new) or none}"
    if flagged:
        yield f"Flagged and proved: {mswp.counted(len(flagged), 'mine')}"
    if analysis.secret_facts:
        yield f"Secrets: {'; '.join(analysis.secret_facts)}"
    for label, cells in (
        ("Wrong flags", analysis.wrong_marks),
        ("Unproved flags", analysis.unproved_marks),
        (f"Undecided ({analysis.stopped})", analysis.undecided),
    ):
        if cells:
            yield f"{label}: {_listed(position, cells)}"
    if analysis.errors:
        errors = sorted(analysis.errors.values())
        yield (
            f"Some chances are estimates. Their standard error is "
            f"{100 * errors[len(errors) // 2]:.1f} points at the median, "
            f"and {100 * errors[-1]:.1f} at most."
        )


def _inconsistent(analysis: mswp.Analysis) -> str:
    return f"Inconsistent. {analysis.conflict_reason or 'No layout fits.'}"


def _listed(position: mswp.Position, cells: Collection[Any]) -> str:
    names = [_name(cell) for cell in position.graph if cell in cells]
    more = len(names) - _LONGEST_LIST
    listed = ", ".join(names[:_LONGEST_LIST])
    return f"{listed} and {more:,} more" if more > 0 else listed


def _name(cell: Any) -> str:
    name = mswp.cell_name(cell, quoted=True)
    return f"({name})" if isinstance(cell, tuple) else name
