"""Train the network that names what a screenshot's cell shows, on cells that sheets.py draws.

    OPENBLAS_NUM_THREADS=1 python training/glyphs/train.py

It needs the fonts in shapes.FONTS, and writes plugins/mswp_plugins/screenshots/glyphs.npz.
"""

import argparse
import math
import time
from pathlib import Path
from random import Random

import numpy as np
from sheets import sheet

from mswp_plugins.screenshots import glyphs

WEIGHTS = Path(__file__).parents[2] / "plugins/mswp_plugins/screenshots/glyphs.npz"
SIZES = [(50, 24), (216, 48), (432, 64), (576, 128), (128, glyphs.CLASSES)]
BATCH, RATE, DECAY = 96, 3e-3, 0.03
PACKED = 80  # shapes are kept as bytes, at this many to the unit


def draw(count, seed):
    rng, shapes, labels = Random(seed), [], []
    while len(labels) < count:
        tiles, more = sheet(rng)
        shapes.append(
            np.round(glyphs.ink(tiles, glyphs.background(tiles))[0] * PACKED).astype(np.int8)
        )
        labels += more
    return np.concatenate(shapes), np.array(labels)


def gradients(weights, shapes, labels):
    steps = glyphs.layers(weights, shapes)
    slope = glyphs.chances(steps[-1][1])
    slope[np.arange(len(labels)), labels] -= 1
    found = []
    for i in reversed(range(len(steps))):
        matrix, given = weights[2 * i], steps[i][0]
        slope = slope.reshape(-1, matrix.shape[1])
        found += [slope.sum(0), given.reshape(-1, len(matrix)).T @ slope]
        if i:
            slope, below = slope @ matrix.T, steps[i - 1][1]
            if i < len(glyphs.KERNELS):
                slope = scatter(slope, below.shape, glyphs.KERNELS[i])
            slope = slope.reshape(below.shape) * (below > 0)
    return found[::-1]


def scatter(slope, shape, kernel):
    """The reverse of `glyphs.patches`: each window's slope, added back where it came from."""
    count, side, _, planes = shape
    slope = slope.reshape(count, side // 2, side // 2, kernel, kernel, planes)
    padded = np.zeros((count, side + kernel, side + kernel, planes), np.float32)
    for y, x in np.ndindex(kernel, kernel):
        padded[:, y : y + side : 2, x : x + side : 2] += slope[:, :, :, y, x]
    return padded[:, kernel // 2 : kernel // 2 + side, kernel // 2 : kernel // 2 + side]


def fit(shapes, labels, epochs):
    """AdamW, with a short warm-up and a cosine decay."""
    rng = np.random.default_rng(0)
    weights = []
    for size in SIZES:
        weights += [rng.normal(0, math.sqrt(2 / size[0]), size), np.zeros(size[1])]
    weights = [w.astype(np.float32) for w in weights]
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    order = np.concatenate([rng.permutation(len(labels)) for _ in range(epochs)])
    steps = len(order) // BATCH
    for step in range(steps):
        batch = order[step * BATCH : (step + 1) * BATCH]
        rate = RATE * min(1, step / 300) * (1 + math.cos(math.pi * step / steps)) / 2
        slopes = gradients(weights, shapes[batch] / np.float32(PACKED), labels[batch])
        for w, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            slope += 1e-10  # keeps a dead unit's averages from going subnormal, which is slow
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            w -= rate * (mean / (np.sqrt(square) + 1e-5) + DECAY * w)
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=400_000)
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    shapes, labels = draw(options.cells, seed=1)
    print(f"drawn after {time.process_time():.0f} s", flush=True)
    weights = fit(shapes, labels, options.epochs)
    np.savez_compressed(options.output, *(w.astype(np.float16) for w in weights))
    shapes, labels = draw(5000, seed=2)
    chances = glyphs.chances(glyphs.layers(weights, shapes / np.float32(PACKED))[-1][1])
    right, sure = chances.argmax(1) == labels, chances.max(1) > 0.99
    print(f"new cells: {right.mean():.2%} right; of those over 0.99, {right[sure].mean():.2%}")
    print(f"done after {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
