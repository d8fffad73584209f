"""What one cell loses against another in the chance to win."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from mswp import kernel
from mswp.cells import Cell, cells_of
from mswp.guess.playouts import _LAYOUTS_IN_TASK, WinChance, _cores, _result, _variance
from mswp.limits import Deadline
from mswp.position import Position, shown_of


def gap(
    position: Position, better: Cell, other: Cell, playouts: int, deadline: Deadline, seed: int = 0
) -> WinChance:
    """How much more often the one cell wins than the other, in a position that can be played out.

    Both play the same layouts, so the error is far less than those of their own chances suggest.
    """
    assert position.total is not None
    indexed = cells_of(position.graph)
    games = kernel.Playouts(indexed, shown_of(position), position.total)
    pair, layouts = [indexed.index[better], indexed.index[other]], range(playouts)
    with ThreadPoolExecutor(_cores()) as pool:
        try:
            if exact := _result(pool.submit(games.search, pair), deadline):
                return WinChance(exact[0] - exact[1], 0.0, 0)
            tasks = [
                pool.submit(games.play, pair, seed, layouts[i : i + _LAYOUTS_IN_TASK])
                for i in layouts[::_LAYOUTS_IN_TASK]
            ]
            rows = np.array([x for task in tasks for x in _result(task, deadline)])
        finally:
            games.stop()
    lead = rows[::2] - rows[1::2]
    return WinChance(float(lead.mean()), (_variance(lead) / playouts) ** 0.5, playouts)
