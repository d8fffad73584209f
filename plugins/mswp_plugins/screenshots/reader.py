"""From a picture to the one board in it, and to what is in doubt about that."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from PIL import Image

import mswp
from mswp_plugins.screenshots import detect_grid, extent, periods
from mswp_plugins.screenshots.classify_cells import classify_cells
from mswp_plugins.screenshots.digit_lattice import digit_grids
from mswp_plugins.screenshots.extent import Palette
from mswp_plugins.screenshots.features import (
    UNREAD,
    Array,
    CellFeatures,
    is_number,
    nearest,
    outer_line,
)
from mswp_plugins.screenshots.glyphs import FLAG, MINE, OTHER, SIDE
from mswp_plugins.screenshots.grid import SIDES, Grid
from mswp_plugins.screenshots.sides import Side, judge_sides

TOTALS = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (30, 16): 99, (16, 30): 99}
TOTALS |= {(10, 8): 10, (18, 14): 40, (24, 20): 99}  # Google's
"""The standard sizes, and their mines."""

_WRAPPED = ("torus", "cylinder", "mobius", "klein")
_MOST_STRANGE = 500
_SECONDS = 5.0
_CROP = "crop the picture to one board with a little of its frame"


@dataclass(frozen=True)
class Reading:
    """A board as it was read.

    `cut` has the sides that were found to be cut, or that may be, and how sure that is.
    `doubt` says why the reading should not be trusted, if it should not.
    """

    grid: Grid
    position: mswp.Position
    cut: Mapping[str, Side]
    doubt: str | None


def read(image: Image.Image, source: mswp.Source) -> Reading:
    """The best reading of the one board in the picture."""
    if source.topology not in (None, "grid", *_WRAPPED):
        raise mswp.ParseError(
            f"a screenshot is read as squares with eight neighbours, and not as {source.topology}"
        )
    best = None
    for find_grids in (detect_grid.grids, digit_grids):
        if board := _only_board(image, find_grids(image)):
            reading = _read_board(*board, source)
            if not reading.doubt and (best is None or _covers(reading.position, best.position)):
                return reading
            best = best or reading
    if best:
        return best
    raise mswp.ParseError(
        f"no board was found in this picture. A board needs at least {detect_grid.FEWEST} by "
        f"{detect_grid.FEWEST} square cells of {periods.SMALLEST} pixels or more, upright: {_CROP}"
    )


def _covers(second: mswp.Position, first: mswp.Position) -> bool:
    """A second reading must not escape the doubt on the first by leaving cells out."""
    if len(second.numbers) < len(first.numbers):
        return False
    took_in_background = len(first.unread) > 0.4 * len(first.graph)
    return took_in_background or len(second.graph) > 0.9 * len(first.graph)


def _read_board(features: CellFeatures, palette: Palette, source: mswp.Source) -> Reading:
    grid = features.grid
    sides = judge_sides(features, palette)
    usual_total = None if Side.CUT in sides.values() else TOTALS.get((grid.width, grid.height))
    is_whole = source.whole or (source.total is not None and source.total == usual_total)
    found = {} if is_whole else {name: side for name, side in sides.items() if side is not Side.END}
    cut = [side for side in SIDES if side in found or side in source.cut]
    if found and (source.variant or source.topology in _WRAPPED):
        raise mswp.ParseError(
            f"the board may go on at the {' and '.join(found)}, and a part of a board can have "
            "no variant and no joined edges: if the picture shows all of it, add --cut none"
        )
    graph = source.lattice(grid.width, grid.height).copy()
    shot: dict[str, object] = {"data": source.data, "box": grid.box, "total": usual_total}
    graph.graph["screenshot"] = shot
    graph = mswp.Position(graph).graph
    places = [(column, row) for row in range(grid.height) for column in range(grid.width)]

    def where(mask: Array) -> tuple[tuple[int, int], ...]:
        return tuple(places[i] for i in np.flatnonzero(mask))

    def check(cells: Array) -> mswp.Analysis:
        numbers = dict(zip(where(is_number(cells)), cells[is_number(cells)].tolist(), strict=True))
        marks, unread = where(cells == FLAG), where(cells == UNREAD)
        position = mswp.Position(graph, numbers, marks=marks, unread=unread)
        return mswp.analyse(mswp.cut(position, cut), time_limit=_SECONDS)

    open_sides = SIDES if source.topology in _WRAPPED else cut
    cells = classify_cells(features, open_sides, lambda cells: check(cells).consistent is not False)
    exploded = _exploded(features, cells)
    cells[exploded] = MINE
    analysis = check(cells)
    shot["doubtful"] = analysis.conflict
    shot["mines"] = where(cells == MINE)
    shot["exploded"] = next(iter(where(exploded)), None)
    return Reading(grid, analysis.position, found, _doubt(features, cells, analysis))


def _only_board(image: Image.Image, grids: Iterable[Grid]) -> tuple[CellFeatures, Palette] | None:
    boards: list[tuple[CellFeatures, Palette]] = []
    for grid in grids:  # open cells without borders can part one board into several grids
        if all(grid.shared(features.grid) < 0.3 for features, _ in boards):
            board = extent.complete(image, grid)
            if board and _is_board(board[0]):
                boards.append(board)
    if len(boards) > 1:
        where = "; ".join(str(features.grid) for features, _ in boards[:4])
        raise mswp.ParseError(f"this picture holds {len(boards)} boards ({where}): {_CROP}")
    return boards[0] if boards else None


def _is_board(features: CellFeatures) -> bool:
    """As against a table, a keyboard or the like."""
    digits = features.digits(0.8)
    strange = (features.names == OTHER).mean()
    if min(features.shape) < detect_grid.FEWEST:
        return False
    if strange * len(digits) > _MOST_STRANGE:  # a busy wallpaper has edges wherever one looks
        return False
    if digits.sum() >= 8 or (digits.any() and strange < 0.1):
        return True
    # Before the first click, only its size or its raised tiles tell a board from squared paper.
    above, below, left, right = np.median(features.style[:, 3:], 0).reshape(4, 3).mean(1)
    raised = min(above - below, left - right) > 3
    even = np.median(np.linalg.norm(np.diff(features.background, axis=0), axis=1)) < 25
    standard = (features.grid.width, features.grid.height) in TOTALS
    return bool(strange < 0.3 and even and (raised or standard))


def _exploded(features: CellFeatures, cells: Array) -> Array:
    """The mine that ended the game, if just one cell stands out from the other mines by colour."""
    colours = features.background
    mines: Array = cells == MINE
    if not mines.any():
        return mines
    odd: Array = mines & (nearest(colours, np.median(colours[mines], 0, keepdims=True)) > 30)
    if odd.sum() == 1 and mines.sum() > 2:
        return odd
    # Some skins draw no mine on it, and colour it red.
    red: Array = (colours[:, 0] - colours[:, 1:].max(1) > 70) & ~is_number(cells)
    return red if red.sum() == 1 and not (odd & ~red).any() else np.zeros_like(mines)


def _drift(features: CellFeatures) -> float:
    """How far the digits move within their cells from one side to the other, in cells."""
    digits = np.flatnonzero(features.digits())
    ink = features.shapes[digits, 2:-2, 2:-2, 0].clip(0) ** 2
    drifts = [0.0]
    for profiles, lines in zip(
        (ink.sum(2), ink.sum(1)), np.divmod(digits, features.grid.width), strict=True
    ):
        if len(digits) >= 8 and np.ptp(lines) >= 3:
            centres = profiles @ np.arange(SIDE - 4) / profiles.sum(1)
            drifts.append(abs(np.polyfit(lines, centres, 1)[0]) * np.ptp(lines) / SIDE)
    return max(drifts)


def _doubt(features: CellFeatures, cells: Array, analysis: mswp.Analysis) -> str | None:
    if _drift(features) > 0.15:
        return "the grid does not line up with the numbers: take a larger, sharper picture"
    unread = (cells == UNREAD).reshape(features.shape)
    for side, name in enumerate(SIDES):
        if outer_line(unread, side).mean() > 0.6:
            return f"it is not clear where the board ends at the {name}: {_CROP}"
    if unread.sum() > min(len(cells) / 4, 2 + 2 * is_number(cells).sum()):
        count = mswp.counted(int(unread.sum()), "cell")
        return f"{count} could not be read: take a larger, sharper picture"
    if analysis.consistent is None:
        return "the numbers could not be checked against the rules in time"
    if not analysis.consistent:
        near = ", ".join(map(mswp.cell_name, analysis.conflict[:4]))
        return (
            f"no layout of mines fits the numbers that were read at {near} "
            "(if the board goes on beyond the picture, say so with --cut)"
        )
    return None
