"""The game for a program: a move a line in, and a line of JSON out."""

import json
import sys
from collections.abc import Mapping

from mswp.cells import Cell, cell_name, cells_of
from mswp.cli import console
from mswp.errors import Error, Undecided
from mswp.moves import Move
from mswp.notation import Names, read_move
from mswp.play.rounds import Round
from mswp.position import Position


def converse(current: Round) -> int:
    """Answer moves until the game or the input ends. Returns the exit status."""
    cells = cells_of(current.graph)
    names = [cell_name(cell) for cell in cells.nodes]
    finder = Names(current.graph)
    neighbours = {names[i]: [names[j] for j in near] for i, near in enumerate(cells.neighbours)}
    start = current.position
    rules = {} if current.classic else _rules(start)
    _answer(current, start, total=start.total, neighbours=neighbours, **rules)
    status = console.DONE
    lines = enumerate(sys.stdin.buffer if sys.stdin else (), 1)
    while not current.outcome:
        line_number, line = next(lines, (0, b""))
        if not line_number:
            console.say("note", "the moves ended before the game did")
            return status or console.NO
        text = line.decode("utf-8-sig", errors="replace").strip()
        if not text or text.startswith(("#", "game ")):
            continue
        try:
            dealt, move = current.dealt, current.play(_read(text, finder))
            counts = [] if dealt else _groups(current.position)  # which only the deal gives
            _answer(current, move, **({"groups": counts} if counts else {}))
        except Error as error:
            _answer(current, None, error=str(error))
            if isinstance(error, Undecided):
                raise
            console.say("error", f"standard input:{line_number}: {error}")
            status = console.BAD_INPUT
    return status


def _read(text: str, names: Names) -> Move:
    if (written := read_move(text)) is None:
        raise Error(f"{text!r:.60} is no move: write reveal, mark or unmark, and a cell")
    name, cell = names.find(written.rest)
    if cell is None:
        raise Error(f"there is no cell {name!r:.60}")
    return Move(written.action, cell, written.guess)


def _answer(current: Round, shown: Move | Position | None, **more: object) -> None:
    """`opened` holds true counts alone, so that an older program takes no lie for one."""
    index = cells_of(current.graph).index

    def named(values: Mapping[Cell, object]) -> dict[str, object]:
        return {cell_name(cell): values[cell] for cell in sorted(values, key=index.__getitem__)}

    numbers = shown.numbers if isinstance(shown, Position) else shown.opened if shown else {}
    answer = {"opened": named(numbers), "outcome": current.outcome, "error": None} | more
    if not current.classic:
        clues = shown.clues.items() if shown else ()
        answer["clues"] = named({c: {"kind": one.kind, "value": one.value} for c, one in clues})
    print(json.dumps(answer), flush=True)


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
