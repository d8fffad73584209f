"""Decision diagrams as clauses. A literal is a variable's index, or `~index` if negated."""

from collections.abc import Callable
from functools import lru_cache

from mswp.inference.decision_diagram import PASSED, Diagram

_FEW_CLAUSES = 24


def of_diagram(diagram: Diagram, cells: list[int], fresh: Callable[[], int]) -> list[list[int]]:
    """Clauses that some values of `fresh` variables satisfy exactly if the cells pass the test."""
    extra, clauses = _template(diagram)
    names = cells + [fresh() for _ in range(extra)]
    return [[names[one] if one >= 0 else ~names[~one] for one in clause] for clause in clauses]


@lru_cache(maxsize=4096)
def _template(diagram: Diagram) -> tuple[int, list[list[int]]]:
    """How many variables it needs after those of the cells, and its clauses."""
    if (failing := _failing_paths(diagram)) is not None:
        return 0, failing
    layers = list(diagram.layers())
    inner = [one for layer in layers for one in layer if not one.always]
    name = {one: len(layers) + i for i, one in enumerate(inner)}
    clauses = [[name[diagram]]]
    for cell, layer in enumerate(layers):
        for one in layer:
            if one.always:
                continue
            for other_value, after in ((cell, one.safe), (~cell, one.mine)):
                if after is None or not after.always:
                    clauses.append([~name[one], other_value, *([name[after]] if after else [])])
            if one.safe in name and one.mine in name:  # implied, but it lets a failure travel up
                clauses.append([~name[one], *dict.fromkeys([name[one.safe], name[one.mine]])])
    return len(inner), clauses


def _failing_paths(diagram: Diagram) -> list[list[int]] | None:
    """A clause against each way to fail, if they are few."""
    clauses: list[list[int]] = []
    waiting: list[tuple[Diagram | None, int, list[int]]] = [(diagram, 0, [])]
    while waiting and len(clauses) + len(waiting) <= _FEW_CLAUSES:
        one, cell, clause = waiting.pop()
        if one is None:
            clauses.append(clause)
        elif one is PASSED or one.always:
            continue
        elif one.safe is one.mine:
            waiting.append((one.safe, cell + 1, clause))
        else:
            waiting += [
                (one.safe, cell + 1, [*clause, cell]),
                (one.mine, cell + 1, [*clause, ~cell]),
            ]
    return None if waiting else clauses
