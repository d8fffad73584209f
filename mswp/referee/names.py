"""From a cell as a transcript spells it to the cell."""

import json
import re
from collections import defaultdict
from decimal import Decimal
from functools import cached_property

from mswp.cells import Cell, Graph, cell_name

_QUOTED = re.compile(r'[\s,;]*("(?:[^"\\]|\\.)*")[\s,;]*(#.*)?')
_NUMBER = re.compile(r"\d{1,20}(\.\d{0,20})?([eE]\+?\d\d?)?")


class Names:
    """A name that is spelt exactly always wins. A loose spelling counts if it fits one cell."""

    def __init__(self, graph: Graph) -> None:
        self._exact = {cell_name(cell): cell for cell in graph}
        self.pairs = all(
            isinstance(cell, tuple) and [*map(type, cell)] == [int, int] for cell in graph
        )
        """Whether every cell is a column and a row."""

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
