"""Each cell's chance to win: searched out where that reaches, and otherwise from play-outs."""

from collections.abc import Collection, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from mswp import kernel
from mswp.cells import Cell, cell_name, cells_of
from mswp.errors import Error, OutOfTime
from mswp.limits import Deadline
from mswp.position import Position, numbers_by_index
from mswp.solver.strategies.lookahead import can_look_ahead

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_FIRST_ROUND, _LARGEST_ROUND = 64, 512  # layouts
_LAYOUTS_IN_TASK = 4
_CLEAR_LEAD = 3  # standard errors
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class WinChance:
    """The chance to win after revealing a cell.

    Attributes:
        chance: The probability of a win, from 0 to 1.
        error: Its standard error.
        playouts: The number of play-outs by `best`. If it is 0, the chance is exact and assumes
            perfect play.
    """

    chance: float
    error: float
    playouts: int


Wins: TypeAlias = dict[Cell, WinChance]
Results: TypeAlias = "NDArray[np.float64]"


def check_playable(position: Position, named: Iterable[Cell] = ()) -> None:
    """Raise `mswp.Error` unless the position can be played out from each of these cells."""
    if not can_look_ahead(position):
        raise Error(
            "play-outs need a classic position: no variant, no groups, and no known or unread "
            "cells. Under a variant, nobody knows what a hidden cell would show"
        )
    if position.total is None:
        raise Error("play-outs need the mine total: give it with --mines")
    if not kernel.plays("best"):
        raise Error("play-outs need the C++ kernel: install mswp again with a C++ compiler present")
    for cell in cells_of(position.graph).subset(named, "candidates") & position.numbers.keys():
        raise Error(f"the candidate {cell_name(cell, quoted=True)} is already revealed")


def race(
    position: Position,
    cells: Iterable[Cell],
    playouts: int,
    deadline: Deadline,
    *,
    keep: Collection[Cell] = (),
    seed: int = 0,
    jobs: int | None = None,
    search: bool = True,
) -> Generator[Wins, None, None]:
    """Ever sharper chances for some hidden cells of a consistent position, the highest first.

    All are played out on the same layouts, up to `playouts` times. A cell that is clearly behind
    drops out, unless it is in `keep`. The results depend on the seed, and not on the jobs.
    At the deadline, which any thread may `expire`, it yields what it has and raises `OutOfTime`.
    """
    cells = list(dict.fromkeys([*cells, *keep]))
    check_playable(position, cells)
    if not cells:
        return
    assert position.total is not None
    indexed = cells_of(position.graph)
    games = kernel.Playouts(indexed, numbers_by_index(position), position.total)
    with ThreadPoolExecutor(jobs or _cores()) as pool:
        try:
            indices = [indexed.index[cell] for cell in cells]
            if search and (exact := _result(pool.submit(games.search, indices), deadline)):
                yield _ranked({c: WinChance(x, 0.0, 0) for c, x in zip(cells, exact, strict=True)})
                return
            results = {cell: _array([]) for cell in cells}
            for layouts in _rounds(playouts):
                indices = [indexed.index[cell] for cell in cells]
                tasks = [
                    pool.submit(games.play, indices, seed, layouts[i : i + _LAYOUTS_IN_TASK])
                    for i in range(0, len(layouts), _LAYOUTS_IN_TASK)
                ]
                rows: list[float] = []
                try:
                    for task in tasks:
                        rows += _result(task, deadline)
                except OutOfTime:
                    if rows:
                        yield _chances(_extended(results, cells, rows))
                    raise
                yield _chances(results := _extended(results, cells, rows))
                leader = results[max(cells, key=lambda cell: results[cell].mean())]
                cells = [c for c in cells if c in keep or not _is_behind(results[c], leader)]
        finally:
            games.stop()


def gap(
    position: Position, better: Cell, other: Cell, playouts: int, deadline: Deadline, seed: int = 0
) -> WinChance:
    """How much more often the one cell wins than the other, in a position that can be played out.

    Both play the same layouts, so the error is far less than those of their own chances suggest.
    """
    assert position.total is not None
    indexed = cells_of(position.graph)
    games = kernel.Playouts(indexed, numbers_by_index(position), position.total)
    pair, layouts = [indexed.index[better], indexed.index[other]], range(playouts)
    with ThreadPoolExecutor(_cores()) as pool:
        try:
            if exact := _result(pool.submit(games.search, pair), deadline):
                return WinChance(exact[0] - exact[1], 0.0, 0)
            tasks = [
                pool.submit(games.play, pair, seed, layouts[i : i + _LAYOUTS_IN_TASK])
                for i in layouts[::_LAYOUTS_IN_TASK]
            ]
            rows = _array([x for task in tasks for x in _result(task, deadline)])
        finally:
            games.stop()
    lead = rows[::2] - rows[1::2]
    return WinChance(float(lead.mean()), (_variance(lead) / playouts) ** 0.5, playouts)


def _array(values: list[float]) -> Results:
    import numpy as np  # here, because most commands run no play-outs

    return np.array(values, dtype=float)


def _cores() -> int:
    from loky import cpu_count  # unlike os.cpu_count, it heeds affinity and container limits

    return int(cpu_count())


def _rounds(playouts: int) -> Iterable[range]:
    done = 0
    while done < playouts:
        size = min(max(_FIRST_ROUND, done // 4), _LARGEST_ROUND, playouts - done)
        yield range(done, done := done + size)


def _result(task: Future[list[float]], deadline: Deadline) -> list[float]:
    deadline.check()
    while not wait([task], min(_POLL_SECONDS, deadline.left)).done:
        deadline.check()
    return task.result()


def _extended(
    results: dict[Cell, Results], cells: list[Cell], rows: list[float]
) -> dict[Cell, Results]:
    columns = zip(cells, _array(rows).reshape(-1, len(cells)).T, strict=True)
    return results | {cell: _array([*results[cell], *column]) for cell, column in columns}


def _variance(results: Results) -> float:
    """Of one result. It adds one surprise, since a few play-outs may all miss a rare turn."""
    surprise = 0.25
    return float((((results - results.mean()) ** 2).sum() + surprise) / max(1, len(results) - 1))


def _is_behind(own: Results, leader: Results) -> bool:
    lead = leader - own
    return bool(lead.mean() > _CLEAR_LEAD * (_variance(lead) / len(lead)) ** 0.5)


def _chances(results: dict[Cell, Results]) -> Wins:
    """A cell that dropped out is measured against the leader, on the layouts that both played.

    Its plain mean would carry the luck of those few layouts, and could even come out ahead.
    """
    leader = max(results.values(), key=lambda own: (len(own), own.mean()))
    wins = {}
    for cell, own in results.items():
        played, most = len(own), len(leader)
        gap = own - leader[:played]
        variance = _variance(own) / most + _variance(gap) * (1 / played - 1 / most)
        chance = min(max(float(leader.mean() + gap.mean()), 0.0), 1.0)
        # A play-out never loses, so only a sure mine scores 0.
        wins[cell] = (
            WinChance(chance, variance**0.5, played) if own.any() else WinChance(0.0, 0.0, 0)
        )
    return _ranked(wins)


def _ranked(wins: Wins) -> Wins:
    """Cells that tie keep their order."""
    return dict(sorted(wins.items(), key=lambda item: -round(item[1].chance, 12)))
