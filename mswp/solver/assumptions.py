"""What-ifs: a position with some hidden cells taken as known."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from mswp.clues import Clue
from mswp.errors import Error
from mswp.explain.text.words import mention
from mswp.forms import as_value
from mswp.notation import CellParser
from mswp.position import Position, as_clue, require_mapping
from mswp.rules import NONE


def with_assumptions(position: Position, assume: Mapping[Any, object] | None) -> Position:
    """The position if hidden cells were a `"mine"`, `"safe"`, or showed a value such as 2."""
    if not require_mapping(assume, "assume must map cells to 'mine', 'safe' or what they show"):
        return position
    names, facts = CellParser(position.graph), dict[Any, Clue | None]()
    for given, what in (assume or {}).items():
        cell = names.cell(given, "the assumed cell")
        if cell in position.numbers or cell in position.clues or cell in position.known:
            state = "a known mine" if cell in position.known else "revealed"
            raise Error(f"{mention(cell)} is already {state}, so nothing can be assumed of it")
        fact = _fact(what, position)
        if facts.setdefault(cell, fact) != fact:
            raise Error(f"two different things are assumed of {mention(cell)}")
    shown = {cell: clue for cell, clue in facts.items() if clue}
    return replace(
        position,
        clues={**position.clues, **shown},
        known=position.known | facts.keys() - shown.keys(),
        marks=position.marks.difference(shown),
        unread=position.unread.difference(facts),
    )


def _fact(what: object, position: Position) -> Clue | None:
    """None stands for a mine."""
    word = what.strip().lower() if isinstance(what, str) else None
    if what is True or word == "mine":
        return None
    if what is False or word == "safe":
        return Clue(NONE)
    if isinstance(what, str):
        kind, colon, value = what.strip().partition(":")
        if colon:
            return Clue(kind, value)
        what = as_value(what.strip()) if what.strip() else ""
    clue = as_clue(what, position.variant) if isinstance(what, Clue) or what != "" else None
    if clue is None or (isinstance(what, str) and what.isalpha()):
        raise Error(f"cannot assume {what!r:.60}: write mine, safe, or what the cell shows")
    return clue
