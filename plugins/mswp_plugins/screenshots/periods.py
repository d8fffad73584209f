"""Where a picture repeats itself across and down, and the exact period and phase there."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mswp_plugins.screenshots.grid import Grid

SMALLEST = 9
"""The side of the smallest cell that is looked for, in pixels."""

# Each halving of the picture is searched for periods from SMALLEST to _LONGEST, in windows of two
# blocks a side.
_LONGEST, _BLOCK = 20, 32
_ALIKE = 0.3
_STRETCH = 1.2
# A faint line must count nearly as much as the edge of a digit.
_EDGE = (np.arange(256) ** 2 / (np.arange(256) ** 2 + 25.0)).astype(np.float32)


def candidates(image: Image.Image) -> list[Grid]:
    """Rough grids of a few cells, the most regular first."""
    found: list[tuple[float, Grid]] = []
    whole, scale = list(_whole_picture(image)), 1
    while min(image.size) >= 4 * SMALLEST:
        found += _windows(image, scale)
        image, scale = image.reduce(2), scale * 2
    return [grid for _, grid in sorted(found, key=lambda pair: -pair[0])] + whole


def _whole_picture(image: Image.Image) -> Iterator[Grid]:
    """A crop that is full of fat digits has edges everywhere, but its mean colours still repeat."""
    longest = min(image.size) // 4
    if longest <= SMALLEST:
        return
    alike = np.zeros(longest + 2)
    for size in ((image.width, 1), (1, image.height)):
        colours = np.asarray(image.resize(size, Image.Resampling.BOX), float).reshape(-1, 3)
        steps = colours[2:] - colours[:-2]
        power = (np.abs(np.fft.rfft(steps, 2 * len(steps), axis=0)) ** 2).sum(1)
        correlation = np.fft.irfft(power)[: longest + 2]
        alike += correlation / (correlation[0] + 1) / 2
    period = SMALLEST + int(alike[SMALLEST:].argmax())
    if alike[period] > _ALIKE:
        columns, rows = (min(side // period, 6) for side in image.size)
        x, y = (image.width - columns * period) / 2, (image.height - rows * period) / 2
        yield Grid(x, y, period, period, columns, rows)


def _windows(image: Image.Image, scale: int) -> Iterator[tuple[float, Grid]]:
    across, score = _periods(_edges(np.asarray(image.reduce((1, 4)))))
    down, other = (a.T for a in _periods(_edges(np.asarray(image.reduce((4, 1))).swapaxes(0, 1))))
    score = np.minimum(score, other)
    score[np.maximum(across, down) > _STRETCH * np.minimum(across, down)] = 0
    for row, column in np.argwhere(score > _ALIKE).tolist():
        x, y = float(across[row, column]), float(down[row, column])
        corner = column * _BLOCK * scale, row * _BLOCK * scale
        cells = round(2 * _BLOCK / x), round(2 * _BLOCK / y)
        yield float(score[row, column]), Grid(*corner, x * scale, y * scale, *cells)


def _edges(pixels: NDArray[Any]) -> NDArray[Any]:
    """How clearly the colour changes across each pixel, from 0 to 1."""
    edges: NDArray[Any] = _EDGE[colour_change(pixels)]
    return edges


def colour_change(pixels: NDArray[Any]) -> NDArray[Any]:
    """From each pixel's left neighbour to its right one, so that a stipple counts as flat."""
    change = np.zeros(pixels.shape[:2], np.uint8)
    for plane in np.ascontiguousarray(pixels.transpose(2, 0, 1)):
        step = np.maximum(plane[:, 2:], plane[:, :-2]) - np.minimum(plane[:, 2:], plane[:, :-2])
        np.maximum(change[:, 1:-1], step, out=change[:, 1:-1])
    return change


