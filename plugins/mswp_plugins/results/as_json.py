"""Every kind of value as JSON, one object a line."""

import json
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any

import mswp
from mswp import cell_name


def write(value: Any) -> Iterator[str]:
    """JSON for programs, one object a line. A board or position is networkx node-link."""
    for item in value if isinstance(value, list) else [value]:
        yield json.dumps(_data(item), allow_nan=False) + "\n"


def _data(value: Any) -> dict[str, Any]:
    if isinstance(value, mswp.Solution):
        return _solution(value)
    if isinstance(value, mswp.Analysis):
        return _analysis(value)
    if isinstance(value, mswp.Report):
        return value.as_dict()
    from mswp_plugins.formats.graphs.node_link import as_dict

    return as_dict(value)


def _solution(solution: mswp.Solution) -> dict[str, Any]:
    moves = [
        {
            "action": move.action,
            "cell": cell_name(move.cell),
            "guess": move.guess,
            "reason": move.reason and _reason(move.reason),
            "steps": [_step(step) for step in move.steps],
        }
        for move in solution
    ]
    return {
        "board": solution.name,
        "engine": solution.engine,
        "outcome": solution.outcome,
        "guesses": solution.guesses,
        "moves": moves,
    }


def _reason(reason: mswp.Reason) -> dict[str, Any]:
    return {
        "numbers": [cell_name(cell) for cell in reason.numbers],
        "total": reason.total,
        "sentence": reason.sentence,
        "groups": reason.groups,
        "laws": reason.laws,
    }


def _step(step: mswp.Step) -> dict[str, Any]:
    return {
        "safe": [cell_name(cell) for cell in step.safe],
        "mines": [cell_name(cell) for cell in step.mines],
        "clues": [*map(cell_name, step.clues), *step.groups],
        "total": step.total,
        "pattern": step.pattern,
        "sentence": step.sentence,
        "smallest": step.smallest,
        "groups": step.groups,
        "laws": step.laws,
        "secrets": dict(step.secrets),
    }


def _analysis(analysis: mswp.Analysis) -> dict[str, Any]:
    hidden = analysis.position.hidden

    def names(cells: Collection[Any]) -> list[str]:
        return [cell_name(cell) for cell in hidden if cell in cells] if cells else []

    best, conflict = analysis.best, analysis.conflict_reason
    reasons = analysis.reasons if analysis.explain else {}
    return {
        "source": analysis.source,
        "engine": analysis.engine,
        "consistent": analysis.consistent,
        "total": analysis.position.total,
        "density": analysis.density,
        "safe": names(analysis.safe),
        "mines": names(analysis.mines),
        "secrets": dict(analysis.secrets),
        "secret_facts": analysis.secret_facts,
        "undecided": names(analysis.undecided),
        "layout": None if analysis.layout is None else names(analysis.layout),
        "probabilities": _by_name(analysis.probabilities),
        "exact": analysis.exact,
        "errors": _by_name(analysis.errors),
        # str() refuses an int of more than 4,300 digits.
        "layouts": None if analysis.layouts is None else str(Decimal(analysis.layouts)),
        "best": best
        and {
            "cell": cell_name(best.cell),
            "win": best.win,
            "why": best.why,
            "runners_up": _by_name(best.runners_up),
        },
        "shows": _by_name(analysis.shows),
        "progress": _by_name(analysis.progress),
        "no_shows": analysis.no_shows,
        "wins": {
            cell_name(cell): {"chance": win.chance, "error": win.error, "playouts": win.playouts}
            for cell, win in analysis.wins.items()
        },
        "steps": [_step(step) for step in analysis.steps] if analysis.explain else [],
        "reasons": {cell_name(cell): _reason(reason) for cell, reason in reasons.items()},
        "conflict": [cell_name(cell) for cell in analysis.conflict],
        "conflict_total": analysis.conflict_total,
        "conflict_groups": conflict.groups if conflict else [],
        "conflict_laws": conflict.laws if conflict else [],
        "wrong_marks": names(analysis.wrong_marks),
        "unproved_marks": names(analysis.unproved_marks),
        "stopped": analysis.stopped,
    }


def _by_name(values: Any) -> dict[str, Any]:
    return {cell_name(cell): value for cell, value in values.items()}
