"""Why a cell is forced: a minimal set of clues that its other value would contradict."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from mswp.cells import Cell
from mswp.errors import Undecided
from mswp.explain.layout_repair import LayoutRepair
from mswp.explain.mus import MusFinder
from mswp.explain.text.sentences import SentenceWriter
from mswp.explain.text.words import mention
from mswp.inference.constraints import Connectivity
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL, ConstraintModel
from mswp.inference.problem import component_indices
from mswp.inference.propagation import Propagator
from mswp.limits import Deadline
from mswp.moves import Move, Reason

_PAIRS_AMONG = 24


class ReasonFinder:
    """The reasons in a position, which `show` keeps up with a game."""

    def __init__(self, model: ConstraintModel, deadline: Deadline) -> None:
        self._position = model.position
        self._deadline = deadline
        self._evidence = Evidence(model, with_total=True)
        self._repair = LayoutRepair(self._evidence, deadline)
        self._conflicts = MusFinder(self._evidence, deadline, self._repair)
        self._writer = SentenceWriter(self._evidence)
        self._checked = model.position.variant.checks_marks

    def show(self, move: Move) -> None:
        if self._checked and move.action == "mark":
            self._evidence.settle(self._evidence.cells.index[move.cell], True)
        self._evidence.see(move.opened, move.clues)

    def of(self, cell: Cell, *, mine: bool) -> Reason:
        """The reason of a forced cell. It does without the total if that can be done."""
        propagator, i = self._evidence.propagator, self._evidence.cells.index[cell]
        if i in propagator.settled:
            return Reason((), False, f"{mention(cell)} is a mine: that is given.")
        self._repair.restore_feasibility(propagator.touched - {TOTAL})
        propagator.touched = set()
        sources = proof_of(self._conflicts, i, mine)
        parts = self._evidence.parts(self._evidence.open_keys(sources))
        return self._reason(sources, self._writer.reason(parts, i, mine))

    def conflict(self) -> Reason:
        """Why an inconsistent position is so. It does without the total if that can be done."""
        evidence, conflicts = self._evidence, MusFinder(self._evidence, self._deadline)
        keys = sorted(evidence.propagator.cells.keys() - {TOTAL})
        for suspects in self._suspects(keys):
            if conflicts.is_unsatisfiable(sources := evidence.model.sources_of(suspects), {}):
                sources = conflicts.find_mus(sources, {})
                break
        else:
            sources = [*conflicts.with_total(evidence.model.sources_of(keys), {}), TOTAL]
        sentence = self._writer.conflict(evidence.parts(evidence.open_keys(sources)))
        if TOTAL in sources:
            with suppress(Undecided):
                sentence += self._counter_misread(conflicts, keys)
        return self._reason(sources, sentence)

    def _suspects(self, keys: list[int]) -> Iterator[list[int]]:
        """Sets of constraints that may hold a conflict, the likeliest to hold a small one first."""
        evidence, propagator = self._evidence, self._evidence.propagator
        parts = evidence.parts(keys)
        for key in keys:
            if not 0 <= propagator.needs.get(key, 0) <= len(propagator.cells[key]):
                yield [key]
        trial = Propagator(parts)
        if not trial.propagate() and trial.broken is not None:
            near = list(islice(_outwards(evidence, parts[trial.broken].cells), _PAIRS_AMONG))
            yield [trial.broken, *near]
        for group in sorted(component_indices(list(parts.values())), key=len):
            yield [keys[i] for i in group]

    def _counter_misread(self, conflicts: MusFinder, keys: list[int]) -> str:
        """A game's counter goes down with each flag, and is easily taken for the total."""
        position = self._position
        flags = len(position.marks - position.known)
        if not flags or position.total is None or self._evidence.model.laws:
            return ""
        whole = position.total + flags
        if not conflicts.fits_with(
            self._evidence.model.sources_of(keys), whole - len(position.known)
        ):
            return ""
        return (
            f" With its flags added it fits: a game's counter shows the mines left, "
            f"and --mines takes them all, so try --mines {whole}."
        )

    def _reason(self, sources: list[int], sentence: str) -> Reason:
        cited = self._evidence.model.cite(sources)
        return Reason(cited.cells, cited.total, sentence, cited.groups, cited.laws)


def proof_of(conflicts: MusFinder, cell: int, mine: bool) -> list[int]:
    """A minimal set of sources that force a cell: one, two, ever wider rings, or with the total."""
    evidence, opposite = conflicts.evidence, {cell: not mine}
    laws = [law for law in evidence.model.laws if law not in conflicts.free]
    cells = evidence.propagator.cells
    beside = sorted(set(evidence.propagator.keys.get(cell, ())) - evidence.model.law_keys - {TOTAL})
    if conflicts.free and conflicts.is_unsatisfiable([], opposite):
        return []
    for key in beside:
        if conflicts.is_unsatisfiable(sources := evidence.model.sources_of([key]), opposite):
            return sources
    outwards = (key for key in _outwards(evidence, [cell]) if key not in evidence.model.law_keys)
    keys = list(islice(outwards, _PAIRS_AMONG))
    for place, key in enumerate(keys[: len(beside)] if not laws else ()):
        for other in keys[place + 1 :]:
            sources = evidence.model.sources_of([key, other])
            if not cells[key].isdisjoint(cells[other]) and conflicts.is_unsatisfiable(
                sources, opposite
            ):
                return conflicts.find_mus(sources, opposite) if evidence.model.laws else sources
    while not conflicts.is_unsatisfiable(
        sources := [*laws, *evidence.model.sources_of(keys)], opposite
    ):
        if not (more := list(islice(outwards, len(keys) or 1))):
            rest = evidence.model.sources_of(
                sorted(cells.keys() - evidence.model.law_keys - {TOTAL})
            )
            return [*conflicts.with_total([*laws, *rest], opposite), TOTAL]
        keys += more
    return conflicts.find_mus(sources, opposite)


def _outwards(evidence: Evidence, start: Iterable[int]) -> Iterator[int]:
    """The constraints that open cells link to some cells: nearest first, then tightest first."""
    propagator = evidence.propagator
    cells, needs = propagator.cells, propagator.needs
    everywhere = {
        key for key, part in propagator.conditions.items() if isinstance(part, Connectivity)
    }
    ring = set(start)
    passed, seen = set(ring), {TOTAL, *everywhere}
    while ring:
        keys = {key for cell in ring for key in propagator.keys.get(cell, ())} - seen
        yield from sorted(keys, key=lambda key: (len(cells[key]) - needs.get(key, 0), key))
        ring = {cell for key in keys for cell in cells[key]} - passed
        seen |= keys
        passed |= ring
    if everywhere:
        yield from sorted(cells.keys() - seen)
