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


def converse(current: Round) -> int:
    """Answer moves until the game or the input ends. Returns the exit status."""
    cells = cells_of(current.graph)
    names = [cell_name(cell) for cell in cells.nodes]
    finder = Names(current.graph)
    neighbours = {names[i]: [names[j] for j in near] for i, near in enumerate(cells.neighbours)}
    _answer(current, current.position.numbers, total=current.total, neighbours=neighbours)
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
            _answer(current, current.play(_read(text, finder)))
        except Error as error:
            _answer(current, {}, error=str(error))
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


def _answer(current: Round, opened: Mapping[Cell, int], **more: object) -> None:
    index = cells_of(current.graph).index
    numbers = {cell_name(cell): opened[cell] for cell in sorted(opened, key=index.__getitem__)}
    answer = {"opened": numbers, "outcome": current.outcome, "error": None} | more
    print(json.dumps(answer), flush=True)
