"""Why a cell is forced: a minimal set of numbers that its other value would contradict."""

from collections.abc import Iterator, Mapping
from itertools import islice

from mswp.cells import Cell, cells_of
from mswp.deduce.constraints import Constraint, constraints_of
from mswp.explain.conflicts import Conflicts
from mswp.explain.sentences import Wording
from mswp.limits import Deadline
from mswp.moves import Reason
from mswp.position import HIDDEN, Position, shown_of

_PAIRS_AMONG = 24


class Reasons:
    """The reasons in a position, which `show` keeps up with a game."""

    def __init__(self, position: Position, deadline: Deadline) -> None:
        self._cells = cells_of(position.graph)
        self._shown = shown_of(position)
        self._total = position.total
        self._numbers = constraints_of(self._cells.neighbours, self._shown)
        self._conflicts = Conflicts(self._numbers, deadline)
        self._wording = Wording(self._cells.nodes, self._numbers)

    def show(self, numbers: Mapping[Cell, int]) -> None:
        """Take in newly revealed numbers."""
        neighbours, shown = self._cells.neighbours, self._shown
        opened = [self._cells.index[cell] for cell in numbers]
        for i, number in zip(opened, numbers.values(), strict=True):
            shown[i] = number
        touched = {j for i in opened for j in neighbours[i] if j in self._numbers}
        for i in touched.union(opened):
            if hidden := tuple(j for j in neighbours[i] if shown[j] == HIDDEN):
                self._numbers[i] = Constraint(hidden, shown[i])
            else:
                self._numbers.pop(i, None)

    def of(self, cell: Cell, *, mine: bool) -> Reason:
        """The reason of a forced cell. It does without the total if that can be done."""
        i = self._cells.index[cell]
        opposite = (Constraint((i,), int(not mine)),)
        keys = self._nearby_conflict(i, opposite)
        if keys is not None:
            return self._reason(keys, False, self._wording.forced(i, mine, keys))
        assert self._total is not None
        keys = self._conflicts.with_total(
            sorted(self._numbers), self._hidden(), self._total, opposite
        )
        return self._reason(keys, True, self._wording.counted(i, mine, keys, self._total))

    def conflict(self) -> Reason:
        """Why an inconsistent position is so. It does without the total if that can be done."""
        groups = [[key] for key, (cells, mines) in self._numbers.items() if mines > len(cells)]
        seen: set[int] = set()
        for key, (cells, _) in self._numbers.items():
            if key not in seen and cells:
                groups.append(list(self._outwards(cells[0])))
                seen.update(groups[-1])
        for group in sorted(groups, key=len):
            if self._conflicts.clash(group):
                keys = self._conflicts.among(group)
                return self._reason(keys, False, self._wording.conflict(keys, None))
        assert self._total is not None
        keys = self._conflicts.with_total(sorted(self._numbers), self._hidden(), self._total)
        return self._reason(keys, True, self._wording.conflict(keys, self._total))

    def _nearby_conflict(self, cell: int, opposite: tuple[Constraint]) -> list[int] | None:
        """Try one number, then two, then ever wider rings of them."""
        clash = self._conflicts.clash
        beside = [key for key in self._cells.neighbours[cell] if key in self._numbers]
        for key in beside:
            if clash([key], opposite):
                return [key]
        outwards = self._outwards(cell)
        keys = list(islice(outwards, _PAIRS_AMONG))
        for place, key in enumerate(keys[: len(beside)]):
            cells = set(self._numbers[key].cells)
            for other in keys[place + 1 :]:
                meets = not cells.isdisjoint(self._numbers[other].cells)
                if meets and clash([key, other], opposite):
                    return [key, other]
        while not clash(keys, opposite):
            if not (more := list(islice(outwards, len(keys)))):
                return None
            keys += more
        return self._conflicts.among(keys, opposite)

    def _outwards(self, start: int) -> Iterator[int]:
        """The numbers that hidden cells link to a cell: nearest first, then tightest first."""
        seen, ring = {start}, [start]
        while ring:
            beside = {key for cell in ring for key in self._cells.neighbours[cell]}
            keys = [key for key in beside - seen if key in self._numbers]
            keys.sort(key=lambda k: (len(self._numbers[k].cells) - self._numbers[k].mines, k))
            yield from keys
            ring = list({cell for key in keys for cell in self._numbers[key].cells} - seen)
            seen.update(keys, ring)

    def _hidden(self) -> list[int]:
        return [i for i, number in enumerate(self._shown) if number == HIDDEN]

    def _reason(self, keys: list[int], total: bool, sentence: str) -> Reason:
        return Reason(tuple(self._cells.nodes[key] for key in sorted(keys)), total, sentence)