def _periods(edges: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each window, the period of its vertical lines, and their autocorrelation there."""
    tall = _BLOCK // 4
    rows, columns = max(2, -(-len(edges) // tall)), max(2, -(-edges.shape[1] // _BLOCK))
    edges = np.pad(edges, [(0, rows * tall - len(edges)), (0, columns * _BLOCK - edges.shape[1])])
    bands = edges.reshape(rows, tall, -1).mean(1)
    bands = ((bands[1:] + bands[:-1]) / 2) ** 2
    bands[:, 1:-1] = (bands[:, :-2] + bands[:, 2:]) / 4 + bands[:, 1:-1] / 2
    blocks = bands.reshape(rows - 1, columns, _BLOCK)
    profile = np.concatenate([blocks[:, :-1], blocks[:, 1:]], -1)
    profile -= profile.mean(-1, keepdims=True)
    size = 2 * _BLOCK
    lags = np.arange(_LONGEST + 2)
    alike = np.fft.irfft(np.abs(np.fft.rfft(profile, 96)) ** 2)[..., lags] / (size - lags)
    alike /= alike[..., :1] + 0.002
    before, at, after = (alike[..., SMALLEST + i : _LONGEST + 1 + i] for i in (-1, 0, 1))
    peaks = np.where((at >= before) & (at > after), at, 0)
    # Twice the period fits as well as the period does.
    first = (peaks >= 0.75 * peaks.max(-1, keepdims=True)).argmax(-1)[..., None]
    before, at, after, peak = (
        np.take_along_axis(values, first, -1)[..., 0] for values in (before, at, after, peaks)
    )
    between = (after - before) / (2 * np.maximum(2 * at - before - after, 1e-6))
    return SMALLEST + first[..., 0] + np.clip(between, -0.5, 0.5), peak


def fitted(image: Image.Image, grid: Grid) -> Grid:
    """The grid, moved and stretched a little so that it lies on the picture's lines."""
    left, top, right, bottom = grid.box
    # The outermost lines merge with the frame, so they are used only where lines are few.
    wide, high = grid.across * (0.5 - (grid.width > 4)), grid.down * (0.5 - (grid.height > 4))
    left, right = max(0, left - wide), min(image.width, right + wide)
    top, bottom = max(0, top - high), min(image.height, bottom + high)
    left, top = round(left), round(top)
    part = image.crop((left, top, round(right), round(bottom)))
    scale = max(1, round(grid.across / 24))
    along = max(1, round(grid.across / 8))
    vertical = np.asarray(part.reduce((scale, along)))
    horizontal = np.asarray(part.reduce((along, scale))).swapaxes(0, 1)
    x, across = _comb(vertical, (grid.x - left) / scale, grid.across / scale, grid.width)
    y, down = _comb(horizontal, (grid.y - top) / scale, grid.down / scale, grid.height)
    x, y = left + x * scale, top + y * scale
    return Grid(x, y, across * scale, down * scale, grid.width, grid.height)


def _comb(pixels: NDArray[Any], start: float, period: float, cells: int) -> tuple[float, float]:
    """The start and the period, near those given, at which the vertical lines pile up best."""
    change = colour_change(pixels).astype(np.float32)
    # On textured cells, only what stands out from the texture is a line.
    faint = max(5, 2 * float(np.quantile(change[::4], 0.35)))
    vertical, horizontal = (
        (c**2 / (c**2 + faint**2)).mean(0)
        for c in (change, colour_change(pixels.swapaxes(0, 1)).T.astype(np.float32))
    )
    places = np.arange(len(vertical)) + 0.5
    # Glyphs have vertical edges too, but horizontal ones with them.
    lines = vertical**2 - horizontal * vertical.max()
    middle = start + period * cells / 2
    found = _period(lines, period, min(0.08, 0.5 / cells))
    at = np.angle(((lines - lines.mean()) * np.exp(2j * np.pi * places / found)).sum())
    at = found * (at / (2 * np.pi) + round(middle / found - at / (2 * np.pi)))
    # A boundary is a bunch of edges, such as two bevels. Fit a straight line to their middles.
    for _ in range(3):
        index = np.round((places - at) / found)
        off = np.abs(places - at - index * found) / found
        weights = vertical**3 * np.clip((0.27 - off) / 0.1, 0, 1) * (np.abs(index) <= cells)
        index = (index - index.min()).astype(int)
        totals = np.bincount(index, weights) + 1e-9
        centres = np.bincount(index, weights * places) / totals
        seen = totals > 0.1 * np.median(totals) + 1e-6
        if seen.sum() < 3:
            break
        steps = np.round((centres[seen] - at) / found)
        sure = np.sqrt(np.minimum(totals, np.median(totals))[seen])
        found, at = np.polyfit(steps, centres[seen], 1, w=sure)
    return float(at + found * round((middle - found * cells / 2 - at) / found)), float(found)


def _period(profile: NDArray[Any], near: float, reach: float) -> float:
    """The period whose first few harmonics are strongest."""
    size = 2 ** math.ceil(math.log2(len(profile) * 32))
    power = np.abs(np.fft.fft(profile - profile.mean(), size)) ** 2
    bins = np.arange(round(size / near * (1 - reach)), round(size / near * (1 + reach)) + 1)
    return float(size / bins[power[np.outer(bins, np.arange(1, 5)) % size].sum(1).argmax()])
