"""How each cell of a grid looks, in measures that can be compared."""

from copy import copy
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from mswp_plugins.screenshots import glyphs
from mswp_plugins.screenshots.detect_grid import FAINTEST, Borders
from mswp_plugins.screenshots.glyphs import PLAIN, SIDE, Floats
from mswp_plugins.screenshots.grid import Grid, tiles

Array: TypeAlias = NDArray[Any]

UNREAD, HIDDEN = -2, -1
"""With the digits, glyphs.FLAG and glyphs.MINE, these are what a cell can be read as."""

SIMILAR = 8.0
"""Two styles or backgrounds that are nearer than this count as the same."""


class CellFeatures:
    """Each array has an entry for each cell, row by row. Distances are in levels of colour.

    A cell's `style` is how it looks without its glyph. It is `boxed` if it has a border all round.
    `size` is the height or the width of its glyph, whichever is larger.
    """

    def __init__(self, image: Image.Image, grid: Grid) -> None:
        self.image = image
        self.grid = grid
        self.borders = _weakest_borders(image, grid)
        self.tiles = tiles(image, grid)
        self.background = _background(self.tiles)
        self.shapes, self.ink = glyphs.ink(self.tiles, self.background)
        self.scores = glyphs.scores(self.shapes)
        ink = self.shapes[:, 4:-4, 4:-4, 0]
        self.size = np.maximum(_extent(ink.max(1) > 0.45), _extent(ink.max(2) > 0.45))
        self._zoom_in_on_small_digits()
        self.chances = glyphs.chances(self.scores)
        self.names = self.scores.argmax(1)
        bare = self.names == PLAIN  # then the middle is the truest sample
        self.background[bare] = np.median(self.tiles[bare, 7:-7:3, 7:-7:3].reshape(-1, 16, 3), 1)
        self.style = _style(self.tiles, self.background)

    def _zoom_in_on_small_digits(self) -> None:
        """Some skins draw tiny digits, or ring them. Then the middles of the cells read better."""
        drawn = np.flatnonzero(self.scores.argmax(1) != PLAIN)
        chances = glyphs.chances(self.scores[drawn])
        clear = (chances[:, 1:PLAIN].max(1) > 0.98).sum()
        unclear = (chances.max(1) <= 0.98) | (chances.argmax(1) == glyphs.HINT)
        if unclear.sum() <= clear / 3:
            return
        needed = 1.2 * clear + 1
        for margin in (7, 14):
            middles = tiles(self.image, self.grid, margin)[drawn]
            shapes, ink = glyphs.ink(middles, glyphs.background(middles))
            scores = glyphs.scores(shapes)
            chance = glyphs.chances(scores)[:, 1:PLAIN].max(1)
            if (chance > 0.98).sum() > needed:
                digits, needed = chance > 0.9, (chance > 0.98).sum()
                self.shapes[drawn[digits]], self.ink[drawn[digits]] = shapes[digits], ink[digits]
                self.scores[drawn[digits]] = scores[digits]

    def within(self, grid: Grid) -> Array:
        """The cells that are also in a grid on the same lines."""
        rows, columns = np.indices(self.shape)
        left = round((grid.x - self.grid.x) / grid.across)
        top = round((grid.y - self.grid.y) / grid.down)
        inside = (left <= columns) & (columns < left + grid.width)
        inside &= (top <= rows) & (rows < top + grid.height)
        cells: Array = inside.ravel()
        return cells

    def cropped(self, grid: Grid) -> "CellFeatures":
        """The features of a part of the grid."""
        part, cells = copy(self), self.within(grid)
        for name, values in vars(self).items():
            if isinstance(values, np.ndarray):
                setattr(part, name, values[cells])
        part.grid, part.borders = grid, _weakest_borders(self.image, grid)
        return part

    @property
    def shape(self) -> tuple[int, int]:
        return self.grid.height, self.grid.width

    @property
    def boxed(self) -> Array:
        return self.borders >= FAINTEST

    def digits(self, chance: float = 0.9) -> Array:
        """The cells that show one of 1 to 8, with more than this chance."""
        found: Array = self.chances[:, 1:PLAIN].max(1) > chance
        return found

    def around(self, cells: Array) -> Array:
        """For each cell, how many of these cells are its neighbours."""
        ring = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
        counts: Array = ndimage.correlate(cells.reshape(self.shape) * 1, ring, mode="constant")
        return counts.ravel()

    def distance(self, others: Array) -> Array:
        """From each cell's style to the most similar style among the others."""
        return nearest(self.style, self.style[others])

    def middles(self, cells: Array) -> Array:
        """The cells' middles, coarsely and less their background."""
        inner = self.tiles[cells, 6:-6, 6:-6] - self.background[cells, None, None]
        coarse: Array = inner.reshape(-1, 4, 3, 4, 3, 3).mean((2, 4)).reshape(-1, 48)
        return coarse


def nearest(points: Array, others: Array) -> Array:
    """The distance from each point to the nearest of the others. Very many are sampled."""
    others = others[:: len(others) // 700 + 1]
    squares = (points**2).sum(1)[:, None] + (others**2).sum(1) - 2 * points @ others.T
    distances: Array = np.sqrt(np.maximum(squares.min(1, initial=np.inf), 0))
    return distances


def is_number(cells: Array) -> Array:
    return (cells >= 0) & (cells < PLAIN)


def outer_line(cells: Array, side: int) -> Array:
    """The column or row of a two-dimensional array at one of grid.SIDES."""
    line: Array = (cells[:, 0], cells[0], cells[:, -1], cells[-1])[side]
    return line


def _extent(rows: Array) -> Array:
    """In each row, the length from its first true value to its last."""
    lengths: Array = rows.shape[1] - rows.argmax(1) - rows[:, ::-1].argmax(1)
    return lengths


def _weakest_borders(image: Image.Image, grid: Grid) -> Array:
    borders = Borders.of(image, grid)
    # An outermost cell may merge with the frame.
    borders.vertical[:, [0, -1]] = borders.horizontal[[0, -1]] = 255
    return borders.weakest.ravel()


def _background(tiles: Floats) -> Floats:
    """A shadow can darken half of a cell's ring. Then one of its flanks has the commoner colour."""
    flanks = [np.median(tiles[:, 6:-6:2, x], 1) for x in (3, -4)]
    choices = np.stack([glyphs.background(tiles), *flanks], 1)
    inner = tiles[:, 3:-3:2, 3:-3:2].reshape(len(tiles), 1, -1, 3)
    near = (np.abs(inner - choices[:, :, None]) @ np.ones(3, np.float32) < 45).sum(2) * (1.5, 1, 1)
    chosen: Floats = choices[np.arange(len(tiles)), near.argmax(1)]
    return chosen


def _style(tiles: Floats, background: Floats) -> Array:
    """A cell's background, and how each side differs from it, as a bevel does."""
    rim, along = slice(1, 4), np.r_[3:7, SIDE - 7 : SIDE - 3]  # a glyph may reach a side's middle
    turned = [tiles, tiles[:, ::-1], tiles.swapaxes(1, 2), tiles.swapaxes(1, 2)[:, ::-1]]
    sides = [(side[:, rim, along].mean((1, 2)) - background) / 2 for side in turned]
    style: Array = np.concatenate([background, *sides], 1) / np.sqrt(3)
    return style
