"""Where a board ends. Lines alone do not say: cells may be covered, cut, or drawn without lines."""

from collections.abc import Iterator

import numpy as np
from PIL import Image
from scipy import ndimage

from mswp_plugins.screenshots import glyphs, periods
from mswp_plugins.screenshots.detect_grid import FAINTEST, FEWEST, MOST, Walls
from mswp_plugins.screenshots.features import Array, CellFeatures
from mswp_plugins.screenshots.grid import SIDES, Grid

_TRIES = 24
_ALIKE = 10.0
_REACH = 24  # how far from the boxed cells a board without lines is followed


def among_digits(image: Image.Image, candidates: list[Grid]) -> Iterator[Grid]:
    """A few cells of a board that has hardly any lines left, known by their digits."""
    starts = []
    for rough in candidates[:_TRIES]:
        grid = periods.fitted(image, rough.grown(1)).within(image)
        if min(grid.width, grid.height) >= FEWEST:
            looks = CellFeatures(image, grid)
            rows, columns = np.nonzero(_digits(looks, 0.99).reshape(looks.shape))
            if len(rows) >= 5 and (looks.scores.argmax(1) == glyphs.OTHER).mean() < 0.3:
                box = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
                starts.append((len(rows), grid.part(*map(int, box))))
    for _, grid in sorted(starts, key=lambda start: -start[0])[:1]:
        yield grid


def complete(image: Image.Image, grid: Grid) -> tuple[CellFeatures, list[str]]:
    """The whole board that this grid is part of, and the sides on which its end cannot be seen."""
    for _ in range(6):  # each step fits the grid better, and so sees farther
        looks = CellFeatures(image, grid)
        grid, endless = _widened(image, looks)
        if (grid.width, grid.height) == (looks.grid.width, looks.grid.height):
            return looks, endless
        grid = periods.fitted(image, grid)
    return looks, list(SIDES)


def _widened(image: Image.Image, looks: CellFeatures) -> tuple[Grid, list[str]]:
    grid = looks.grid
    known = looks.ground[looks.boxed]
    faintest = max(FAINTEST, float(np.quantile(looks.walls, 0.1)) / 3)
    loose = [looks.paper[_digits(looks) & ~looks.boxed]]
    boxed_digits = (_digits(looks) & looks.boxed).sum()
    for side in range(4):
        while max(grid.width, grid.height) < MOST and (line := _beyond(image, grid, side)):
            outside = CellFeatures(image, line)
            # A grainy frame may have the cells' colour, but not their lines.
            cells = _alike(outside, known) & (outside.walls >= faintest)
            if cells.sum() < max(2, len(cells) / 10):
                loose.append(outside.paper[_digits(outside) & ~outside.boxed])
                break
            grid = _moved(grid, side)
    papers = np.concatenate(loose)
    if len(papers) > max(1, boxed_digits / 2):
        return _without_lines(image, grid, known, np.median(papers, 0))
    return grid, []


def partly_shown(image: Image.Image, grid: Grid) -> list[str]:
    """The sides beyond which the lines go on: another row is there, cut off or covered."""
    found = []
    left, top, right, bottom = grid.box
    wide, high = grid.across * 0.45, grid.down * 0.45
    room = left / wide, top / high, (image.width - right) / wide, (image.height - bottom) / high
    for side, name in enumerate(SIDES):
        if room[side] < 0.4:
            continue
        # Two narrow lines of cells, one on each side of the board's end.
        if side % 2:
            pair = Grid(left, grid.box[side] - high, grid.across, high, grid.width, 2)
            lines = Walls.of(image, pair).upright[:, 1:-1]
        else:
            pair = Grid(grid.box[side] - wide, top, wide, grid.down, 2, grid.height)
            lines = Walls.of(image, pair).level[1:-1].T
        outer, inner = lines if side < 2 else lines[::-1]
        if (outer >= np.maximum(FAINTEST + 1, 0.5 * inner)).mean() > 0.7:
            found.append(name)
    return found


def _digits(looks: CellFeatures, sure: float = 0.9) -> Array:
    found: Array = glyphs.chances(looks.scores)[:, 1 : glyphs.PLAIN].max(1) > sure
    return found


