"""The parts of the screen that show a board. The pictures come from the output `svg`."""

import re
import threading
from collections.abc import Collection
from copy import copy
from functools import lru_cache

from mswp.cells import Cell, Graph, cells_of
from mswp.errors import Error
from mswp.plugin.topologies import DEFAULT_TOPOLOGY, lattice
from mswp.plugin.writer import render
from mswp.position import Position
from mswp.solver.analysis import Analysis
from mswp.web.arguments import indices
from mswp.web.events import Job

# Drawing cannot be stopped, so of the jobs that pile up behind a large board only the last draws.
_DRAWING = threading.Lock()


def draw(
    job: Job,
    value: Position | Analysis,
    kept: Position,
    assumed: Collection[Cell] = (),
    **parts: object,
) -> None:
    """Show a picture with other parts. The page can save `kept` when the server has gone."""
    if isinstance(value, Analysis):
        value = copy(value)
        value.best = None  # the chances must not wait for the search behind the best guess
    with _DRAWING:
        if not job.cancelled.is_set():
            parts |= {"kept": _as_file(kept), "neighbours": _neighbours(kept.graph)}
            picture = str(render(value, "builtin.svg"))
            job.show(picture=_relabelled(picture, kept, assumed) if assumed else picture, **parts)


def _relabelled(picture: str, position: Position, assumed: Collection[Cell]) -> str:
    """An analysis takes assumptions as facts, so its picture calls an assumed mine a known one."""
    for i in indices(position.graph, assumed):
        title = rf'(<g data-cell="{i}" [^>]*><title>[^<]*: )'
        picture = re.sub(f"{title}known mine", r"\1assumed to be a mine", picture)
        picture = re.sub(f"{title}safe, with no number", r"\1assumed to be safe", picture)
    legend = "known or assumed mine" if position.known else "assumed mine"
    return picture.replace(">known mine</text>", f">{legend}</text>")


@lru_cache(maxsize=2)
def _neighbours(graph: Graph) -> list[tuple[int, ...]]:
    """For the page to outline. Nobody needs that on the classic grid."""
    shape = lattice(graph)
    return [] if shape and shape.topology == DEFAULT_TOPOLOGY else cells_of(graph).neighbours


def _as_file(position: Position) -> str | bytes | None:
    try:
        return render(position)
    except Error:
        return None
