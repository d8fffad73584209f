"""The letters and numbers that stand for cells, in rows and in graph files alike."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

import mswp
from mswp import counted
from mswp_plugins.formats.lines import excerpt

Value: TypeAlias = mswp.Board | mswp.Position

HOLE = "-"
CHOICES = "a board has H, M and R, a position has numbers, H or ? and F, and - is a hole"
GIVEN = "*", "S"
"""A known mine, and a safe cell with no number. Other people's rows use them otherwise."""
STATE = re.compile(r"[HMRFhmrf?-]|0|[1-9][0-9]{0,6}")


def state_of(value: object) -> str:
    """A cell as a file gives it, in its one spelling."""
    text = _plain(value)
    if not (STATE.fullmatch(text) or text.upper() in GIVEN):
        raise mswp.ParseError(f"{excerpt(value)} is not a cell: {CHOICES}")
    return text.upper()


def is_number(value: object) -> bool:
    """Whether a clue's value can stand as its cell's state."""
    return isinstance(value, int) and 0 <= value < 10**7


def total_of(value: object) -> int:
    if not re.fullmatch("[0-9]{1,18}", text := _plain(value)):
        raise mswp.ParseError(f"`mines` must be a whole number from 0 up, not {excerpt(value)}")
    return int(text)


def _plain(value: object) -> str:
    return str(value).strip().removesuffix(".0")  # tables turn whole numbers into floats


def find_mixed_state(states: Mapping[Any, str]) -> tuple[Any, str] | None:
    """The cell that mixes a board with a position, and the message for it."""
    seen = set(states.values()) - {"H", HOLE, *GIVEN}
    if seen <= {"M", "R"} or not seen & {"M", "R"}:
        return None
    board = [cell for cell, state in states.items() if state in "MR"]
    position = [cell for cell, state in states.items() if state not in "HMR-*S"]
    odd, usual = (board, position) if len(board) < len(position) else (position, board)
    both = f"{states[odd[0]]} and {states[usual[0]]}"
    return odd[0], f"{both} mix a board with a position: {CHOICES}"


def assemble(
    source: mswp.Source, graph: Any, states: Mapping[Any, str], total: int | None
) -> Value:
    """The board or position of states that are not mixed. `total` is the file's own."""
    mines, revealed, marks, known, safe = (
        [cell for cell, state in states.items() if state == letter] for letter in "MRF*S"
    )
    numbers = {cell: int(state) for cell, state in states.items() if state.isdigit()}
    if not (mines or revealed):
        wanted = total if source.total is None else source.total
        if numbers or marks or wanted or known or safe or "?" in states.values():
            clues = dict.fromkeys(safe)
            return mswp.Position(graph, numbers, wanted, marks, known=known, clues=clues)
    elif total not in (None, len(mines + known)):
        found = counted(len(mines + known), "mine")
        raise mswp.ParseError(
            f"`mines` is {total}, but the board has {found}: correct or remove it"
        )
    return mswp.Board(graph, mines + known, revealed + safe, known=known, clues=dict.fromkeys(safe))


def states_of(value: Value) -> dict[Any, str]:
    """Each cell's state, such that `assemble` gives back all but its variant data."""
    if not len(value.graph):
        raise mswp.Error("a board without cells cannot be written")
    if isinstance(value, mswp.Board):
        hidden, letters = "H", dict.fromkeys(value.mines, "M") | dict.fromkeys(value.revealed, "R")
    else:
        letters = {cell: str(number) for cell, number in value.numbers.items()}
        for cell, clue in value.clues.items():
            letters[cell] = str(clue) if is_number(clue.value) else "S"
        letters |= dict.fromkeys(value.marks, "F") | dict.fromkeys(value.known, "*")
        hidden = "H" if letters or value.total else "?"
    return {cell: letters.get(cell, hidden) for cell in value.graph}


def stated_total(value: Value) -> int | None:
    """The total that a file must state. A board needs none, since it has its mines."""
    return value.total if isinstance(value, mswp.Position) else None


def final(value: Value | mswp.Solution) -> Value:
    return value.position if isinstance(value, mswp.Solution) else value
