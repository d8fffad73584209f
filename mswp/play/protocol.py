"""The line protocol: a program sends a move a line, and gets a line of JSON for each."""

import json
from collections.abc import Mapping

from mswp.cells import Cell, cell_name, cells_of
from mswp.errors import Error
from mswp.moves import Move
from mswp.notation import CellParser, read_move
from mswp.play.session import GameSession
from mswp.position import Position


class LineProtocol:
    """What a program is told in one game. The lines have no line ends."""

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self._cells = cells_of(session.graph)
        self._names = CellParser(session.graph)

    def first_line(self) -> str:
        names = [cell_name(cell) for cell in self._cells.nodes]
        around = zip(names, self._cells.neighbours, strict=True)
        neighbours = {name: [names[j] for j in near] for name, near in around}
        start = self._session.position
        return self._line(start, total=start.total, neighbours=neighbours, **_rules(start))

    def answer(self, text: str) -> str:
        """Make the move in a line. Raises `Error`, and changes nothing, if it is refused."""
        if (written := read_move(text)) is None:
            raise Error(f"{text!r:.60} is not a move: write reveal, mark or unmark, and a cell")
        name, cell = self._names.find(written.rest)
        if cell is None:
            raise Error(f"there is no cell {name!r:.60}")
        dealt = self._session.has_board
        move = self._session.play(Move(written.action, cell, written.guess))
        counts = [] if dealt else _groups(self._session.position)  # which only the deal gives
        return self._line(move, **({"groups": counts} if counts else {}))

    def refusal(self, error: Error) -> str:
        return self._line(None, error=str(error))

    def _line(self, shown: Move | Position | None, **more: object) -> str:
        """`opened` holds only true counts, so that no program mistakes a lie for one."""
        index = self._cells.index.__getitem__

        def named(values: Mapping[Cell, object]) -> dict[str, object]:
            return {cell_name(cell): values[cell] for cell in sorted(values, key=index)}

        numbers = shown.numbers if isinstance(shown, Position) else shown.opened if shown else {}
        answer = {"opened": named(numbers), "outcome": self._session.outcome, "error": None} | more
        clues = shown.clues.items() if shown else ()
        answer["clues"] = named({c: {"kind": one.kind, "value": one.value} for c, one in clues})
        return json.dumps(answer)


def decoded(line: bytes) -> str:
    return line.decode("utf-8-sig", errors="replace").strip()


def needs_answer(text: str) -> bool:
    """Blank lines, comments and the last line of a transcript get none."""
    return bool(text) and not text.startswith(("#", "game "))


def _rules(position: Position) -> dict[str, object]:
    known = [cell_name(cell) for cell in position.graph if cell in position.known]
    return {"variant": position.variant, "known": known, "groups": _groups(position)}


def _groups(position: Position) -> list[dict[str, object]]:
    return [
        {
            "name": group.name,
            "cells": [cell_name(cell) for cell in group.cells],
            "mines": group.mines,
            "one_run": group.one_run,
        }
        for group in position.groups
    ]
