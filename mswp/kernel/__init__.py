"""The bridge to the optional C++ kernel: nothing else imports it, or asks whether it is there.

The kernel knows cells by their indices. It counts under any constraints, and plays classic boards.
A function here gives None where the kernel cannot help, and its caller then does it in Python.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from mswp.errors import OutOfTime, Undecided

if TYPE_CHECKING:
    from mswp.cells import CellIndex
    from mswp.limits import Deadline

try:
    if os.environ.get("MSWP_NO_KERNEL", "") not in ("", "0"):
        raise ImportError
    import mswp.kernel._native as _native
except ImportError:
    AVAILABLE = False
else:
    AVAILABLE = True

T = TypeVar("T")

_UNDECIDED = 2
_GRAPHS: WeakKeyDictionary[CellIndex, _native.Graph] = WeakKeyDictionary()


def native_graph(cells: CellIndex) -> _native.Graph:
    """The kernel's copy of a graph, made once."""
    if (graph := _GRAPHS.get(cells)) is None:
        graph = _GRAPHS[cells] = _native.Graph(cells.neighbours)
    return graph


def status() -> str:
    """For `--version`."""
    return f"{'with' if AVAILABLE else 'without'} the C++ kernel"


def counts_quickly() -> bool:
    """Whether counting under any constraints is quicker than a search, as it is in the kernel."""
    return AVAILABLE


def plays(strategy: str) -> bool:
    """Whether the kernel can play a built-in strategy."""
    return AVAILABLE and strategy in ("best", "deep", "safest", "random")


def packed(rows: object) -> bytes:
    """Lists of plain ints, all of one length, as C ints. Anything else gives no bytes."""
    return _native.packed(rows) if AVAILABLE else b""


def count(
    cells: CellIndex,
    shown: list[int] | bytes,
    total: int | None,
    density: float,
    deadline: Deadline,
) -> _native.Count | None:
    """What the clues imply. Its status is "exact", "inconsistent" or "too wide"."""
    if not AVAILABLE:
        return None
    # Any number beyond the cells is impossible all the same, and must not overflow.
    limit = len(cells.nodes) + 1
    if isinstance(shown, list) and max(shown, default=0) > limit:
        shown = [min(number, limit) for number in shown]
    total = None if total is None else min(total, limit)
    found = _native.count(native_graph(cells), shown, total, density, deadline.left)
    if found is None:
        raise OutOfTime
    return found


class Table:
    """A constraint's automaton: `rows[i][state][value]` is the state after variable i, or -1."""

    def __init__(self, rows: Sequence[Sequence[tuple[int, int]]] | _native.Table) -> None:
        self.native = rows if isinstance(rows, _native.Table) else _native.Table(rows)


class Regions(NamedTuple):
    """A constraint on the sizes of regions. `_native.LayoutSearch.add` describes each field."""

    variables: list[int]
    member: bool
    neighbours: list[list[int]]
    touching: list[int] | None
    sizes: list[int]


def region_table(regions: Regions, work: int, deadline: Deadline) -> Table:
    """The table of a constraint on each region. Raises `Undecided` if it takes more than `work`."""
    place = {variable: i for i, variable in enumerate(regions.variables)}
    near = [[place[variable] for variable in others] for others in regions.neighbours]
    return Table(
        _finished(
            lambda: _native.region_table(near, regions.member, regions.sizes, work, deadline.left)
        )
    )


class Constraints(NamedTuple):
    """Constraints as the kernel takes them. `_native.problem_counter` describes each field."""

    counts: list[tuple[Sequence[int], int]]
    tables: list[tuple[Sequence[int], Table]]
    connectivities: list[tuple[Sequence[int], bool, list[list[int]], list[list[int]]]]
    first_secret: int


class Count(NamedTuple):
    """Each variable's chance to be 1, and the value of each that is forced."""

    chances: dict[int, float]
    forced: dict[int, bool]


