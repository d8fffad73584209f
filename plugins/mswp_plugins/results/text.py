"""Analyses and reports, in words."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any

import mswp
from mswp_plugins.results import terminal

_LONGEST_LIST = 24


def write(value: mswp.Analysis | mswp.Report) -> Iterator[str]:
    """An analysis or a report, for people."""
    lines = value.lines() if isinstance(value, mswp.Report) else _analysis(value)
    return (line + "\n" for line in lines)


def hint(analysis: mswp.Analysis) -> str:
    """The advised move and its reason, in one line that starts as a move."""
    if best := analysis.best:
        return f"{mswp.Move('reveal', best.cell, best.cell not in analysis.safe)}  # {best.why}\n"
    if analysis.consistent is False:
        return f"# {_inconsistent(analysis)}\n"
    if analysis.stopped:
        return f"# Undecided: {analysis.stopped}.\n"
    return "# Nothing is left to reveal: every hidden cell is a mine.\n"


def _analysis(analysis: mswp.Analysis) -> Iterator[str]:
    yield from terminal.view(analysis)
    yield ""
    if analysis.consistent is False:
        yield _inconsistent(analysis)
        return
    yield from _findings(analysis)
    if analysis.explain and analysis.reasons:
        yield ""
        yield from map(str, analysis.reasons.values())
    if best := analysis.best:
        yield ""
        yield f"Best move: {best.why}"
        if best.cell not in analysis.safe and best.runners_up:
            safeties = (f"{_name(c)} {mswp.percent(p, 1)}" for c, p in best.runners_up.items())
            yield f"Runners-up, with their safety: {', '.join(safeties)}"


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
    yield f"Safe: {_listed(position, analysis.safe) or none}"
    yield f"Mines: {_listed(position, analysis.mines) or none}"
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
    return ", ".join(names[:_LONGEST_LIST]) + f" and {more:,} more" * (more > 0)


def _name(cell: Any) -> str:
    name = mswp.cell_name(cell, quoted=True)
    return f"({name})" if isinstance(cell, tuple) else name
