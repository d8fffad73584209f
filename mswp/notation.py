"""Reading moves and cells as people and programs write them."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, get_args

from mswp.cells import Cell, cell_name
from mswp.errors import Error
from mswp.moves import Action

ACTIONS: dict[str, Action] = {action: action for action in get_args(Action)}
GAP = r"""[\s,;"']"""
"""Spreadsheets put separators and quotes around words, and around whole lines."""

_WORD = re.compile(rf"{GAP}*([a-z]+)(?=$|{GAP}|[(\[:.!#])", re.IGNORECASE | re.ASCII)
_QUOTED = re.compile(r'[\s,;]*("(?:[^"\\]|\\.)*")[\s,;]*(#.*)?')
_NUMBER = re.compile(r"\d{1,20}(\.\d{0,20})?([eE]\+?\d\d?)?")


class WrittenMove(NamedTuple):
    """`rest` is what follows the action: a cell's name, and perhaps a comment."""

    action: Action
    rest: str
    guess: bool


def read_move(line: str) -> WrittenMove | None:
    """The move in a line such as `guess reveal 3 4`, or None if it is no move."""
    word, rest = first_word(line)
    if guess := word == "guess":
        word, rest = first_word(rest)
    if word not in ACTIONS or rest.strip()[:1] in ("", "#"):
        return None
    return WrittenMove(ACTIONS[word], rest, guess)


def first_word(text: str) -> tuple[str, str]:
    """The first word in lower case, or "" if the text starts otherwise, and the rest."""
    found = _WORD.match(text)
    return (found[1].lower(), text[found.end() :]) if found else ("", text)


class CellParser:
    """A name that is spelt exactly always wins. A loose spelling counts if it fits one cell."""

    def __init__(self, cells: Collection[Cell]) -> None:
        self._cells = cells

    @cached_property
    def pairs(self) -> bool:
        """Whether every cell is a column and a row."""
        return all(isinstance(c, tuple) and [*map(type, c)] == [int, int] for c in self._cells)

    def find(self, text: str, *, swapped: bool = False) -> tuple[str, Cell | None]:
        """The name in the rest of a move's line, and its cell if there is one."""
        name = text.partition("#")[0].strip()
        if name.startswith('"') or name not in self._exact:
            name = _unquoted(text)
        if name not in self._exact:
            bare = re.sub(r"^[\s,;:]+|[\s,;]+$", "", name)
            words = _words(name)
            if fitting := [bare] if bare in self._exact else self._loose.get(words.casefold()):
                name = fitting[0] if len(fitting) == 1 else name
            elif self.pairs:
                name = words
        if swapped:
            name = " ".join(reversed(name.split(" ")))
        return name, self._exact.get(name)

    def cell(self, given: Cell, role: str) -> Cell:
        """The cell that is given as itself or by its name, or an error that names its role."""
        with suppress(TypeError):  # it cannot be hashed
            if given in self._cells:
                return given
        if isinstance(given, str):
            found = self._exact[given] if given in self._exact else self.find(given)[1]
            if found is not None:
                return found
        example = json.dumps(next(reversed(self._exact), ""), ensure_ascii=False)
        raise Error(f"{role} {given!r:.60} is not a cell of the board, such as {example:.60}")

    @cached_property
    def _exact(self) -> dict[str, Cell]:
        return {cell_name(cell): cell for cell in self._cells}

    @cached_property
    def _loose(self) -> dict[str, list[str]]:
        alike = defaultdict(list)
        for name in () if self.pairs else self._exact:
            alike[_words(name).casefold()].append(name)
        return alike


def _unquoted(text: str) -> str:
    if quoted := _QUOTED.fullmatch(text):
        try:
            return str(json.loads(quoted[1]))
        except ValueError:
            pass
    return text.partition("#")[0].strip()


def _words(name: str) -> str:
    """The name without punctuation around its parts, and with `03` and `3.0` as `3`."""
    words = re.findall(r"""[^\s,;:"'()\[\]]+""", name)
    return " ".join(str(int(Decimal(word))) if _is_whole(word) else word for word in words)


def _is_whole(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word)) and Decimal(word) == int(Decimal(word))
