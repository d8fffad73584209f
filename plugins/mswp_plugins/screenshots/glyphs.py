"""What is drawn on a cell, by its shape alone. training/glyphs/train.py makes the weights."""

from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

SIDE = 24
"""Every cell is resampled to this many pixels a side."""

# The classes 0 to 8 are those digits.
PLAIN, FLAG, HINT, MINE, OTHER = range(9, 14)
CLASSES = 14
KERNELS = (5, 3, 3)

_MIDDLE = slice(5, SIDE - 5)
_RING = np.pad(np.pad(np.zeros((SIDE - 10,) * 2, bool), 2, constant_values=True), 3)
# Fainter ink is not stretched to full contrast, or the noise on a plain cell would be.
_FAINT = 36.0


def background(tiles: Floats) -> Floats:
    """The colour behind each glyph, from a ring near the border: a fat glyph fills the rest."""
    ring = tiles[:, _RING].transpose(0, 2, 1)
    middle: Floats = np.sort(ring, axis=2)[:, :, ring.shape[2] // 2]
    return middle


def ink(tiles: Floats, backgrounds: Floats) -> tuple[Floats, Floats]:
    """Each cell's shape, free of its colours, and the colour of its ink less its background.

    A shape has two planes: how much of the ink a pixel has, and how much of any other colour.
    """
    change = tiles - backgrounds[:, None, None]
    power = np.einsum("nyxc,nyxc->nyx", change, change)
    weight = power[:, _MIDDLE, _MIDDLE] + 1e-3
    weight /= weight.sum((1, 2), keepdims=True)
    colour = np.einsum("nyx,nyxc->nc", weight, change[:, _MIDDLE, _MIDDLE])
    strength = np.sqrt(np.einsum("nyx,nyx->n", weight, power[:, _MIDDLE, _MIDDLE]))
    unit = colour / (np.linalg.norm(colour, axis=1, keepdims=True) + 1e-3)
    along = np.einsum("nyxc,nc->nyx", change, unit)
    across = np.sqrt(np.maximum(power - along**2, 0))
    shape = np.stack([along, across], -1) / np.maximum(strength, _FAINT)[:, None, None, None]
    return np.clip(shape, -1.5, 1.5).astype(np.float32), colour


def patches(planes: Floats, kernel: int) -> Floats:
    """The windows of a convolution with a stride of 2, each as one vector."""
    margin = (kernel // 2, kernel // 2)
    padded = np.pad(planes, ((0, 0), margin, margin, (0, 0)))
    windows = sliding_window_view(padded, (kernel, kernel), (1, 2))[:, ::2, ::2]
    return windows.transpose(0, 1, 2, 4, 5, 3).reshape(*windows.shape[:3], -1)


def layers(weights: list[Floats], shapes: Floats) -> list[tuple[Floats, Floats]]:
    """The input and the output of each layer. The last output holds the classes' scores."""
    steps = []
    values = shapes
    for i, (matrix, bias) in enumerate(zip(weights[::2], weights[1::2], strict=True)):
        given = patches(values, KERNELS[i]) if i < len(KERNELS) else values.reshape(len(values), -1)
        values = (given.reshape(-1, len(matrix)) @ matrix + bias).reshape(*given.shape[:-1], -1)
        if 2 * i + 2 < len(weights):
            values = np.maximum(values, 0)
        steps.append((given, values))
    return steps


def chances(scores: Floats) -> Floats:
    """Scores as chances that sum to 1."""
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Floats = raised / raised.sum(-1, keepdims=True)
    return shares


def scores(shapes: Floats) -> Floats:
    """A score for each class, for each shape: the logarithm of its chance, up to a constant."""
    parts = (shapes[start : start + 256] for start in range(0, len(shapes), 256))
    return np.concatenate([layers(_weights(), part)[-1][1] for part in parts])


@cache
def _weights() -> list[Floats]:
    with files(__package__).joinpath("glyphs.npz").open("rb") as file, np.load(file) as arrays:
        return [arrays[name].astype(np.float32) for name in arrays.files]
