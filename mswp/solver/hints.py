"""The safe cell that is easiest to see, and the steps to it."""

from collections.abc import Callable, Collection, Iterator

from mswp.cells import Cell, cells_of
from mswp.errors import printable
from mswp.explain.steps import Proof, StepFinder
from mswp.explain.text.words import counted, listed, mention
from mswp.limits import Deadline
from mswp.moves import Step
from mswp.position import Position
from mswp.solver.advice import Advice

_COMPARED = 40
_TOLD = 3  # steps, which is what fits the line of a hint


def all_steps(position: Position, forced: Collection[int], deadline: Deadline) -> Iterator[Step]:
    """The steps to these cells, which are all that are forced."""
    walk = StepFinder(position, deadline)
    walk.only = forced
    while proof := walk.next(lambda: forced):
        if (step := walk.step(proof)).safe or step.mines:
            yield step


def steps_to(position: Position, cell: Cell, deadline: Deadline) -> tuple[Step, ...]:
    """Only the steps that a cell needs, which must be forced."""
    walk = StepFinder(position, deadline)
    i = walk.evidence.cells.index[cell]
    while i not in walk.evidence.frontier.settled:
        walk.next(lambda: [i])
    proofs = walk.premises(walk.proofs[i], lambda _: False) if i in walk.proofs else ()
    return tuple(map(walk.step, proofs))


def easiest_safe_cell(
    position: Position, forced: Callable[[], Collection[int]], deadline: Deadline
) -> Advice | None:
    """A safe cell, if there is one, and the steps to it that the flags do not already show.

    `forced` gives all the forced cells, and is asked only if no cheap step proves a safe one.
    """
    walk, cells = StepFinder(position, deadline), cells_of(position.graph)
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
    steps = tuple(map(walk.step, chain))
    return Advice(cells.nodes[wanted(chain[-1])[0]], None, describe_steps(steps), {}, steps)


def describe_steps(steps: tuple[Step, ...]) -> str:
    """The last few steps in full, and of a long way there, only what it finds."""
    if len(steps) <= _TOLD:
        return " ".join(map(str, steps))
    late = range(len(steps) - _TOLD, len(steps) - 1)
    first = min([i for i in late if steps[i].size > 1], default=len(steps) - 1)
    mines = [mention(cell) for step in steps[:first] for cell in step.mines]
    are = "is a mine" if len(mines) == 1 else "are mines"
    lead = f"{counted(first, 'earlier step')} show{'s' * (first == 1)} that "
    lead += f"{listed(mines, 'cells')} {are}. "
    return lead * bool(mines) + " ".join(map(str, steps[first:]))


def where_to_look(steps: tuple[Step, ...]) -> str:
    """The clues of the hardest of these steps, and not what follows from them."""
    step = max(reversed(steps), key=lambda step: step.size)
    places = [mention(cell) for cell in step.clues]
    places += [f"the group {printable(name)!r}" for name in step.groups]
    places += [f"the law {name}" for name in step.laws] + ["the mine count"] * step.total
    pattern = f": it is a {step.pattern}" if step.pattern else ""
    first = " Find some mines there first." * (len(steps) > 1)
    return f"Look at {listed(places, 'clues')}{pattern}.{first}"
