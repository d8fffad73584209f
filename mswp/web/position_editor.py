"""A position that is being edited, with its assumptions and its undo history."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from mswp.board import Board
from mswp.cells import Cell
from mswp.clues import Clue
from mswp.errors import Error
from mswp.plugin.cuts import Sides, cut
from mswp.position import Position
from mswp.solver.assumptions import with_assumptions
from mswp.web.recent import Document, new_document

T = TypeVar("T")

UNDO_STEPS = 200


@dataclass(frozen=True)
class EditorState:
    """A position, and what is assumed of its hidden cells, as `analyse` takes that.

    `opened` is the position before any edit, and `board` holds its mines if the file had them.
    """

    position: Position
    assume: Mapping[Cell, str] = field(default_factory=dict)
    document: Document = field(default_factory=new_document)
    opened: Position | None = None
    board: Board | None = None

    def edited(self, cell: Cell, what: str) -> "EditorState":
        """With the cell `hidden`, a `flag`, a known `mine`, `safe`, or showing a value."""
        was, others = self.position, {cell}
        position = replace(
            was,
            numbers=_without(was.numbers, cell),
            clues=_without(was.clues, cell),
            marks=was.marks | others if what == "flag" else was.marks - others,
            known=was.known - others,
            unread=was.unread - others,
        )
        kind, _, value = what.partition(":")
        if on_mine := [rule for rule in was.variant.mine_rules if rule.name == kind]:
            clues = {**position.clues, cell: Clue(on_mine[0], value)}
            position = replace(position, known=position.known | others, clues=clues)
        elif what not in ("hidden", "flag"):
            position = with_assumptions(position, {cell: what})
        return replace(self, position=position, assume=_without(self.assume, cell))

    def flagged(self, cell: Cell) -> "EditorState":
        """With a hidden cell's flag set or taken away. Any other cell stays as it is."""
        if not self.is_hidden(cell):
            return self
        return self.edited(cell, "hidden" if cell in self.position.marks else "flag")

    def is_hidden(self, cell: Cell) -> bool:
        position = self.position
        return not (cell in position.numbers or cell in position.clues or cell in position.known)

    def assuming(self, cell: Cell, what: str) -> "EditorState":
        """With one more assumption, or with one fewer if `what` is empty."""
        assume = _without(self.assume, cell) | ({cell: what} if what else {})
        with_assumptions(self.position, assume)  # refuses what cannot be assumed
        return replace(self, assume=assume)

    def with_total(self, total: int | None) -> "EditorState":
        """A screenshot that only lacks a frame becomes whole with the usual total of its size."""
        if total is None or not self.position.beyond:
            return replace(self, position=replace(self.position, total=total))
        shot = self.position.graph.graph.get("screenshot")
        if isinstance(shot, dict) and shot.get("total") == total:
            return self.with_cut(()).with_total(total)
        raise Error(
            f"the total of {total} was not used, since this is read as a part of a board. "
            'If it is not, press "It is the whole board" first'
        )

    def with_cut(self, sides: Sides) -> "EditorState":
        """With these sides cut, and no others. A part of a board has no total."""
        total = None if sides else self.position.total
        return replace(self, position=cut(replace(self.position, beyond={}, total=total), sides))


class UndoHistory:
    """The current state, the last `UNDO_STEPS` before it, and those that were undone."""

    def __init__(self, first: EditorState) -> None:
        self.state = first
        self.past: deque[EditorState] = deque(maxlen=UNDO_STEPS)
        self.future: list[EditorState] = []

    def change(self, state: EditorState, *, joined: bool = False) -> None:
        """A change that is `joined` to the last is undone with it."""
        if not joined:
            self.past.append(self.state)
        self.state, self.future = state, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.state)
            self.state = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.state)
            self.state = self.future.pop()


def _without(shown: Mapping[Cell, T], cell: Cell) -> dict[Cell, T]:
    rest = dict(shown)
    rest.pop(cell, None)
    return rest
