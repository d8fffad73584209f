"""The parts of the screen that show a board. The pictures come from the output `svg`."""

import threading
from copy import copy
from functools import lru_cache

from mswp.cells import Graph, cells_of
from mswp.errors import Error
from mswp.host.saving import render
from mswp.host.shapes import DEFAULT_TOPOLOGY, lattice
from mswp.position import Position
from mswp.solving.analysis import Analysis
from mswp.web.feed import Job

# Drawing cannot be stopped, so of the jobs that pile up behind a large board only the last draws.
_DRAWING = threading.Lock()


def draw(job: Job, value: Position | Analysis, **parts: object) -> None:
    """Show a picture together with other parts."""
    if isinstance(value, Analysis):
        value = copy(value)
        value.best = None  # the chances must not wait for the search behind the best guess
    graph = (value.position if isinstance(value, Analysis) else value).graph
    with _DRAWING:
        if not job.cancelled.is_set():
            job.show(picture=render(value, "svg"), neighbours=_neighbours(graph), **parts)


@lru_cache(maxsize=2)
def _neighbours(graph: Graph) -> list[tuple[int, ...]]:
    """For the page to outline. Nobody needs that on the classic grid."""
    shape = lattice(graph)
    return [] if shape and shape.topology == DEFAULT_TOPOLOGY else cells_of(graph).neighbours


def keep(job: Job, position: Position) -> None:
    """Hand the page the position as a file, which it can save when the server has gone."""
    try:
        job.show(kept=None if job.cancelled.is_set() else render(position))
    except Error:
        job.show(kept=None)