def _alike(looks: CellFeatures, grounds: Array) -> Array:
    grounds = grounds[:: len(grounds) // 300 + 1]
    gaps = (looks.ground**2).sum(1)[:, None] + (grounds**2).sum(1) - 2 * looks.ground @ grounds.T
    alike: Array = gaps.min(1, initial=np.inf) < _ALIKE**2
    return alike


def _moved(grid: Grid, side: int) -> Grid:
    return grid.part(
        -(side == 0), -(side == 1), grid.width + (side == 2), grid.height + (side == 3)
    )


def _beyond(image: Image.Image, grid: Grid, side: int) -> Grid | None:
    """The line of cells just outside one side, if the picture holds it."""
    w, h = grid.width, grid.height
    box = [(-1, 0, 0, h), (0, -1, w, 0), (w, 0, w + 1, h), (0, h, w, h + 1)][side]
    line = grid.part(*box).within(image)
    return line if min(line.width, line.height) > 0 else None


def _without_lines(
    image: Image.Image, grid: Grid, known: Array, paper: Array
) -> tuple[Grid, list[str]]:
    """Follow the paper of the open cells, in a skin that draws nothing between them."""
    area = grid.grown(_REACH).within(image)
    looks = CellFeatures(image, area)
    x, y = round((grid.x - area.x) / grid.across), round((grid.y - area.y) / grid.down)
    seed = np.zeros(looks.shape, bool)
    seed[y : y + grid.height, x : x + grid.width] = True
    spread = np.abs(looks.tiles[:, 3:-3, 3:-3] - paper).mean((1, 2, 3))
    blank = (spread < _ALIKE / 2).reshape(looks.shape)
    digit = _digits(looks) & (np.abs(looks.paper - paper).max(1) < 4 * _ALIKE)
    flag = looks.scores.argmax(1) == glyphs.FLAG
    tile = looks.boxed & (looks.scores.argmax(1) == glyphs.PLAIN) & ~blank.ravel()
    known = np.concatenate([known, looks.ground[tile & (looks.around(digit & seed.ravel()) > 0)]])
    tile = looks.boxed & ~digit & ~blank.ravel() & (_alike(looks, known) | flag)
    # A number is beside a mine, which tells it from a clock or a counter.
    digit &= looks.around(tile | flag | seed.ravel()) > 0
    tile, digit = tile.reshape(looks.shape), digit.reshape(looks.shape)
    reached = ndimage.binary_propagation(seed, mask=seed | blank | digit | tile)
    rows, columns = np.nonzero(reached & (seed | digit | tile))
    box = [int(v) for v in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]

    def line(cells: Array, side: int, outside: bool) -> Array:
        at = box[side] - (outside if side < 2 else not outside)
        across = cells if side % 2 else cells.T
        start, stop = box[1 - side % 2 :: 2]
        return across[at, start:stop] if 0 <= at < len(across) else np.zeros(1, bool)

    # Zeros may lie beyond a side with no hidden cell, and the page may have their colour.
    shut = [side for side in range(4) if line(tile, side, False).any()]
    page_alike = not shut or any(line(blank, side, True).mean() > 0.5 for side in shut)
    endless = []
    for side in sorted(set(range(4)) - set(shut)):
        if page_alike and line(blank, side, True).mean() > 0.5:
            endless.append(SIDES[side])
        while not page_alike and line(blank, side, True).mean() > 0.8:
            box[side] += 1 if side > 1 else -1
    # Marks on the same paper just outside are cells that were missed, for all that can be told.
    marked = (np.abs(looks.paper - paper).max(1) < _ALIKE) & (spread > _ALIKE / 2)
    marked = (marked & (looks.scores.argmax(1) != glyphs.PLAIN)).reshape(looks.shape)
    endless += [SIDES[side] for side in range(4) if line(marked, side, True).sum() > 1]
    # With so few lines to go by, cells that come out oblong mean a poor fit.
    return area.part(*box), list(SIDES) if abs(grid.across / grid.down - 1) > 0.04 else endless