class ProblemCounter:
    """The kernel's layered graph of some constraints, which can be counted under any prior."""

    def __init__(
        self, constraints: Constraints, order: Sequence[int], work: int, deadline: Deadline
    ) -> None:
        counts, tables, connectivities, first_secret = constraints
        native_tables = [(cells, table.native) for cells, table in tables]
        self._deadline = deadline
        self._native = _finished(
            lambda: _native.problem_counter(
                counts, native_tables, connectivities, order, first_secret, work, deadline.left
            )
        )
        self.log_ways = self._native.log_ways
        self.draw = self._native.draw

    def count(
        self,
        total: int | None = None,
        free: Sequence[int] = (),
        density: float = 0.5,
        held: Sequence[float] = (),
    ) -> Count | None:
        """Count with a total, with a density, or as `held` says. None if no layout fits."""
        variables = self._native.variables
        if total is not None and not 0 <= total <= len(variables) + len(free):
            return None
        held = [min(chance, 1.0) for chance in held]
        fits, chances, values = _finished(
            lambda: self._native.count(total, len(free), density, held, self._deadline.left)
        )
        if not fits:
            return None
        forced = {variables[i]: value for i, value in values if i < len(variables)}
        if len(forced) < len(values):
            forced.update(dict.fromkeys(free, values[-1][1]))
        of_free = dict.fromkeys(free, chances.pop())
        return Count(dict(zip(variables, chances, strict=True)) | of_free, forced)


def problem_counter(
    constraints: Callable[[], Constraints], order: Sequence[int], work: int, deadline: Deadline
) -> ProblemCounter | None:
    """Raises `Undecided` if it takes more than `work`. With no `order`, the kernel finds one."""
    return ProblemCounter(constraints(), order, work, deadline) if AVAILABLE else None


class LayoutSearch:
    """The kernel's clause-learning search. Each call raises `Undecided` once `work` is used up."""

    def __init__(self, layout: list[int], work: int, deadline: Deadline) -> None:
        self._native = _native.LayoutSearch(layout, work)
        self._deadline = deadline
        self.add_clause = self._native.add_clause

    def add(self, source: int, constraints: Constraints, regions: list[Regions]) -> None:
        counts, tables, connectivities, _ = constraints
        native_tables = [(cells, table.native) for cells, table in tables]
        _finished(
            lambda: self._native.add(
                source, counts, native_tables, connectivities, regions, self._deadline.left
            )
        )

    def find(self, sources: Iterable[int], changes: Iterable[Iterable[int]]) -> set[int] | None:
        """The variables that change in a layout of these sources, or None if there is none."""
        lists = [list(variables) for variables in changes]
        found, changed = _finished(
            lambda: self._native.find(list(sources), lists, self._deadline.left)
        )
        return set(changed) if found else None


def layout_search(layout: list[int], work: int, deadline: Deadline) -> LayoutSearch | None:
    """A search for layouts other than the one in which these variables are 1."""
    return LayoutSearch(layout, work, deadline) if AVAILABLE else None


def advise(
    cells: CellIndex,
    shown: list[int],
    total: int | None,
    deadline: Deadline,
    strategy: str = "best",
    thorough: bool = False,
) -> _native.Advice | None:
    """The guess of `best` or `deep` in a consistent position. It needs the total.

    If `thorough`, it first tries much harder to search the whole position out.
    """
    if not AVAILABLE or total is None:
        return None
    return _native.advise(native_graph(cells), shown, total, strategy, thorough, deadline.left)


def deal(
    cells: CellIndex, total: int, seed: int, game: int, start: str, first: int
) -> list[int] | None:
    """The mines that `dealing.deal` gives."""
    return _native.deal(native_graph(cells), total, seed, game, start, first) if AVAILABLE else None


