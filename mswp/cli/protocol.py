"""The game for a program: a move a line in, and a line of JSON out."""

import json
import sys
from collections.abc import Mapping

from mswp.cells import Cell, cell_name, cells_of
from mswp.cli import console
from mswp.errors import Error, Undecided
from mswp.play.rounds import Round
from mswp.referee.names import Names

_ACTIONS = ("reveal", "mark", "unmark")


def converse(current: Round) -> int:
    """Answer moves until the game or the input ends. Returns the exit status."""
    cells = cells_of(current.graph)
    names = [cell_name(cell) for cell in cells.nodes]
    known = Names(current.graph)
    neighbours = {names[i]: [names[j] for j in near] for i, near in enumerate(cells.neighbours)}
    _answer(current, current.position.numbers, total=current.total, neighbours=neighbours)
    status = console.DONE
    lines = enumerate(sys.stdin.buffer if sys.stdin else (), 1)
    while not current.outcome:
        number, line = next(lines, (0, b""))
        if not number:
            console.say("note", "the moves ended before the game did")
            return status or console.NO
        text = line.decode("utf-8-sig", errors="replace").strip()
        if not text or text.startswith(("#", "game ")):
            continue
        try:
            _answer(current, _play(current, *_read(text, known)))
        except Error as error:
            _answer(current, {}, error=str(error))
            if isinstance(error, Undecided):
                raise
            console.say("error", f"standard input:{number}: {error}")
            status = console.BAD_INPUT
    return status


def _read(text: str, known: Names) -> tuple[str, Cell]:
    action, *rest = text.split(None, 1)
    if action.lower() == "guess" and rest:
        action, *rest = rest[0].split(None, 1)
    if action.lower() not in _ACTIONS or not rest:
        raise Error(f"{text!r:.60} is no move: write reveal, mark or unmark, and a cell")
    name, cell = known.find(rest[0])
    if cell is None:
        raise Error(f"there is no cell {name!r:.60}")
    return action.lower(), cell


def _play(current: Round, action: str, cell: Cell) -> Mapping[Cell, int]:
    if action == "reveal":
        return current.reveal(cell)
    (current.mark if action == "mark" else current.unmark)(cell)
    return {}


def _answer(current: Round, opened: Mapping[Cell, int], **more: object) -> None:
    index = cells_of(current.graph).index
    numbers = {cell_name(cell): opened[cell] for cell in sorted(opened, key=index.__getitem__)}
    answer = {"opened": numbers, "outcome": current.outcome, "error": None} | more
    print(json.dumps(answer), flush=True)
