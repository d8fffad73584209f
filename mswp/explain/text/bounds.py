"""An argument by bounds, in words: what some clues need, against what others allow."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from mswp.explain.bounds import BoundsArgument
from mswp.explain.text.references import References
from mswp.explain.text.words import counted, listed
from mswp.inference.constraints import Constraint
from mswp.inference.model import TOTAL
from mswp.inference.problem import cells_in

ConstraintsByKey: TypeAlias = Mapping[int, Constraint]

_MOST_HOLDERS = 12
_MOST_PLACES = 5


class Argument(NamedTuple):
    """A premise. The cells of the value `first` follow from it, and the others by the `sequel`."""

    premise: str
    first: bool = False
    sequel: str = ""


def describe_bounds(names: References, parts: ConstraintsByKey, by: BoundsArgument) -> Argument:
    """Where one clue faces others that do not overlap within it, each gets its own clause."""
    mines = any(by.forced.values())
    used_up = f"uses up {names.clues(by.limiting)}"
    if by.limiting == [TOTAL] and _apart(parts, TOTAL, by.needing):
        return Argument(_counting(names, parts, by.needing, "all of them"))
    if by.needing == [TOTAL] and _apart(parts, TOTAL, by.limiting):
        held = sum(parts[key].bounds[1] for key in by.limiting)
        rest = f"That leaves {counted(len(by.weights), 'mine')} for as many other cells"
        return Argument(f"{_counting(names, parts, by.limiting, f'only {held:,}')}. {rest}")
    if len(by.needing) == 1 and mines and _apart(parts, by.needing[0], by.limiting):
        return Argument(_limited(names, parts, by.needing[0], by.limiting), True, used_up)
    if len(by.limiting) == 1 and _apart(parts, by.limiting[0], by.needing):
        pressed = [key for key in by.needing if not by.weights.keys().isdisjoint(parts[key].cells)]
        short = f"leaves {names.clues(pressed)} no other place"
        return Argument(_filled(names, parts, by.limiting[0], by.needing), False, short)
    return Argument(describe_sums(names, parts, by), mines, used_up)


def _apart(parts: ConstraintsByKey, middle: int, others: list[int]) -> bool:
    within = set(parts[middle].cells)
    shares = [within.intersection(parts[key].cells) for key in others]
    return sum(map(len, shares)) == len(set[int]().union(*shares))


def _counting(names: References, parts: ConstraintsByKey, holders: list[int], share: str) -> str:
    """How many mines are left, and which clues hold them."""
    left = names.needs(TOTAL, parts[TOTAL])
    side = share != "all of them"
    if len(holders) == 1:
        where = _place(names, set(parts[holders[0]].cells))
        share = "it" if not side and parts[TOTAL].bounds[0] == 1 else share
        return f"{left}, and {names.clue(holders[0])} takes {share}{where}"
    each = [f"{parts[key].bounds[side]} for {names.clue(key)}" for key in holders]
    if len(each) > _MOST_HOLDERS:
        rest = sum(parts[key].bounds[side] for key in holders[3:])
        each[3:] = [f"{rest:,} for {len(each) - 3:,} more"]
    apart = f"{len(holders):,} clues with no cell in common take {share}"
    return f"{left}, and {apart}: {', '.join(each[:-1])} and {each[-1]}"


def _place(names: References, cells: set[int], other: str = "") -> str:
    if len(cells) <= _MOST_PLACES:
        return f" among {names.cells(cells)}" if len(cells) > 1 else f" at {names.cells(cells)}"
    return f" in the {len(cells)} cells that it shares with {other}" if other else ""


def _limited(names: References, parts: ConstraintsByKey, middle: int, others: list[int]) -> str:
    clauses = []
    for key in others:
        shared = set(parts[key].cells).intersection(parts[middle].cells)
        most = f"{parts[key].bounds[1]} {names.more(key, parts[key])}".strip()
        clauses.append(f"{names.clue(key)} allows only {most}{_place(names, shared, 'that')}")
    return f"{names.needs(middle, parts[middle])}, but {_joined(clauses)}"


def _filled(names: References, parts: ConstraintsByKey, middle: int, others: list[int]) -> str:
    clauses, name = [], names.clue(middle)
    for key in others:
        part = parts[key]
        shared = set(part.cells).intersection(parts[middle].cells)
        outside = len(part.cells) - len(shared)
        least = "at least " if outside or part.bounds[0] < part.bounds[1] else ""
        more = "" if outside else names.more(key, part)
        mines = counted(part.bounds[0] - outside, f"{more}mine")
        clauses.append(f"{names.clue(key)} needs {least}{mines}{_place(names, shared, name)}")
    low, high = parts[middle].bounds
    verb = (
        "allows" if low < high else "still needs" if names.more(middle, parts[middle]) else "needs"
    )
    name = "the latter" if clauses[-1].endswith(name) else name
    return f"{_joined(clauses)}, which is all that {name} {verb}"


def describe_sums(
    names: References, parts: ConstraintsByKey, by: BoundsArgument, would: bool = False
) -> str:
    """Both sides, each added up. With `would`, they do not fit."""
    needed = sum(parts[key].bounds[0] for key in by.needing)
    allowed = sum(parts[key].bounds[1] for key in by.limiting)
    if len(by.needing) == 1:
        first = names.needs(by.needing[0], parts[by.needing[0]], would)
    else:
        more = "more " if any(names.more(key, parts[key]) for key in by.needing) else ""
        mines = f"{counted(needed, more + 'mine')} between them"
        first = f"{_side(names, parts, by.needing)} {'would need' if would else 'need'} {mines}"
    verb = "would allow" if would else "allows" if len(by.limiting) == 1 else "allow"
    limits, twice = _side(names, parts, by.limiting), _twice(parts, by)
    room = [cell for cell, weight in by.weights.items() if weight > 0]
    if by.limiting == [TOTAL]:
        first += f", and only {names.needs(TOTAL, parts[TOTAL], would)}"
    elif room:
        first += f", but {limits} {verb} only {allowed:,}"
    else:
        first += f", all in cells of {limits}, which {verb} only {allowed:,}"
    if not room:
        return first + twice
    rest = f"the other {needed - allowed:,}" if needed - allowed > 1 else "the last"
    if would:
        return f"{first}{twice}, and {rest} would not fit in {names.cells(room)}"
    return f"{first}{twice}. That leaves just enough room for {rest}"


def _side(names: References, parts: ConstraintsByKey, keys: list[int]) -> str:
    """A law is at work in many places, so each is named."""
    laws = [key for key in keys if names.evidence.model.is_law(key)]
    places = [f"{names.clue(key)} [{names.cells(parts[key].cells)}]" for key in laws]
    return listed([names.clue(key) for key in keys if key not in laws] + places, "clues")


def _twice(parts: ConstraintsByKey, by: BoundsArgument) -> str:
    sides = ([parts[key] for key in keys] for keys in (by.needing, by.limiting))
    overlap = any(sum(len(p.cells) for p in side) > len(cells_in(side)) for side in sides)
    return " (a mine counts once for each clue that it is in)" if overlap else ""


def _joined(clauses: list[str]) -> str:
    return ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
