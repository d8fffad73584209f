"""The safe cell that is easiest to see, and the steps to it."""

from collections.abc import Callable, Collection, Iterator

from mswp.cells import Cell, cells_of
from mswp.explain.steps import Proof, Walk
from mswp.explain.words import counted, listed, mention
from mswp.limits import Deadline
from mswp.moves import Step
from mswp.position import Position

_COMPARED = 40
_TOLD = 3  # steps, which is what fits the line of a hint


def all_steps(position: Position, forced: Collection[int], deadline: Deadline) -> Iterator[Step]:
    """The steps to these cells, which are all that are forced."""
    walk = Walk(position, deadline)
    walk.only = forced
    while proof := walk.next(lambda: forced):
        if (step := walk.step(proof)).safe or step.mines:
            yield step


def easiest(
    position: Position, forced: Callable[[], Collection[int]], deadline: Deadline
) -> tuple[Cell, tuple[Step, ...]] | None:
    """A safe cell, if there is one, and the steps to it that the flags do not already show.

    `forced` gives all the forced cells, and is asked only if no cheap step proves a safe one.
    """
    walk, cells = Walk(position, deadline), cells_of(position.graph)
    flags = set(map(cells.index.__getitem__, position.marks))
    unread = set(map(cells.index.__getitem__, position.unread))

    def wanted(proof: Proof) -> list[int]:
        safe = (i for i, mine in proof.found.items() if not mine and i < len(cells.nodes))
        return sorted(set(safe) - unread, key=lambda i: (i in flags, i))

    def ask() -> Collection[int]:
        walk.only = forced()
        return walk.only

    def flagged(proof: Proof) -> bool:
        return all(mine and i in flags for i, mine in proof.found.items())

    while (proof := walk.next(ask)) and not wanted(proof):
        pass
    if proof is None:
        return None
    options = [proof]
    while len(options) < _COMPARED and (proof := walk.single()):
        options += [proof] * bool(wanted(proof))
    chains = (walk.premises(option, flagged) for option in options)
    chain = min(chains, key=lambda proofs: sum(proof.size**2 + 1 for proof in proofs))
    return cells.nodes[wanted(chain[-1])[0]], tuple(map(walk.step, chain))


def told(steps: tuple[Step, ...]) -> str:
    """The last few steps in full, and of a long way there, only what it finds."""
    if len(steps) <= _TOLD:
        return " ".join(map(str, steps))
    full = sorted(range(len(steps) - 1), key=lambda i: (steps[i].size, i))[1 - _TOLD :]
    first = min([i for i in full if steps[i].size > 1], default=len(steps) - 1)
    first = max(first, len(steps) - _TOLD)
    mines = [mention(cell) for step in steps[:first] for cell in step.mines]
    are = "is a mine" if len(mines) == 1 else "are mines"
    lead = f"{counted(first, 'earlier step')} show{'s' * (first == 1)} that "
    lead += f"{listed(mines, 'cells')} {are}. "
    return lead * bool(mines) + " ".join(map(str, steps[first:]))
