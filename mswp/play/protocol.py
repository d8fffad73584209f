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
    """What a program is told in one round. The lines come without their ends."""

    def __init__(self, current: GameSession) -> None:
        self._round = current
        self._cells = cells_of(current.graph)
        self._names = CellParser(current.graph)

    def first_line(self) -> str:
        names = [cell_name(cell) for cell in self._cells.nodes]
        around = zip(names, self._cells.neighbours, strict=True)
        neighbours = {name: [names[j] for j in near] for name, near in around}
        start = self._round.position
        rules = {} if self._round.classic else _rules(start)
        return self._line(start, total=start.total, neighbours=neighbours, **rules)

    def answer(self, text: str) -> str:
        """Make the move in a line. Raises `Error`, and changes nothing, if it is refused."""
        if (written := read_move(text)) is None:
            raise Error(f"{text!r:.60} is no move: write reveal, mark or unmark, and a cell")
        name, cell = self._names.find(written.rest)
        if cell is None:
            raise Error(f"there is no cell {name!r:.60}")
        dealt = self._round.dealt
        move = self._round.play(Move(written.action, cell, written.guess))
        counts = [] if dealt else _groups(self._round.position)  # which only the deal gives
        return self._line(move, **({"groups": counts} if counts else {}))

    def refusal(self, error: Error) -> str:
        return self._line(None, error=str(error))

    def _line(self, shown: Move | Position | None, **more: object) -> str:
        """`opened` holds true counts alone, so that an older program takes no lie for one."""
        index = self._cells.index.__getitem__

        def named(values: Mapping[Cell, object]) -> dict[str, object]:
            return {cell_name(cell): values[cell] for cell in sorted(values, key=index)}

        numbers = shown.numbers if isinstance(shown, Position) else shown.opened if shown else {}
        answer = {"opened": named(numbers), "outcome": self._round.outcome, "error": None} | more
        if not self._round.classic:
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
