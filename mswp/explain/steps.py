"""Steps: all that is forced, proved each time by the fewest clues that prove anything."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice

from mswp.budgets import budgets
from mswp.explain.bounds import BoundsArgument, find_bounds_argument, pattern
from mswp.explain.hitting_sets import HittingSetSearch, OverBudget
from mswp.explain.layout_repair import LayoutRepair
from mswp.explain.mus import MusFinder, quickxplain
from mswp.explain.reasons import proof_of
from mswp.explain.text.references import bracketed
from mswp.explain.text.sentences import SentenceWriter
from mswp.forms.secrets import facts_about
from mswp.inference.constraints import Constraint, ExactCount, Forced
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL, ConstraintModel
from mswp.inference.presolve import failed_literal_probing
from mswp.inference.problem import cells_in, only_counts
from mswp.inference.propagation import Propagator, reduced
from mswp.inference.secret_variables import has_secrets
from mswp.limits import Deadline
from mswp.moves import Step

_LEAST_WORK = 1000
_CHEAP = 2  # clues, up to which a search costs less than asking what is forced
_COMPARED = 3


@dataclass(eq=False, slots=True)
class Proof:
    """A step before it is put in words. `parts` are its constraints as they stood then."""

    size: int
    found: Forced
    parts: dict[int, Constraint]
    by: BoundsArgument | None = None
    pattern: str | None = None
    smallest: bool = True
    order: int = 0
    step: Step | None = None


class StepFinder:
    """The steps from a position on. Its `evidence` can be shown more, as a game goes on.

    `mines` is any layout that fits. It saves finding one, and changes no step's size.
    """

    def __init__(
        self,
        model: ConstraintModel,
        deadline: Deadline,
        mines: Iterable[int] = (),
        work: int | None = None,
    ) -> None:
        self.evidence = evidence = Evidence(model, with_total=True)
        self.proofs: dict[int, Proof] = {}
        """The proof of each cell, in the order of finding."""
        self.only: Collection[int] | None = None
        """All the forced cells, if the caller knows them."""
        self.ruled_out = -1
        """The last search found no step of this size or less."""
        self._propagator = evidence.propagator
        self._deadline = deadline
        self._repair = LayoutRepair(evidence, deadline, mines)
        self._search = HittingSetSearch(evidence, self._repair)
        self._writer = SentenceWriter(evidence)
        self._work = self._most_work = budgets().step_search if work is None else work
        self._unpaired: dict[int, None] = {}
        self._worded = True
        self._changed: set[int] = set()

    def next(self, forced: Callable[[], Collection[int]]) -> Proof | None:
        """Take the smallest step. If it is not a cheap one, `forced` is asked for some such cells.

        There is no step if all that it gives are settled.
        """
        if proof := self.single():
            return proof
        self._search.limit, self._worded = self._repair.work + self._work, True
        cells: list[int] = []
        try:
            if proof := self._first(range(_CHEAP + 1)):
                return proof
            if not (cells := self._open(forced())):
                return None
            proof = self._first(count(_CHEAP + 1))
            self._work = min(self._most_work, self._work * 9 // 8)
            return proof
        except OverBudget:  # the next is likely to be as hard, so it gets less
            self._work = max(min(_LEAST_WORK, self._most_work), self._work // 2)
            return self._minimal(cells or self._open(forced()))

    def within(self, most: int) -> Proof | None:
        """Take a step of at most so many clues, however long it takes. It is not for words."""
        self._search.limit, self._worded = math.inf, False
        return (self.single() if most else None) or self._first(range(most + 1))

    def _open(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if cell not in self._propagator.settled]

    def single(self) -> Proof | None:
        """Take what one constraint decides. Under laws a step of no clue may exist, and is left."""
        propagator = self._propagator
        if self.evidence.model.laws or not (easy := propagator.single_point()):
            return None
        key, found = easy
        self.ruled_out = 0
        if isinstance(said := self.evidence.model.constraint(key), ExactCount):
            return self._take(Proof(1, found, {key: ExactCount(tuple(found), sum(found.values()))}))
        before = {c: propagator.settled[c] for c in said.cells if c in propagator.settled}
        part = reduced(said, {cell: mine for cell, mine in before.items() if cell not in found})
        return self._take(Proof(1, found, {key: part}))

    def _first(self, sizes: Iterable[int]) -> Proof | None:
        propagator, laws = self._propagator, self.evidence.model.laws
        self._deadline.check()
        self._unpaired.update(dict.fromkeys(sorted(propagator.touched, reverse=True)))
        self._changed |= propagator.touched
        propagator.touched = set()
        plain, fresh = self.evidence.plain, False
        for size in sizes:
            self.ruled_out = size - 1
            if not laws and size < 1 + plain:
                continue
            if proof := self._direct(size) if size < 2 else self._pair() if size == 2 else None:
                return proof
            if not fresh:
                self._search.refresh(self._changed)
                self._changed, fresh = set(), True
            for total in (True,) if plain and size == 2 else (False, True):
                if found := self._search.find(size, total, self.only):
                    return self._proof(*found)
        return None

    def _direct(self, size: int) -> Proof | None:
        """What one part of a law decides, or else one clue."""
        for key in self._propagator.cells if self.evidence.model.laws else ():
            counts = key not in self.evidence.model.law_keys
            if counts == size and (found := (part := self._propagator.constraint(key)).forced()):
                return self._take(Proof(size, found, {key: part}))
        return None

    def _pair(self) -> Proof | None:
        """Two counts, of which one has changed since they were last compared."""
        cells, needs, keys = self._propagator.cells, self._propagator.needs, self._propagator.keys
        while self._unpaired:
            key, _ = self._unpaired.popitem()
            if key == TOTAL or key not in needs:
                continue
            own, need = cells[key], needs[key]
            for other in sorted({other for cell in own for other in keys[cell]}):
                if other in (key, TOTAL) or other not in needs:
                    continue
                theirs, gap = cells[other], need - needs[other]
                if own != theirs and (gap == len(own - theirs) or -gap == len(theirs - own)):
                    parts = self.evidence.parts(sorted((key, other)))
                    if by := find_bounds_argument(parts, own ^ theirs):
                        self._unpaired[key] = None
                        return self._by_bounds(2, parts, by)
        return None

    def _minimal(self, cells: list[int]) -> Proof | None:
        """A step from which no clue can be dropped: the best for a few cells."""
        if not cells:
            return None
        self._repair.restore_feasibility([*self._propagator.cells])
        self._changed.update(self._propagator.cells)
        conflicts = MusFinder(self.evidence, self._deadline, self._repair, self.evidence.model.laws)
        options: list[tuple[int, list[int]]] = []
        for cell in islice(cells, _COMPARED):
            options.append((cell, proof_of(conflicts, cell, cell in self._repair.mines)))
            if TOTAL in options[-1][1]:  # the others would be as slow, and mostly the same
                break
        proof = self._proof(*min(options, key=lambda option: len(option[1])), any_cell=False)
        proof.smallest = proof.size <= self.ruled_out + 1
        return proof

    def _proof(self, cell: int, sources: list[int], any_cell: bool = True) -> Proof:
        """The step in which these sources prove a cell, or another that is easier to argue."""
        evidence, repair = self.evidence, self._repair
        sources = [source for source in sources if source not in evidence.model.laws]
        keys, laws = evidence.open_keys(sources), evidence.open_keys(evidence.model.laws)
        parts = evidence.parts(sorted(keys))
        by = find_bounds_argument(parts, [cell])
        if not by and self._worded:
            if any_cell and not (by := find_bounds_argument(parts, cells_in(parts.values()))):
                near = sorted(cells_in(part for key, part in parts.items() if key != TOTAL))
                trial = Propagator(evidence.parts(keys + laws))
                cell = next(iter(failed_literal_probing(trial, [cell, *near])), cell)
            if not by and (laws or len(keys) > len(sources)):
                opposite = {cell: cell not in repair.mines}
                keys += self._nearest_first(cell, laws)
                keys = quickxplain(keys, lambda some: repair.flips(set(some), opposite) is None)
                by = find_bounds_argument(parts := evidence.parts(sorted(keys)), [cell])
        if by:
            return self._by_bounds(len(sources), parts, by)
        twins = self._twins(cell, parts) if self._worded or not laws else ()
        found = dict.fromkeys([cell, *twins], cell in repair.mines)
        return self._take(Proof(len(sources), found, parts))

    def _by_bounds(self, size: int, parts: dict[int, Constraint], by: BoundsArgument) -> Proof:
        named = len(parts) == size and self._worded
        name = pattern(by, parts, self.evidence) if named else None
        return self._take(Proof(size, by.forced, parts, by, name))

    def _nearest_first(self, cell: int, keys: list[int]) -> list[int]:
        cells = self._propagator.cells
        near = {cell}.union(*(cells[key] for key in keys if cell in cells[key]))
        return sorted(keys, key=lambda k: (cell not in cells[k], -len(near & cells[k]), k))

    def _twins(self, cell: int, parts: dict[int, Constraint]) -> Iterator[int]:
        """The cells that these counts cannot tell from a cell."""
        if only_counts(parts.values()) and not has_secrets(cells_in(parts.values())):
            keys = self._propagator.keys
            own = parts.keys() & keys[cell]
            yield from (c for c in parts[min(own)].cells if parts.keys() & keys[c] == own)

    def _take(self, proof: Proof) -> Proof:
        proof.order = len(self.proofs)
        for cell, mine in proof.found.items():
            self.evidence.settle(cell, mine)
            self.proofs[cell] = proof
        return proof

    def premises(self, proof: Proof, known: Callable[[Proof], bool]) -> list[Proof]:
        """The proofs that lead to this one, in order, but for those `known` and theirs."""
        needed, waiting = {proof}, [proof]
        for one in waiting:
            cells = {
                cell for key in one.parts for cell in self.evidence.model.constraint(key).cells
            }
            for cell in cells - self.evidence.revealed:
                earlier = self.proofs.get(cell, one)
                if earlier.order < one.order and earlier not in needed and not known(earlier):
                    needed.add(earlier)
                    waiting.append(earlier)
        return sorted(needed, key=lambda one: one.order)

    def steps(self, proofs: Iterable[Proof]) -> tuple[Step, ...]:
        """Proofs in words. One that proves only cells out of sight is no step of its own."""
        return tuple(self.step(proof) for proof in proofs if self._is_in_sight(proof))

    def _is_in_sight(self, proof: Proof) -> bool:
        return min(proof.found) < len(self.evidence.cells.nodes) or has_secrets(proof.found)

    def is_a_finding(self, proof: Proof) -> bool:
        """Whether a step is worth telling for its own sake, and not only for a later one."""
        secrets = self.evidence.model.secrets
        proves_cell = min(proof.found) < len(self.evidence.cells.nodes)
        return proves_cell or bool(facts_about(secrets.by_name, secrets.values(proof.found)))

    def step(self, proof: Proof) -> Step:
        """A proof in words, with the proofs about cells out of sight that it rests on."""
        if proof.step is None:
            nodes, found = self.evidence.cells.nodes, sorted(proof.found.items())
            is_cut = self.evidence.model.size > len(nodes)
            chain = self.premises(proof, self._is_in_sight) if is_cut else [proof]
            cited = self.evidence.model.cite(key for one in chain for key in one.parts)
            sentences = (
                self._writer.step(one.parts, one.found, one.by, one.pattern, one.smallest)
                for one in chain
            )
            notes = self._writer.notes(key for one in chain for key in one.parts)
            proof.step = Step(
                tuple([nodes[i] for i, mine in found if not mine and i < len(nodes)]),
                tuple([nodes[i] for i, mine in found if mine and i < len(nodes)]),
                cited.cells,
                cited.total,
                proof.pattern,
                " ".join(sentences) + bracketed(notes),
                cited.groups,
                cited.laws,
                proof.smallest,
                self.evidence.model.secrets.values(proof.found),
                notes,
            )
        return proof.step
