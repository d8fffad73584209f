"""Hints: the safe move that is easiest to see, and the steps that prove it."""

from collections.abc import Callable, Collection, Iterable, Iterator

from mswp.cells import Cell
from mswp.clues import Group
from mswp.explain.steps import Proof, StepFinder
from mswp.explain.text.references import bracketed, mention_group
from mswp.explain.text.words import counted, listed, mention
from mswp.inference.model import ConstraintModel
from mswp.limits import Deadline
from mswp.moves import Step
from mswp.position import Position
from mswp.solver.advice import Advice

_CANDIDATES = 40  # safe cells whose proofs are compared
_STEPS_SHOWN = 3  # as many as fit the line of a hint


def all_steps(
    model: ConstraintModel, forced: Collection[int], deadline: Deadline
) -> Iterator[Step]:
    """The steps to these cells, which are all that are forced."""
    finder = StepFinder(model, deadline)
    finder.only = forced
    told: set[Proof] = set()
    while proof := finder.next(lambda: forced):
        if finder.is_a_finding(proof):
            chain = finder.premises(proof, told.__contains__)
            told.update(chain)
            yield from finder.steps(chain)


def steps_to(position: Position, cell: Cell, deadline: Deadline) -> tuple[Step, ...]:
    """The steps that prove one cell, which must be forced, and no others."""
    finder = StepFinder(ConstraintModel(position), deadline)
    i = finder.evidence.cells.index[cell]
    while i not in finder.evidence.propagator.settled:
        finder.next(lambda: [i])
    proofs = finder.premises(finder.proofs[i], lambda _: False) if i in finder.proofs else ()
    return finder.steps(proofs)


def easiest_safe_cell(
    model: ConstraintModel, forced: Callable[[], Collection[int]], deadline: Deadline
) -> Advice | None:
    """A safe cell, if there is one, and the steps to it that the flags do not already show.

    `forced` gives all the forced cells, and is asked only if no cheap step proves a safe one.
    """
    finder, cells, position = StepFinder(model, deadline), model.cells, model.position
    flags = set(map(cells.index.__getitem__, position.marks))
    unread = set(map(cells.index.__getitem__, position.unread))

    def wanted(proof: Proof) -> list[int]:
        safe = (i for i, mine in proof.found.items() if not mine and i < len(cells.nodes))
        return sorted(set(safe) - unread, key=lambda i: (i in flags, i))

    def ask() -> Collection[int]:
        finder.only = forced()
        return finder.only

    def flagged(proof: Proof) -> bool:
        return all(mine and i in flags for i, mine in proof.found.items())

    while (proof := finder.next(ask)) and not wanted(proof):
        pass
    if proof is None:
        return None
    options = [proof]
    while len(options) < _CANDIDATES and (proof := finder.single()):
        if wanted(proof):
            options.append(proof)
    chains = (finder.premises(option, flagged) for option in options)
    chain = min(chains, key=lambda proofs: sum(proof.size**2 + 1 for proof in proofs))
    steps = finder.steps(chain)
    cell = cells.nodes[wanted(chain[-1])[0]]
    return Advice(cell, None, describe_steps(steps), {}, steps, proved=True)


def easiest_mine(
    model: ConstraintModel, forced: Collection[int], deadline: Deadline
) -> Advice | None:
    """The unmarked mine that is easiest to see, if one of the `forced` cells is such a mine."""
    steps: list[Step] = []
    for step in all_steps(model, forced, deadline):
        steps.append(step)
        for cell in step.mines:
            if cell not in model.position.marks:
                return advise_mark(cell, tuple(steps))
    return None


def advise_mark(mine: Cell, steps: tuple[Step, ...] = ()) -> Advice:
    """The advice to mark a proved mine, where marks are checked."""
    proof = describe_steps(steps) or f"{mention(mine)} is a mine."
    why = f"{proof} Flag {mention(mine)}: it may show a clue."
    return Advice(mine, None, why, {}, steps, action="mark", proved=True)


def describe_steps(steps: tuple[Step, ...]) -> str:
    """The steps as sentences. Of a long proof, only the mines and the last steps are given."""
    if len(steps) <= _STEPS_SHOWN:
        return _in_a_row(steps)
    late = range(len(steps) - _STEPS_SHOWN, len(steps) - 1)
    first = min([i for i in late if steps[i].size > 1], default=len(steps) - 1)
    shown = _in_a_row(steps[first:])
    mines = [mention(cell) for step in steps[:first] for cell in step.mines]
    if not mines:
        return shown
    earlier = counted(first, "earlier step shows", "earlier steps show")
    are = "is a mine" if len(mines) == 1 else "are mines"
    return f"{earlier} that {listed(mines, 'cells')} {are}. {shown}"


def _in_a_row(steps: tuple[Step, ...]) -> str:
    """The steps' sentences, and then what their rules say, once."""
    text = " ".join(step.sentence.removesuffix(bracketed(step.notes)) for step in steps)
    return text + bracketed(note for step in steps for note in step.notes)


def where_to_look(steps: tuple[Step, ...], groups: Iterable[Group]) -> str:
    """Name the clues of the hardest of these steps, without saying what follows from them."""
    step = max(reversed(steps), key=lambda step: step.size)
    places = [mention(cell) for cell in step.clues]
    places += [mention_group(group) for group in groups if group.name in step.groups]
    places += [f"the law {name}" for name in step.laws]
    if step.total:
        places.append("the mine count")
    pattern = f": it is a {step.pattern}" if step.pattern else ""
    mines_first = " Find some mines there first." if len(steps) > 1 else ""
    return f"Look at {listed(places, 'clues')}{pattern}.{mines_first}"
