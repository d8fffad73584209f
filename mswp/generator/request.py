"""What is asked for: a number of mines on a graph, and a promise about the start cell."""

from dataclasses import dataclass
from random import Random

from mswp import kernel
from mswp.cells import Cell, CellIndex, cell_name
from mswp.errors import Error
from mswp.explain.text.words import counted
from mswp.generator import dealer
from mswp.notation import CellParser


class Impossible(Error):
    """It is proved that no board meets the request."""


@dataclass(frozen=True)
class Request:
    cells: CellIndex
    total: int
    start: str
    firsts: list[int]
    """The cells that may be the start. Each leaves room for the mines."""

    def __str__(self) -> str:
        mines = counted(self.total, "mine")
        if len(self.firsts) == 1:
            mines += f" from the start {cell_name(self.cells.nodes[self.firsts[0]], quoted=True)}"
        return f"{mines} with an opening" if self.start == "opening" else mines

    def spared(self, first: int) -> tuple[int, ...]:
        return dealer.excluded(self.cells, self.start, first)

    def deal(self, rng: Random) -> tuple[int, list[int]]:
        """A start cell, and mines that are uniform among the layouts that spare it."""
        first = rng.choice(self.firsts)
        terms = (self.total, rng.getrandbits(63), 0, self.start, first)
        return first, kernel.deal(self.cells, *terms) or dealer.deal(self.cells, *terms)


def requests(
    cells: CellIndex, total: int, no_guess: bool, start: str | None, first: Cell | None
) -> list[Request]:
    """One request for each start rule that would do and has room, the best rule first."""
    if not cells.nodes:
        raise Error("the graph has no cells")
    if start == "any" and (no_guess or first is not None):
        raise Error("the start 'any' reveals no cell: choose 'safe' or 'opening'")
    usual = ["opening", "safe"] if no_guess else ["any" if first is None else "safe"]
    rules = usual if start is None else [start]
    allowed = range(len(cells.nodes)) if first is None else [_index(cells, first)]
    room = len(cells.nodes) - total
    found = []
    for rule in rules:
        if firsts := [i for i in allowed if len(dealer.excluded(cells, rule, i)) <= room]:
            found.append(Request(cells, total, rule, firsts))
    if not found:
        need = "a start cell that shows 0" if start == "opening" else "a safe start cell"
        sizes = f"{counted(total, 'mine')} on {counted(len(cells.nodes), 'cell')}"
        raise Impossible(f"there is no room for {need} with {sizes}")
    return found


def _index(cells: CellIndex, first: Cell) -> int:
    return cells.index[CellParser(cells.index).cell(first, "the start")]
