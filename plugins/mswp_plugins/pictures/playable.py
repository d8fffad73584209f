"""The `playable` output."""

import hashlib
from collections.abc import Iterator
from typing import Any

import mswp
from mswp_plugins.pictures.drawing import Drawing
from mswp_plugins.pictures.svg import template_values
from mswp_plugins.pictures.template_loader import fill


def write(value: mswp.Board | mswp.Position | list[mswp.Board | mswp.Position]) -> Iterator[str]:
    """One self-contained page on which a person plays a level, or a pack of them."""
    boards = value if isinstance(value, list) else [value]
    return fill("playable.html.j2", levels=[_level(mswp.level(board)) for board in boards])


def _level(level: mswp.Level) -> dict[str, Any]:
    drawing = Drawing(level.view)
    # As game.js and hints.js read them.
    cells = [
        {
            "name": one.name,
            "mine": one.mine,
            "given": drawing.cells[cell].state != "hidden",
            "start": drawing.numbered(cell, drawing.cells[cell]),
            "revealed": drawing.numbered(cell, one.revealed),
            "flagged": drawing.numbered(cell, one.flagged),
            "opens": drawing.indices(one.opens),
            "chord": [(drawing.index[other], weight) for other, weight in one.chord.items()],
        }
        for cell, one in level.cells.items()
    ]
    data = {
        "cells": cells,
        "checked": level.view.position.variant.checks_marks,
        "total": level.view.position.total,
        "neighbours": drawing.neighbours,
        "hints": [_hint(hint, drawing) for hint in level.hints],
    }
    data["key"] = hashlib.sha256(repr((cells, level.view.descriptions)).encode()).hexdigest()[:16]
    values = template_values(drawing, prose=False)
    return values | {
        "picture": "".join(fill("picture.svg.j2", **values)),
        "data": data,
        "shown": [one.revealed for one in level.cells.values()],
        "needs_guess": any(hint.step is None for hint in level.hints),
    }


def _hint(hint: mswp.LevelHint, drawing: Drawing) -> dict[str, Any]:
    decided = drawing.indices(hint.decided)
    if hint.step is None:
        return {"guess": True, "decided": decided}
    clues, groups = drawing.read_by([hint.step])
    return {
        "where": hint.where,
        "why": hint.why,
        "clues": drawing.indices(clues),
        "groups": groups,
        "about": None if hint.about is None else drawing.indices(hint.about),
        "proved": drawing.indices(hint.step.safe + hint.step.mines),
        "decided": decided,
    }
