"""Saved games of Simon Tatham's Mines: lines of `KEY:LENGTH:VALUE`, with a game ID and moves."""

import re
from collections.abc import Callable
from typing import Any

import mswp
from mswp_plugins.formats.lines import Line, at, content, excerpt
from mswp_plugins.formats.states import Value

OPENING = re.compile(r"\s*SAVEFILE:41:Simon Tatham's Portable Puzzle Collection")
_STEP = re.compile(r"([OFC])([0-9]{1,9}),([0-9]{1,9})")


def read(source: mswp.Source, board_of: Callable[[str], mswp.Board]) -> Value:
    """The game as it stood when it was saved. `board_of` reads a game ID."""
    fields: dict[str, Line] = {}
    moves: list[tuple[str, Line]] = []
    for number, line in content(source.text):
        field = re.fullmatch(r"([A-Z]+) *:([0-9]{1,9}):(.*)", line.strip())
        if not field or len(field[3]) != int(field[2]):
            raise mswp.ParseError(f"{excerpt(line)} is damaged: save the game again", number)
        fields[field[1]] = Line(number, field[3])
        if field[1] in ("MOVE", "SOLVE", "RESTART"):
            moves.append((field[1], fields[field[1]]))
    for key in ("GAME", "CPARAMS", "DESC", "STATEPOS"):
        if key not in fields:
            raise mswp.ParseError(f"the saved game has no {key}: save it again")
        if key == "GAME" and fields[key].text != "Mines":
            raise mswp.ParseError(f"this is a saved game of {excerpt(fields[key].text)}, not Mines")
    with at(fields["DESC"].number):
        # The count in the parameters is for the next game, and need not be that of this layout.
        size = re.sub("n[0-9]+", "", fields["CPARAMS"].text)
        board = board_of(f"{size}:{fields['DESC'].text}")
    number, state = fields["STATEPOS"]
    if not re.fullmatch("[1-9][0-9]{0,8}", state) or int(state) > len(moves) + 1:
        raise mswp.ParseError("the saved game lacks some of its moves: save it again", number)
    moves = moves[: int(state) - 1]
    # With PRIVDESC, the first click is among the moves, and flags may come before it.
    starts_blank = "PRIVDESC" in fields and any("O" in line.text for _, line in moves)
    return _played(source, board, moves, starts_blank)


def _played(
    source: mswp.Source, board: mswp.Board, moves: list[tuple[str, Line]], starts_blank: bool
) -> Value:
    clicked: set[Any] = set() if starts_blank else set(board.revealed)
    flags: set[Any] = set()
    numbers = _opened(board, clicked, flags, {})
    for kind, (number, text) in moves:
        if kind == "RESTART":
            clicked, flags = set(board.revealed), set()
            numbers = _opened(board, clicked, flags, {})
            continue
        if kind == "SOLVE":
            source.note(f"line {number} gives the solution away, so the game is read up to there")
            break
        cells: set[Any] = set()
        for step in text.removesuffix(";").split(";"):
            found = _STEP.fullmatch(step)
            if not found or (cell := (int(found[2]), int(found[3]))) not in board.graph:
                raise mswp.ParseError(f"{excerpt(step)} is not a move on this board", number)
            if found[1] == "F":
                flags ^= {cell}
            else:
                cells |= {cell} if found[1] == "O" else set(board.graph[cell]) - flags
        if cells & board.mines:
            source.note(f"line {number} hits a mine, so the game is read up to there")
            break
        clicked |= cells
        flags -= cells
        numbers |= _opened(board, cells, flags, numbers)
    flags -= numbers.keys()
    if not flags and numbers == _opened(board, clicked, flags, {}):
        return mswp.Board(board.graph, board.mines, clicked)
    return source.playable(mswp.Position(board.graph, numbers, board.total, flags), board.mines)


def _opened(
    board: mswp.Board, cells: set[Any], flags: set[Any], already: dict[Any, int]
) -> dict[Any, int]:
    """The numbers that opening these cells reveals. An opening stops at a flag."""
    numbers: dict[Any, int] = {}
    waiting = list(cells)
    while waiting:
        cell = waiting.pop()
        if cell not in numbers and cell not in already and cell not in flags:
            numbers[cell] = len(board.mines.intersection(board.graph[cell]))
            if numbers[cell] == 0:
                waiting.extend(board.graph[cell])
    return numbers
