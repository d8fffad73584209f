"""A grid's place in a picture, and its cells cut out at one size."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from mswp_plugins.screenshots.glyphs import SIDE, Floats

SIDES = ("left", "top", "right", "bottom")


@dataclass(frozen=True)
class Grid:
    """The top left corner and the size of a cell, in pixels, and the number of cells."""

    x: float
    y: float
    across: float
    down: float
    width: int
    height: int

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.x + self.across * self.width, self.y + self.down * self.height

    def part(self, left: int, top: int, right: int, bottom: int) -> "Grid":
        """These columns and rows, which may lie outside it."""
        x, y = self.x + left * self.across, self.y + top * self.down
        return replace(self, x=x, y=y, width=right - left, height=bottom - top)

    def grown(self, margin: int) -> "Grid":
        return self.part(-margin, -margin, self.width + margin, self.height + margin)

    def within(self, image: Image.Image) -> "Grid":
        """The cells that are in the picture. A tight crop may shave a little off them."""
        left = max(0, math.ceil(-self.x / self.across - 0.2))
        top = max(0, math.ceil(-self.y / self.down - 0.2))
        right = min(self.width, math.floor((image.width - self.x) / self.across + 0.2))
        bottom = min(self.height, math.floor((image.height - self.y) / self.down + 0.2))
        return self.part(left, top, right, bottom)

    def moved(self, side: int, by: int = 1) -> "Grid":
        """With more lines of cells at one of SIDES, or with fewer."""
        left, top, right, bottom = (by if side == other else 0 for other in range(4))
        return self.part(-left, -top, self.width + right, self.height + bottom)

    def beyond(self, side: int, image: Image.Image) -> "Grid | None":
        """The line of cells just outside one of SIDES, if the picture holds it."""
        lines = self.height if side % 2 else self.width
        line = self.moved(side).moved((side + 2) % 4, -lines).within(image)
        return line if min(line.width, line.height) > 0 else None

    def offset(self, other: "Grid") -> float:
        """How far the other grid's sides are from this one's lines at most, in cells."""
        steps = np.subtract(other.box, (self.x, self.y) * 2) / ((self.across, self.down) * 2)
        return float(np.abs(steps - steps.round()).max())

    def holds(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.box
        return left <= x <= right and top <= y <= bottom

    def shared(self, other: "Grid") -> float:
        """How much of the smaller grid lies in the larger."""
        a, b = self.box, other.box
        wide, high = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
        area = min(g.width * g.across * g.height * g.down for g in (self, other))
        return max(wide, 0) * max(high, 0) / area

    def __str__(self) -> str:
        left, top, right, bottom = (max(0, round(value)) for value in self.box)
        return f"{self.width}x{self.height} cells from pixel {left},{top} to {right},{bottom}"


def resampled(image: Image.Image, grid: Grid, side: int = SIDE) -> Image.Image:
    """The grid at `side` pixels a cell. Beyond the picture, its outermost pixels repeat."""
    left, top, right, bottom = grid.box
    x0, y0 = max(0, math.floor(left) - 4), max(0, math.floor(top) - 4)
    x1, y1 = min(image.width, math.ceil(right) + 4), min(image.height, math.ceil(bottom) + 4)
    part = image.crop((x0, y0, x1, y1))
    pad = [max(0, math.ceil(v)) for v in (x0 - left, y0 - top, right - x1, bottom - y1)]
    if any(pad):
        part = Image.fromarray(np.pad(np.asarray(part), [pad[1::2], pad[::2], [0, 0]], "edge"))
    x0, y0 = x0 - pad[0], y0 - pad[1]
    box = left - x0, top - y0, right - x0, bottom - y0
    size = grid.width * side, grid.height * side
    return part.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=2)


def tiles(image: Image.Image, grid: Grid, margin: int = 0) -> Floats:
    """The cells row by row, as SIDE by SIDE pixels. A `margin` is cut off, to zoom in on them."""
    side = SIDE + 2 * margin
    cells = np.asarray(resampled(image, grid, side)).reshape(grid.height, side, grid.width, side, 3)
    middles = cells[:, margin : margin + SIDE, :, margin : margin + SIDE]
    return middles.swapaxes(1, 2).reshape(-1, SIDE, SIDE, 3).astype(np.float32)
