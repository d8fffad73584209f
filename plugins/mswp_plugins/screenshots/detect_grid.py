"""The grids in a picture, each to its full extent."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from mswp_plugins.screenshots import periods
from mswp_plugins.screenshots.glyphs import SIDE
from mswp_plugins.screenshots.grid import Grid, resampled

FEWEST, MOST = 4, 200
"""The bounds on a board's side, in cells."""

_TRIES = 120
FAINTEST = 3.5


@dataclass(frozen=True)
class Borders:
    """How strong a line runs along each side of each cell, in levels of colour."""

    vertical: NDArray[Any]  # rows by columns + 1
    horizontal: NDArray[Any]  # rows + 1 by columns

    @classmethod
    def of(cls, image: Image.Image, grid: Grid) -> "Borders":
        half = grid.x - grid.across / 2, grid.y - grid.down / 2
        shifted = Grid(*half, grid.across, grid.down, grid.width + 1, grid.height + 1)
        flat = resampled(image, shifted)
        w, h, start = flat.width, flat.height, SIDE // 2 + 2
        vertical = _lines(np.asarray(flat.reduce((1, 4), (0, start, w, h - SIDE + start))))
        horizontal = np.asarray(flat.reduce((4, 1), (start, 0, w - SIDE + start, h)))
        borders = cls(vertical, _lines(horizontal.swapaxes(0, 1)).T)
        # The picture's own edge closes a cell too.
        left, top, right, bottom = grid.box
        borders.vertical[:, 0] += 255 * (left < grid.across / 5)
        borders.vertical[:, -1] += 255 * (image.width - right < grid.across / 5)
        borders.horizontal[0] += 255 * (top < grid.down / 5)
        borders.horizontal[-1] += 255 * (image.height - bottom < grid.down / 5)
        return borders

    @property
    def weakest(self) -> NDArray[Any]:
        """Of each cell's four sides."""
        sides = [
            self.vertical[:, 1:],
            self.vertical[:, :-1],
            self.horizontal[1:],
            self.horizontal[:-1],
        ]
        least: NDArray[Any] = np.min(sides, 0)
        return least


def _lines(pixels: NDArray[Any]) -> NDArray[Any]:
    """The step in colour that holds along the middle half of each cell's side."""
    rows, columns = len(pixels) // 6, pixels.shape[1] // SIDE
    near = pixels.reshape(rows, 6, columns, SIDE, 3)[:, 1:4, :, 6:-6].transpose(1, 3, 4, 0, 2)
    near = np.ascontiguousarray(near, np.int16)
    step = near[:, 3:] - near[:, :-3]
    strength: NDArray[Any] = np.maximum(step.min(0), -step.max(0)).max((0, 1))
    return strength


def grids(image: Image.Image) -> list[Grid]:
    """Every grid of boxed cells, whatever is in them."""
    found: list[Grid] = []
    tried: list[Grid] = []
    for rough in periods.candidates(image):
        left, top, right, bottom = rough.box
        x, y = (left + right) / 2, (top + bottom) / 2
        if any(g.shared(rough) > 0.1 and rough.across > 0.6 * g.across for g in found):
            continue
        if any(g.holds(x, y) and abs(g.across / rough.across - 1) < 0.08 for g in tried):
            continue
        if len(tried) == _TRIES:
            break
        tried.append(rough)
        if grid := _spread(image, rough):
            # A grid of every other line gives way to that of every line.
            same = [g for g in found if g.shared(grid) > 0.5]
            if all(g.width * g.height < grid.width * grid.height for g in same):
                found = [g for g in found if g not in same] + [grid]
    return sorted(found, key=lambda grid: -grid.width * grid.height)


def _spread(image: Image.Image, grid: Grid) -> Grid | None:
    """Follow boxed cells outwards, and fit the grid anew as it grows."""
    margins = [2] * 4
    for _ in range(9):
        grid = periods.fitted(image, grid)
        left, top, right, bottom = margins
        area = grid.part(-left, -top, grid.width + right, grid.height + bottom).within(image)
        if min(area.width, area.height) < FEWEST:
            return None
        borders = Borders.of(image, area)
        pieces, _ = ndimage.label(borders.weakest >= FAINTEST)
        x, y = round((grid.x - area.x) / grid.across), round((grid.y - area.y) / grid.down)
        inside = pieces[max(y, 0) : y + grid.height, max(x, 0) : x + grid.width]
        if np.count_nonzero(inside) < max(6, inside.size / 8):
            return None
        rows, columns = np.nonzero(pieces == np.bincount(inside[inside > 0]).argmax())
        box = [int(v) for v in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]
        grid = area.part(*box)
        if max(grid.width, grid.height) > MOST:
            return None
        room = grid.grown(1).within(image)
        more = np.abs(np.subtract(room.box, grid.box)) > 1
        more &= np.equal(box, (0, 0, area.width, area.height))
        if not more.any():
            grid = _trimmed(area, borders, box)
            return periods.fitted(image, grid) if min(grid.width, grid.height) >= FEWEST else None
        sizes = [grid.width, grid.height] * 2
        margins = [max(4, size) if on else 1 for on, size in zip(more, sizes, strict=True)]
    return None


def _trimmed(area: Grid, borders: Borders, box: list[int]) -> Grid:
    """Without the outer lines where something near the board happens to be boxed."""
    while min(box[2] - box[0], box[3] - box[1]) >= FEWEST:
        left, top, right, bottom = box
        weakest = borders.weakest[top:bottom, left:right]
        boxed = weakest >= max(FAINTEST, np.quantile(weakest, 0.3) / 4)
        shares = [line.mean() for line in (boxed[:, 0], boxed[0], boxed[:, -1], boxed[-1])]
        if min(shares) >= 0.6:
            break
        side = int(np.argmin(shares))
        box[side] += 1 if side < 2 else -1
    return area.part(*box)
