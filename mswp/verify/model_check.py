"""`mswp model check`: every graph, layout and state, smallest first."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from mswp import predicates
from mswp.board import Board
from mswp.cells import Graph
from mswp.errors import OutOfTime, unknown_name
from mswp.inference.engines import COMPLETE
from mswp.limits import Deadline
from mswp.solver.report import Report
from mswp.verify import small_boards
from mswp.verify.example import Example
from mswp.verify.inference_check import InferenceCheck
from mswp.verify.state_space import Explorer, Violation

DROPPABLE = {
    predicates.name(rule): rule for some in predicates.PRECONDITIONS.values() for rule in some
}

# `boards` are the layouts that no symmetry of their graph turns into one another.
_COLUMNS = ("graphs", "layouts", "boards", "states", "moves", "positions", "games")


@dataclass
class Check(Report):
    """What was covered for each number of cells, and the smallest counterexample if any."""

    cells: int
    without: str | None
    covered: list[Counter[str]] = field(default_factory=list)
    counterexample: Example | None = None
    stopped: str | None = None

    def as_dict(self) -> dict[str, Any]:
        return {
            "cells": self.cells,
            "without": self.without,
            "passed": None if self.stopped else self.counterexample is None,
            "engines": list(COMPLETE),
            "covered": [
                {"cells": n} | {column: row[column] for column in _COLUMNS}
                for n, row in enumerate(self.covered, 1)
            ],
            "counterexample": self.counterexample and self.counterexample.as_dict(),
            "stopped": self.stopped,
        }

    def lines(self) -> Iterator[str]:
        if self.counterexample:  # alone, so that the other commands can read it
            without = f" without {self.without}" if self.without else ""
            yield f"# The smallest counterexample{without}"
            yield from self.counterexample.lines()
            return
        rows = [*enumerate(self.covered, 1), ("all", sum(self.covered, Counter()))]
        table = [["cells", *_COLUMNS]]
        table += [[str(n), *(f"{row[column]:,}" for column in _COLUMNS)] for n, row in rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for line in table:
            yield "  ".join(map(str.rjust, line, widths))
        yield ""
        if self.stopped:
            yield f"Undecided: {self.stopped}. The table's last size is not covered in full."
        elif self.without:
            yield f"No counterexample without {self.without} at this size: try more cells."
        else:
            yield "Every move keeps every invariant, and every illegal move is refused."
            yield f"The engines {' and '.join(COMPLETE)} are sound and complete."


def check(
    cells: int,
    *,
    without: str | None = None,
    time_limit: float | None = None,
    progress: Callable[[int], None] = lambda graphs: None,
) -> Check:
    """Check every board of up to this many cells, with the precondition `without` dropped."""
    small_boards.check_cells(cells)
    if without is not None and (without := without.lower().replace("_", "-")) not in DROPPABLE:
        raise unknown_name("precondition", without, DROPPABLE)
    result, deadline, deductions = Check(cells, without), Deadline(time_limit), InferenceCheck()
    faults: list[Violation] = []
    try:
        for size in range(1, cells + 1):
            result.covered.append(Counter())
            for graph in small_boards.graphs(size):
                faults += _check_graph(graph, result, deductions, deadline)
                progress(sum(row["graphs"] for row in result.covered))
            if faults or result.counterexample:
                break
    except OutOfTime as error:
        result.stopped = None if faults or result.counterexample else str(error)
    if faults:
        fault = min(faults, key=lambda f: (f.rank, len(f.moves) + len(f.start.revealed)))
        result.counterexample = Example(fault.claim, fault.start, fault.moves)
    return result


def _check_graph(
    graph: Graph, result: Check, deductions: InferenceCheck, deadline: Deadline
) -> list[Violation]:
    """The game's faults on this graph. A fault in a deduction goes straight into the result."""
    row, faults = result.covered[-1], []
    for board, alike in small_boards.boards(graph):
        deadline.check()
        explorer = Explorer(board, DROPPABLE.get(result.without or ""))
        states = list(explorer)
        faults += explorer.faults
        row.update(layouts=alike, boards=1, states=len(states), moves=explorer.tried)
        for *_, state in states:
            deadline.check()
            # Marks are no evidence, so the states without any hold every position.
            if predicates.safe(state) and not (state.marks or faults or result.counterexample):
                start = Board(graph, board.mines, [small_boards.NAMES[i] for i in state.numbers])
                result.counterexample = deductions.check(start, row)
    deductions.forget_positions()
    row["graphs"] += 1
    return faults
