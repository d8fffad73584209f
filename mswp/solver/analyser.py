"""`analyse`: checking what is asked, and working the parts out in a good order."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from mswp.board import Board
from mswp.cells import Cell
from mswp.errors import Error
from mswp.game import Game, loaded_board
from mswp.inference.counting import DENSITY
from mswp.inference.engines import find_engine
from mswp.limits import Deadline, time_limited
from mswp.position import Position, copy_unchecked
from mswp.solver.analysis import Analysis
from mswp.solver.assumptions import with_assumptions
from mswp.solver.playout_advice import candidate_cells, playout_options


@time_limited
def analyse(
    position: Position | Board | Game,
    *,
    density: float | None = None,
    layouts: bool = False,
    explain: bool = False,
    time_limit: float | None = None,
    engine: str | None = None,
    assume: Mapping[Any, object] | None = None,
    playouts: int | None = None,
    candidates: Iterable[Cell] = (),
    seed: int = 0,
    jobs: int | None = None,
) -> Analysis:
    """Find a position's forced cells, probabilities and best move, and return the `Analysis`.

    Args:
        position: A position, or a board or game as its player sees it.
        density: With no total, each cell's prior chance of a mine. The default is 0.2.
        layouts: Whether to count the layouts that fit.
        explain: Whether to find the steps now, within the time limit, and include them in outputs.
        time_limit: The seconds after which the analysis is returned as `stopped`.
        engine: What finds the forced cells, as for `solve`. The default is `"auto"`.
        assume: Maps hidden cells to `"mine"`, `"safe"` or a value that they would show.
        playouts: The most play-outs for each leading guess, to fill `Analysis.wins`.
        candidates: Cells for which to find `Analysis.shows` and `progress`, and to play out too.
        seed: The seed of the play-outs.
        jobs: The number of cores for play-outs. The default is all.

    Raises:
        Error: If an argument is invalid. An inconsistent position is not an error.
    """
    deadline = Deadline(time_limit)
    analysis = lazy_analysis(
        position,
        deadline,
        density,
        layouts,
        explain,
        engine,
        assume,
        playouts,
        candidates,
        seed,
        jobs,
    )
    compute_parts(analysis, timed=time_limit is not None)
    deadline.lift()
    return analysis


def compute_parts(analysis: Analysis, timed: bool) -> None:
    """Cheap answers come first, so that a time limit leaves them.

    Without a clock, a layout, the reasons and the advice can wait until they are asked for. So
    can all that is only read off the kernel's count.
    """
    needs_search = timed or not analysis._count
    parts = ["consistent", "conflict", "undecided"] if needs_search else []
    if analysis.explain:
        parts += ["steps", "reasons"] if timed else ["steps"]
    if timed:
        parts += ["layout", "_advice"]
    if needs_search:
        parts.append("probabilities")
    if analysis._count_layouts or analysis._playouts or analysis.candidates:
        parts += ["layouts", "shows", "wins"]
    for part in parts:
        getattr(analysis, part)


def lazy_analysis(
    position: Position | Board | Game,
    deadline: Deadline,
    density: float | None = None,
    layouts: bool = False,
    explain: bool = False,
    engine: str | None = None,
    assume: Mapping[Any, object] | None = None,
    playouts: int | None = None,
    candidates: Iterable[Cell] = (),
    seed: int = 0,
    jobs: int | None = None,
) -> Analysis:
    """An analysis that has checked its arguments, and done nothing else yet."""
    if not isinstance(position, Position):
        if not isinstance(position, Board | Game):
            raise Error(f"expected a Position, a Board or a Game, not {type(position).__name__}")
        position = (Game(position) if isinstance(position, Board) else position).position
    if density is not None and position.total is not None:
        raise Error(f"a density is for an unknown total, but there are {position.total} mines")
    if density is not None and not (isinstance(density, Real) and 0 < density < 1):
        raise Error(f"the density must lie between 0 and 1, not {density!r:.60}")
    if layouts and position.beyond:
        raise Error("a position that is cut from a larger board has no number of layouts")
    if loaded_board(position) is not None:
        position = copy_unchecked(position)  # the copy does not lead to the file's mines
    on_screen = position
    if assume is not None:
        position = with_assumptions(position, assume)
    return Analysis(
        position,
        deadline,
        density=density or DENSITY,
        layouts=bool(layouts),
        explain=bool(explain),
        engine=find_engine("auto" if engine is None else engine),
        playouts=playout_options(position, playouts, seed, jobs),
        candidates=candidate_cells(position, candidates),
        on_screen=on_screen,
    )
