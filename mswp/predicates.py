"""The rules of the game, as predicates.

`Game` refuses moves by the preconditions. The contracts and the model checker hold it to the rest.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeAlias

from mswp.cells import Cell
from mswp.clues import in_one_run
from mswp.forms import Form, SecretValues, Value
from mswp.moves import Action
from mswp.position import Position

_Test: TypeAlias = tuple[Form, Value | None]
"""A clue's form with the value that it shows, or a law's with None."""


@dataclass(slots=True)
class State:
    """All there is to a game, on cells that go by their indices."""

    neighbours: Sequence[Sequence[int]]
    mines: frozenset[int]
    numbers: dict[int, int] = field(default_factory=dict)
    marks: set[int] = field(default_factory=set)
    exploded: frozenset[int] = frozenset()
    opens: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """For each safe cell whose clue is not its number, the cells that the clue opens."""
    known: frozenset[int] = frozenset()
    """The mines that are marked from the start, for good."""
    checked: bool = False
    """Whether a wrong mark loses, and a right one is for good."""
    total_hidden: bool = False
    """Whether the player is not told the number of mines, which a limit on marks would reveal."""

    def copy(self) -> "State":
        numbers, marks = self.numbers.copy(), self.marks.copy()
        return State(
            self.neighbours,
            self.mines,
            numbers,
            marks,
            self.exploded,
            self.opens,
            self.known,
            self.checked,
            self.total_hidden,
        )


def name(rule: Callable[..., bool]) -> str:
    """A predicate's name on the command line and in messages."""
    return rule.__name__.replace("_", "-")


def safe(state: State) -> bool:
    """No mine is revealed."""
    return not state.exploded


def won(state: State) -> bool:
    """Every mine is marked, and no other cell."""
    return state.marks == state.mines


def layouts(position: Position) -> Iterator[frozenset[Cell]]:
    """Every layout that fits all that is shown, by trying them all."""
    hidden = [cell for cell in position.hidden if cell not in position.known]
    for size in range(len(hidden) + 1):
        if position.total in (None, size + len(position.known)):
            for mines in map(position.known.union, combinations(hidden, size)):
                if fits(position, mines):
                    yield mines


def fits(position: Position, mines: frozenset[Cell]) -> bool:
    """With some secrets, these mines give every clue and group what it shows, and obey the laws."""
    return next(fitting_secrets(position, mines), None) is not None


def fitting_secrets(position: Position, mines: frozenset[Cell]) -> Iterator[SecretValues]:
    """Each choice of the secrets with which these mines fit, by trying them in turn."""
    graph = position.graph
    if any(len(mines.intersection(graph[c])) != n for c, n in position.numbers.items()):
        return
    for group in position.groups:
        runs_fit = group.one_run in (None, in_one_run(group.cells, mines))
        if not runs_fit or len(mines.intersection(group.cells)) != group.mines:
            return
    laws = (rule.forms(graph, position.total) for rule in position.variant.rules_with_laws)
    tests: list[_Test] = [(form, None) for forms in laws for form in forms]
    tests += [(clue.rule.form(graph, cell), clue.value) for cell, clue in position.clues.items()]
    yield from _extensions(tests, mines, {})


def _extensions(
    tests: list[_Test], mines: frozenset[Cell], chosen: SecretValues
) -> Iterator[SecretValues]:
    waiting = []
    for form, shown in tests:
        if any(secret.name not in chosen for secret in form.secrets):
            waiting.append((form, shown))
        elif (shown is None and form.breach(mines, chosen) is not None) or (
            shown is not None and shown not in form.values(form.measure(mines, chosen))
        ):
            return
    if not waiting:
        yield chosen
        return
    secret = next(secret for secret in waiting[0][0].secrets if secret.name not in chosen)
    for value in secret.values:
        yield from _extensions(waiting, mines, {**chosen, secret.name: value})


def consistent(position: Position) -> bool:
    """Some layout fits the numbers and the total."""
    return next(layouts(position), None) is not None


def forced(position: Position) -> dict[Cell, bool]:
    """The hidden cells that are the same in every layout that fits, and whether they are mines."""
    fitting = list(layouts(position))
    values = {cell: {cell in mines for mines in fitting} for cell in position.hidden}
    return {cell: True in seen for cell, seen in values.items() if len(seen) == 1}


# Invariants. Each is asked about some cells, so that a contract can ask about those that changed.


def symmetric(state: State, cells: Iterable[int]) -> bool:
    """A cell is a neighbour of each of its neighbours."""
    return all(i in state.neighbours[j] for i in cells for j in state.neighbours[i])


def loop_free(state: State, cells: Iterable[int]) -> bool:
    """No cell is its own neighbour."""
    return all(i not in state.neighbours[i] for i in cells)