def prover(
    cells: CellIndex, deadline: Deadline
) -> Callable[[Sequence[int], int], tuple[int, bool, list[int], bytes]] | None:
    """A function that plays mines from a start cell without a guess. Threads may not share it."""
    if not AVAILABLE:
        return None
    native = _native.Prover(native_graph(cells))

    def play(mines: Sequence[int], first: int) -> tuple[int, bool, list[int], bytes]:
        if (result := native.play(mines, first, deadline.left)) is None:
            raise OutOfTime
        return result

    return play


class Player:
    """Whole games with a strategy that the kernel `plays`. Any thread may `stop` them.

    Without `guess`, a game is lost where it would need one.
    """

    def __init__(self) -> None:
        self._stop = _native.Stop() if AVAILABLE else None

    def stop(self) -> None:
        if self._stop is not None:
            self._stop.set()

    def dealt(
        self,
        cells: CellIndex,
        strategy: str,
        total: int,
        start: str,
        seed: int,
        games: range,
        guess: bool = True,
    ) -> _native.Results:
        graph = native_graph(cells)
        return _native.play_dealt(
            graph, total, strategy, start, seed, games.start, len(games), self._stop, guess
        )

    def given(
        self,
        cells: CellIndex,
        strategy: str,
        layouts: bytes,
        firsts: list[int],
        seed: int,
        game: int,
        guess: bool = True,
    ) -> _native.Results:
        """Packed layouts, each with at most one start cell, from the index `game` on."""
        graph = native_graph(cells)
        return _native.play_given(graph, layouts, firsts, strategy, seed, game, self._stop, guess)

    def traced(
        self,
        cells: CellIndex,
        strategy: str,
        mines: list[int],
        revealed: list[int],
        seed: int,
        guess: bool = True,
    ) -> tuple[int, list[int], int]:
        """One game's outcome, guesses and count of revealed cells. If stopped, it is undecided."""
        graph = native_graph(cells)
        traced = _native.trace(graph, mines, revealed, strategy, seed, self._stop, guess)
        return traced or (_UNDECIDED, [], 0)


def sampler(
    cells: CellIndex, shown: list[int], total: int, deadline: Deadline
) -> Callable[[int, int], list[int]] | None:
    """A function from a seed and an index to a uniform layout of a consistent position."""
    if not AVAILABLE:
        return None
    native = _native.Sampler(native_graph(cells), shown, total)
    return lambda seed, index: _finished(lambda: native.draw(seed, index, deadline.left))


class Playouts:
    """The chances to win one consistent position. Threads may share it, and any may `stop` it."""

    def __init__(
        self, cells: CellIndex, shown: list[int], total: int, strategy: str = "best"
    ) -> None:
        self._position = native_graph(cells), shown, total, strategy
        self._stop = _native.Stop()
        self._local = threading.local()

    def stop(self) -> None:
        self._stop.set()

    def search(self, cells: list[int]) -> list[float]:
        """Each cell's chance under perfect play, or nothing if the search does not reach."""
        return _finished(lambda: self._own().search(cells, self._stop))

    def play(self, cells: list[int], seed: int, layouts: range) -> list[float]:
        """For each layout in turn, the result of each cell's play-out."""
        first, size = layouts.start, len(layouts)
        return _finished(lambda: self._own().play(cells, seed % 2**64, first, size, self._stop))

    def _own(self) -> _native.WinChances:
        if not hasattr(self._local, "chances"):
            self._local.chances = _native.WinChances(*self._position)
        chances: _native.WinChances = self._local.chances
        return chances


def _finished(call: Callable[[], T | None]) -> T:
    try:
        if (result := call()) is None:
            raise OutOfTime
    except _native.TooWide as error:
        raise Undecided(str(error)) from None
    return result


def first_cell(cells: CellIndex, total: int, strategy: str, start: str) -> int:
    """Where `best` or `deep` starts under a start rule. The kernel must be able to play it."""
    cell = _native.first_cell(native_graph(cells), total, strategy, start)
    assert cell is not None
    return cell
