"""What-ifs: a position with some hidden cells taken as known."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from mswp.cells import Cell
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
        fact = _fact(what, position, cell)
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


def _fact(what: object, position: Position, cell: Cell) -> Clue | None:
    """None stands for a mine."""
    word = what.strip().lower() if isinstance(what, str) else None
    if what is True or word == "mine":
        return None
    if what is False or word == "safe":
        return Clue(NONE)
    if not isinstance(what, str):
        return as_clue(what, position.variant)
    kind, colon, text = what.strip().rpartition(":")
    rules = [position.variant.rule(kind)] if colon else position.variant.clue_rules
    if text.split() == [text] and not rules[0].is_law:
        if not re.fullmatch("[0-9]+", text):  # a letter, or a value as it is drawn
            values = {rule: rule.read_value(position.graph, cell, text) for rule in rules}
            clues = [Clue(rule, value) for rule, value in values.items() if value is not None]
            if len(clues) == 1:
                return clues[0]
        if colon:
            return Clue(rules[0], text)
        if not text.isalpha():
            return as_clue(as_value(text), position.variant)
    raise Error(f"cannot assume {what!r:.60}: write mine, safe, or what the cell shows")
