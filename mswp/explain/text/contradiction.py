"""An argument by contradiction, in words: what would follow, and which clue would break."""

from itertools import combinations, groupby

from mswp.explain.bounds import find_bounds_argument
from mswp.explain.text.bounds import ConstraintsByKey, describe_sums
from mswp.explain.text.references import References
from mswp.inference.constraints import Connectivity, Constraint, ExactCount, Forced, WeightedSum
from mswp.inference.model import TOTAL
from mswp.inference.problem import cells_in, constraints_by_cell
from mswp.inference.propagation import Propagator
from mswp.inference.regions import RegionConstraint
from mswp.inference.secret_variables import cells_only, has_secrets

_LONGEST_CHAIN = 8
_MOST_SPLIT = 24  # constraints
_LONGEST_SPLIT = 600  # characters


def describe_contradiction(names: References, parts: ConstraintsByKey, assumed: Forced) -> str:
    """What goes wrong if cells have these values, which the parts rule out."""
    implications, propagator = _follow(parts, assumed)
    if text := _describe_chain(names, parts, implications, propagator):
        return text
    rest = propagator.remaining()
    if (
        propagator.broken is None
        and len(rest) <= _MOST_SPLIT
        and len(implications) <= _LONGEST_CHAIN
    ):
        splits = []
        for cell in sorted(cells_only(constraints_by_cell(rest.values()))):
            mine, safe = (
                _describe_chain(names, rest, *_follow(rest, {cell: v})) for v in (True, False)
            )
            if mine and safe:
                name = names.cells([cell])
                splits.append(f"{name} could be neither. As a mine, {mine}. As a safe cell, {safe}")
        if splits and min(map(len, splits)) <= _LONGEST_SPLIT:
            return _chain(
                names, _used(parts, implications, cells_in(parts.values())), min(splits, key=len)
            )
    together = " together" if len(set(map(names.clue, parts))) > 1 else ""
    return f"no layout would fit {names.clues(parts)}{together}"


def _follow(
    parts: ConstraintsByKey, assumed: Forced
) -> tuple[list[tuple[int, Forced]], Propagator]:
    propagator = Propagator(parts)
    for cell, mine in assumed.items():
        propagator.settle(cell, mine)
    return list(propagator.single_points()), propagator


def _describe_chain(
    names: References,
    parts: ConstraintsByKey,
    implications: list[tuple[int, Forced]],
    propagator: Propagator,
) -> str | None:
    if (key := propagator.broken) is not None:
        end, keys = _breach(names, key, parts, propagator), [key]
        while isinstance(parts[key], Connectivity) and implications and implications[-1][0] == key:
            implications = implications[:-1]  # a player sees at a glance what is cut off
    else:
        rest = propagator.remaining()
        pairs = combinations(rest, 2) if len(rest) <= _MOST_SPLIT else ()
        for some in (*pairs, tuple(rest)):
            chosen = {key: rest[key] for key in some}
            if (by := find_bounds_argument(chosen, None)) and by.needing and by.limiting:
                end, keys = describe_sums(names, chosen, by, would=True), list(some)
                break
        else:
            return None
    used = _used(parts, implications, cells_in(parts[key] for key in keys))
    return _chain(names, used, end) if len(used) <= _LONGEST_CHAIN else None


def _used(
    parts: ConstraintsByKey, implications: list[tuple[int, Forced]], cells: set[int]
) -> list[tuple[int, Forced]]:
    """Only the implications, and the cells in them, that lead to these cells."""
    used = []
    for key, found in reversed(implications):
        if needed := {cell: mine for cell, mine in found.items() if cell in cells}:
            used.append((key, needed))
            cells = cells.union(parts[key].cells)
    return used[::-1]


def _chain(names: References, implications: list[tuple[int, Forced]], end: str) -> str:
    told = []
    # That a secret with one value has no other goes without saying.
    model = names.evidence.model
    implications = [
        (key, found)
        for key, found in implications
        if any(found.values()) or not model.is_domain(key)
    ]
    for name, run in groupby(implications, key=lambda implied: names.clue(implied[0])):
        findings = [found for _, found in run]
        if any(map(has_secrets, findings)):
            told.append(f"{name} would mean that {', then that '.join(map(names.facts, findings))}")
        else:
            facts = ", then ".join(names.facts(found, verb=False) for found in findings)
            told.append(f"{name} would make {facts}")
    return f"{'; '.join(told)}; and then {end}" if told else end


def _breach(names: References, key: int, parts: ConstraintsByKey, propagator: Propagator) -> str:
    part, name = parts[key], names.clue(key)
    if isinstance(part, Connectivity):
        return (
            f"some {'mines' if part.graph.mine else 'safe cells'} would be cut off, against {name}"
        )
    if isinstance(part, RegionConstraint) or has_secrets(
        names.evidence.model.constraint(key).cells
    ):
        return f"{name} could not be met"
    if names.evidence.model.is_law(key):
        return f"{name} would be broken {_where(names, names.evidence.model.constraint(key))}"
    if not isinstance(part, ExactCount) or names.needs_place(key):
        return f"{name} could not be met"
    amount = "many" if propagator.needs[key] < 0 else "few"
    return f"{'the board' if key == TOTAL else name} would have too {amount} mines"


def _where(names: References, said: Constraint) -> str:
    if len(said.cells) <= 4:
        return f"at {names.cells(said.cells)}"
    weights = said.weights if isinstance(said, WeightedSum) else [0]
    return f"around {names.cells([said.cells[weights.index(max(weights))]])}"
