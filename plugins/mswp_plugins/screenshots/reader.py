"""From a picture to the one board in it, and to what is in doubt about that."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PIL import Image

import mswp
from mswp_plugins.screenshots import detect_grid, extent, glyphs, periods
from mswp_plugins.screenshots.classify_cells import classify_cells
from mswp_plugins.screenshots.features import UNREAD, Array, CellFeatures
from mswp_plugins.screenshots.glyphs import FLAG, MINE, PLAIN
from mswp_plugins.screenshots.grid import SIDES, Grid

TOTALS = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (30, 16): 99, (16, 30): 99}
TOTALS |= {(10, 8): 10, (18, 14): 40, (24, 20): 99}  # Google's
"""The standard sizes, and their mines."""

_WRAPPED = ("torus", "cylinder", "mobius", "klein")
_MOST_STRANGE = 500
_SECONDS = 5.0
_CROP = "crop the picture to one board with a little of its frame"


@dataclass(frozen=True)
class Reading:
    """A board as it was read. `doubt` says why it should not be trusted, if it should not."""

    grid: Grid
    position: mswp.Position
    mines: int
    doubt: str | None


def read(image: Image.Image, source: mswp.Source) -> Reading:
    """The best reading of the one board in the picture."""
    if source.topology not in (None, "grid", *_WRAPPED):
        raise mswp.ParseError(
            f"a screenshot is read as squares with eight neighbours, and not as {source.topology}"
        )
    rough = periods.candidates(image)
    boards = _boards(image, detect_grid.grids(image, rough))
    boards = boards or _boards(image, extent.among_digits(image, rough))
    if not boards:
        raise mswp.ParseError(
            f"no board was found in this picture. A board needs at least {detect_grid.FEWEST} by "
            f"{detect_grid.FEWEST} square cells of {periods.SMALLEST} pixels or more, "
            f"upright: {_CROP}"
        )
    if len(boards) > 1:
        where = "; ".join(str(looks.grid) for looks, _ in boards[:4])
        raise mswp.ParseError(f"this picture holds {len(boards)} boards ({where}): {_CROP}")
    looks, endless = boards[0]
    grid, cut = looks.grid, source.cut
    graph = source.lattice(grid.width, grid.height).copy()
    total = None if cut else TOTALS.get((grid.width, grid.height))
    shot = {"data": source.data, "box": grid.box, "total": total, "doubtful": ()}
    graph.graph["screenshot"] = shot
    graph = mswp.Position(graph).graph
    places = [(column, row) for row in range(grid.height) for column in range(grid.width)]

    def position(cells: Array) -> mswp.Position:
        shown = dict(zip(places, cells.tolist(), strict=True))
        numbers = {cell: value for cell, value in shown.items() if 0 <= value < PLAIN}
        marks = [cell for cell in places if shown[cell] == FLAG]
        unread = [cell for cell in places if shown[cell] in (UNREAD, MINE)]
        return mswp.cut(mswp.Position(graph, numbers, marks=marks, unread=unread), cut)

    def check(cells: Array) -> mswp.Analysis:
        return mswp.analyse(position(cells), time_limit=_SECONDS)

    open_sides = SIDES if source.topology in _WRAPPED else cut
    cells = classify_cells(looks, open_sides, lambda cells: check(cells).consistent is not False)
    endless = [] if total else [side for side in endless if side not in cut]
    analysis = check(cells)
    shot["doubtful"] = analysis.conflict
    partly = [side for side in extent.partly_shown(image, grid) if side not in cut]
    doubt = _doubt_size(looks, cells, endless, partly) or _doubt_cells(cells, analysis)
    return Reading(grid, analysis.position, int((cells == MINE).sum()), doubt)


def _boards(image: Image.Image, grids: Iterable[Grid]) -> list[tuple[CellFeatures, list[str]]]:
    """Each whole board, and the sides on which its end cannot be seen."""
    boards: list[tuple[CellFeatures, list[str]]] = []
    for grid in grids:  # open cells without lines can part one board into several grids
        if all(grid.shared(looks.grid) < 0.3 for looks, _ in boards):
            looks, endless = extent.complete(image, grid)
            boards += [(looks, endless)] * _is_board(looks)
    return boards


def _is_board(looks: CellFeatures) -> bool:
    """As against a table, a keyboard or the like."""
    chances = glyphs.chances(looks.scores)
    names = chances.argmax(1)
    digits = (names > 0) & (names < PLAIN) & (chances.max(1) > 0.8)
    strange = (names == glyphs.OTHER).mean()
    if strange * len(names) > _MOST_STRANGE:  # a busy wallpaper has edges wherever one looks
        return False
    if digits.sum() >= 8 or (digits.any() and strange < 0.1):
        return True
    # Before the first click, only its size or its raised tiles tell a board from squared paper.
    above, below, left, right = np.median(looks.ground[:, 3:], 0).reshape(4, 3).mean(1)
    raised = min(above - below, left - right) > 3
    even = np.median(np.linalg.norm(np.diff(looks.paper, axis=0), axis=1)) < 25
    standard = (looks.grid.width, looks.grid.height) in TOTALS
    return bool(strange < 0.3 and even and (raised or standard))


def _doubt_size(
    looks: CellFeatures, cells: Array, endless: list[str], partly: list[str]
) -> str | None:
    unread = (cells == UNREAD).reshape(looks.shape)
    lines = unread[:, 0], unread[0], unread[:, -1], unread[-1]
    if partly:
        return (
            f"the board is cut off or covered at the {' and '.join(partly)}: show all of it, "
            f"or read this part with --cut {','.join(partly)}"
        )
    endless = endless + [side for side, line in zip(SIDES, lines, strict=True) if line.mean() > 0.6]
    if endless:
        return f"it is not clear where the board ends at the {endless[0]}: {_CROP}"
    return None


def _doubt_cells(cells: Array, analysis: mswp.Analysis) -> str | None:
    unread, opened = int((cells == UNREAD).sum()), ((cells >= 0) & (cells < PLAIN)).sum()
    if unread > min(len(cells) / 4, 2 + 2 * opened):
        return f"{mswp.counted(unread, 'cell')} could not be read: take a larger, sharper picture"
    if analysis.consistent is None:
        return "the numbers could not be checked against the rules in time"
    if not analysis.consistent:
        near = ", ".join(map(mswp.cell_name, analysis.conflict[:4]))
        return (
            f"no layout of mines fits the numbers that were read at {near} "
            "(if the board goes on beyond the picture, say so with --cut)"
        )
    return None
