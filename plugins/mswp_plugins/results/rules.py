"""What every picture of a variant tells its reader, in a terminal or not."""

from collections.abc import Iterable
from typing import Any

import mswp


def kinds_of(position: mswp.Position, later: Iterable[mswp.Clue] = ()) -> list[Any]:
    """The kinds of clue, other than the number, that the variant names or that a cell shows."""
    shown = {clue.rule for clue in (*position.clues.values(), *later)}
    named = {rule for rule in position.variant.rules if not rule.is_law}
    return sorted((kind for kind in shown | named if kind.name != "number"), key=str)


def kind_letters(position: mswp.Position, kinds: list[Any]) -> dict[str, str]:
    """The first letters of each kind, where its value could be taken for that of another."""
    dealt = [rule.name for rule in position.variant.rules if not (rule.is_law or rule.on_mine)]
    # Runs have their braces and dashes, and a mine's clue has its mine.
    alike = [kind.name for kind in kinds if kind.name not in ("none", "runs") and not kind.on_mine]
    if len(alike) + (not dealt or "number" in dealt) < 2:
        return {}
    letters = {}
    for kind in alike:
        starts = (kind[:n] for n in range(1, len(kind)))
        own = (start for start in starts if sum(k.startswith(start) for k in alike) == 1)
        letters[kind] = next(own, kind).capitalize()
    return letters


def coloured_squares(position: mswp.Position, kinds: list[Any]) -> frozenset[Any]:
    """The heavier cells, if a kind of clue gives each cell one of two weights wherever it is."""
    for kind in kinds:
        weights = _weights(kind, position.graph)
        if len(used := set(weights.values())) == 2:
            return frozenset(cell for cell, weight in weights.items() if weight == max(used))
    return frozenset()


def _weights(kind: Any, graph: Any) -> dict[Any, int]:
    weights: dict[Any, int] = {}
    for cell in graph if kind.name != "none" else ():
        if not isinstance(form := kind.form(graph, cell), mswp.Sum):
            return {}
        if any(weights.setdefault(other, n) != n for other, n in form.weights.items()):
            return {}
    return weights


def rule_lines(position: mswp.Position, kinds: list[Any]) -> list[str]:
    """Each law and each kind of clue by name, with what it says."""
    letters = kind_letters(position, kinds)
    rules = position.variant.laws + [k for k in kinds if k.name != "none"]
    names = [
        f"{rule} ({letters[rule.name]})" if rule.name in letters else rule.name for rule in rules
    ]
    lines = [f"{n}: {rule.help}".removesuffix(": ") for n, rule in zip(names, rules, strict=True)]
    if any(group.one_run is not None for group in position.groups):
        lines.append("A count is {3} if its mines form one run, and -3- if they form several.")
    return lines


def cut_sides(position: mswp.Position) -> list[str]:
    """The sides of a lattice beyond which it goes on out of sight."""
    if not (position.beyond and (shape := mswp.lattice(position.graph))):
        return []
    unseen: set[Any] = set().union(*position.beyond.values())
    rows, columns = range(shape.height), range(shape.width)
    outside = {
        "left": [(-1, y) for y in rows],
        "top": [(x, -1) for x in columns],
        "right": [(shape.width, y) for y in rows],
        "bottom": [(x, shape.height) for x in columns],
    }
    return [side for side, cells in outside.items() if not unseen.isdisjoint(cells)]