def marks_hidden(state: State, cells: Iterable[int]) -> bool:
    """A marked cell is never revealed."""
    return all(hidden(state, i) for i in cells if i in state.marks)


def marks_within_total(state: State, cells: Iterable[int]) -> bool:
    """Marks never outnumber mines, unless the total is hidden."""
    return state.total_hidden or len(state.marks) <= len(state.mines)


def numbers_true(state: State, cells: Iterable[int]) -> bool:
    """A number stands on a safe cell, and counts the mines beside it."""
    return all(
        i not in state.mines and state.numbers[i] == _mines_beside(state, i)
        for i in cells
        if i in state.numbers
    )


def zeros_spread(state: State, cells: Iterable[int]) -> bool:
    """A revealed 0 has no hidden neighbour."""
    return not any(hidden(state, j) for i in cells if i in state.numbers for j in _opens(state, i))


# Preconditions of a move on the cell i.


def in_play(state: State, i: int) -> bool:
    """The game is neither won nor lost."""
    return safe(state) and not won(state)


def hidden(state: State, i: int) -> bool:
    """The cell is not revealed."""
    return i not in state.numbers and i not in state.exploded


def unmarked(state: State, i: int) -> bool:
    """The cell is not marked."""
    return i not in state.marks


def marked(state: State, i: int) -> bool:
    """The cell is marked."""
    return i in state.marks and not (state.checked or i in state.known)


def mark_left(state: State, i: int) -> bool:
    """There are fewer marks than mines, or the total is hidden."""
    return state.total_hidden or len(state.marks) < len(state.mines)


# Postconditions of a move on the cell i.


def board_kept(old: State, new: State, i: int) -> bool:
    """The neighbours and the mines never change."""
    return (old.neighbours, old.mines) == (new.neighbours, new.mines)


def reveals_kept(old: State, new: State, i: int) -> bool:
    """A reveal is never undone."""
    return old.numbers.items() <= new.numbers.items() and old.exploded <= new.exploded


def end_kept(old: State, new: State, i: int) -> bool:
    """A game that is won or lost stays as it is."""
    return in_play(old, i) or old == new


def opens_exactly(old: State, new: State, i: int) -> bool:
    """A reveal explodes a mine, or else opens its cell and what 0s lead to, sweeping marks away."""
    opened = new.numbers.keys() - old.numbers.keys()
    if i in old.mines:
        return new.exploded == {i} and not opened and new.marks == old.marks
    exact = i in opened and opened == opening(old, [i])
    return exact and new.marks == old.marks - opened and new.exploded == old.exploded


def adds_one_mark(old: State, new: State, i: int) -> bool:
    """A mark adds one mark, on its cell, and changes nothing else."""
    if old.checked and i not in old.mines:
        return new.exploded == {i} and (old.numbers, old.marks) == (new.numbers, new.marks)
    same = (old.numbers, old.exploded) == (new.numbers, new.exploded)
    return same and i in new.marks and old.marks ^ new.marks == {i}


def takes_one_mark(old: State, new: State, i: int) -> bool:
    """An unmark takes one mark away, from its cell, and changes nothing else."""
    return adds_one_mark(new, old, i)


def opening(state: State, cells: Iterable[int]) -> set[int]:
    """These safe cells, and the hidden cells that a path of 0s leads to from them."""
    found = ring = set(cells)
    while ring:
        beside = {j for i in ring for j in _opens(state, i)}
        ring = {j for j in beside - found if hidden(state, j)}
        found |= ring
    return found


def _opens(state: State, i: int) -> Sequence[int]:
    """A cell opens others exactly when its value proves all the cells of its clue safe."""
    return state.opens.get(i, () if _mines_beside(state, i) else state.neighbours[i])


def _mines_beside(state: State, i: int) -> int:
    return len([j for j in state.neighbours[i] if j in state.mines])


Invariant: TypeAlias = Callable[[State, Iterable[int]], bool]
Precondition: TypeAlias = Callable[[State, int], bool]
Postcondition: TypeAlias = Callable[[State, State, int], bool]

# Those of the graph need checking only at the start, since every move must keep the board.
GRAPH_INVARIANTS: tuple[Invariant, ...] = (symmetric, loop_free)
INVARIANTS: tuple[Invariant, ...] = (marks_hidden, marks_within_total, numbers_true, zeros_spread)
PRECONDITIONS: dict[Action, tuple[Precondition, ...]] = {
    "reveal": (in_play, hidden, unmarked),
    "mark": (in_play, hidden, unmarked, mark_left),
    "unmark": (in_play, hidden, marked),
}
POSTCONDITIONS: dict[Action, tuple[Postcondition, ...]] = {
    "reveal": (board_kept, reveals_kept, end_kept, opens_exactly),
    "mark": (board_kept, end_kept, adds_one_mark),
    "unmark": (board_kept, end_kept, takes_one_mark),
}
