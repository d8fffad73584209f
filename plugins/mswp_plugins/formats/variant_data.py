"""What our files hold besides the states of cells: rules, clues, groups, credits and so on."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress, islice
from typing import Any

import networkx as nx

import mswp
from mswp_plugins.formats.lines import at, excerpt
from mswp_plugins.formats.states import Value, is_number

CREDITS = "title", "author", "text"
"""The graph's attributes that describe a level."""
KEYS = {"variant", "total", "known", "clues", "groups", "beyond", "unread", "secret_values"}
"""The attributes in which JSON, GraphML and GML hold the rest."""


@dataclass
class VariantData:
    """`clues` has each cell's kind, and its value unless the cell's state or the mines give it."""

    variant: mswp.Variant = field(default_factory=mswp.Variant)
    total_hidden: bool = False
    credits: dict[str, str] = field(default_factory=dict)
    known: list[Hashable] = field(default_factory=list)
    clues: dict[Hashable, tuple[str, int | str | None]] = field(default_factory=dict)
    groups: list[mswp.Group] = field(default_factory=list)
    beyond: dict[Hashable, list[Hashable]] = field(default_factory=dict)
    cut: list[str] = field(default_factory=list)
    """Sides, as a short way to say what is `beyond` them."""
    unread: list[Hashable] = field(default_factory=list)
    secrets: dict[str, int | str] = field(default_factory=dict)
    """If there are any, those that are left out have their usual value."""
    lines: dict[Hashable, int | None] = field(default_factory=dict)
    """The first line that names each cell."""

    def add_clue(self, cell: Hashable, kind: str, value: int | str | None) -> None:
        if self.clues.setdefault(cell, (kind, value)) != (kind, value):
            raise mswp.ParseError(f"the cell {excerpt(cell)} is given two clues: keep one")

    def add_secret(self, name: str, value: int | str) -> None:
        if self.secrets.setdefault(name, value) != value:
            raise mswp.ParseError(f"the secret {excerpt(name)} is given two values: keep one")

    def added_to(self, value: Value) -> Value:
        """The whole board or position, from the one that the states alone make."""
        if self == VariantData():
            return value
        for cell, line in self.lines.items():
            if cell not in value.graph:
                raise mswp.ParseError(f"there is no cell {excerpt(cell)}", line)
        graph = value.graph
        if self.credits:
            graph = nx.Graph(graph)  # a lattice is shared with other boards
            graph.graph.update(self.credits)
        if isinstance(value, mswp.Board):
            value = self._board(value, graph)
        else:
            value = self._position(value, graph)
        return mswp.cut(value, self.cut) if self.cut else value

    def with_sides(self, value: Value) -> "VariantData":
        """The same for a file of rows, where cut sides can stand for the cells beyond them."""
        shape = mswp.lattice(value.graph)
        if isinstance(value, mswp.Board) or not (shape and self.beyond):
            return self
        outside: Any = set().union(*value.beyond.values())
        with suppress(TypeError, ValueError, mswp.Error):  # they are not places on a lattice
            xs, ys = zip(*outside, strict=True)
            found = min(xs) < 0, min(ys) < 0, max(xs) >= shape.width, max(ys) >= shape.height
            sides = list(compress(["left", "top", "right", "bottom"], found))
            if mswp.cut(replace(value, beyond={}), sides) == value:
                return replace(self, beyond={}, cut=sides)
        return self

    def _board(self, board: mswp.Board, graph: Any) -> mswp.Board:
        if self.beyond or self.unread:
            raise mswp.ParseError("only a position can have cells that are out of sight or unread")
        rules, clues = cache(self.variant.rule), dict[Hashable, object](board.clues)
        for cell, (kind, value) in self.clues.items():
            with at(self.lines.get(cell)):
                clues[cell] = rules(kind) if value is None else mswp.Clue(rules(kind), value)
        graph, usual = mswp.Board(graph).graph, {}
        if self.secrets:
            named = self.variant.secrets(graph, len(board.mines)).values()
            usual = {secret.name: secret.usual for secret in named if secret.usual is not None}
        return mswp.Board(
            graph,
            board.mines,
            board.revealed,
            clues=clues,
            known=board.known.union(self.known),
            groups=self.groups,
            variant=self.variant,
            total_hidden=self.total_hidden,
            secrets=usual | self.secrets,
        )

    def _position(self, position: mswp.Position, graph: Any) -> mswp.Position:
        if self.secrets:
            raise mswp.ParseError("only a board, with its mines, can give the values of secrets")
        if self.total_hidden and position.total is not None:
            raise mswp.ParseError("the total is both given and hidden: keep one")
        rules, numbers = cache(self.variant.rule), dict(position.numbers)
        clues = dict[Hashable, Any](position.clues)
        for cell, (kind, value) in self.clues.items():
            with at(self.lines.get(cell)):
                number = numbers.pop(cell, "?" if kind == "none" else value)
                if number is None:
                    raise mswp.ParseError(f"say what the cell {excerpt(cell)} shows, as in CELL=2")
                if value not in (None, number):
                    raise mswp.ParseError(
                        f"the cell {excerpt(cell)} shows both {number} and {value}"
                    )
                clues[cell] = mswp.Clue(rules(kind), number)
        if not shows_counts(self.variant):
            clues, numbers = clues | numbers, {}
        return replace(
            position,
            graph=graph,
            numbers=numbers,
            clues=clues,
            known=position.known.union(self.known),
            groups=tuple(self.groups),
            variant=self.variant,
            beyond={cell: frozenset(near) for cell, near in self.beyond.items()},
            unread=frozenset(self.unread),
        )


def _default_kinds(variant: mswp.Variant, on_mine: bool = False) -> list[Any]:
    """The kinds of clue that a cell has if the file does not say."""
    return [rule.name for rule in (variant.mine_rules if on_mine else variant.clue_rules)]


def shows_counts(variant: mswp.Variant) -> bool:
    """Whether a bare number is the true count of a cell's neighbours."""
    return "number" in _default_kinds(variant)


def variant_data_of(value: Value) -> VariantData:
    """What `states_of` leaves out."""
    credits = {key: str(text) for key in CREDITS if (text := value.graph.graph.get(key))}
    data = VariantData(value.variant, credits=credits, groups=list(value.groups))
    if isinstance(value, mswp.Board):
        data.total_hidden = value.total_hidden
        data.known = [cell for cell in value.graph if cell in value.known]
        if value.clues or value.variant:
            data.clues = {c: said for c in value.graph if (said := _dealt_clue(value, c))}
        data.secrets = _unusual_secrets(value)
        return data
    usual = [kind for kind in _default_kinds(value.variant) if kind != "none"]
    for cell in value.graph:
        if (clue := value.clues.get(cell)) and clue.kind != "none":
            if cell in value.known or not is_number(clue.value):
                data.clues[cell] = clue.kind, clue.value
            elif usual != [clue.kind]:
                data.clues[cell] = clue.kind, None
        if cell in value.beyond:
            data.beyond[cell] = sorted(value.beyond[cell], key=repr)
        if cell in value.unread:
            data.unread.append(cell)
    return data


def _unusual_secrets(board: mswp.Board) -> dict[str, int | str]:
    """If all are as usual, one is still written, so that the others are not dealt again."""
    named, values = board.variant.secrets(board.graph, board.total), board.secrets.items()
    unusual = {name: value for name, value in values if value != named[name].usual}
    return unusual or dict(islice(values, 1))


def _dealt_clue(board: mswp.Board, cell: Hashable) -> tuple[str, int | str | None] | None:
    """All that was dealt at random is written, so that no file depends on how it is dealt."""
    usual = _default_kinds(board.variant, cell in board.mines)
    if not (clue := board.clues.get(cell)):
        return ("number", None) if usual[1:] else None
    form = clue.rule.form(board.graph, cell)
    if len(form.values(form.measure(board.mines, board.secrets))) > 1:
        return clue.kind, clue.value
    return None if usual == [clue.kind] else (clue.kind, None)
