"""Fitting a network to the differences between the candidates of each position."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

BATCH = 1024


@dataclass(frozen=True)
class Lessons:
    """A row for each candidate. Those of a position are adjacent, and `sizes` counts them.

    A network should give `scale * score == target`, up to a constant of each position.
    """

    features: Floats
    targets: Floats
    scales: Floats
    sizes: Indices


@dataclass
class Network:
    """The same as Network in mswp/kernel/guess/network.hpp."""

    hidden: Floats
    bias: Floats
    output: Floats
    linear: Floats

    def __call__(self, features: Floats) -> Floats:
        return np.concatenate(
            [
                np.maximum(part @ self.hidden + self.bias, 0) @ self.output + part @ self.linear
                for part in np.array_split(features, 1 + len(features) // 8192)
            ]
        )

    def parts(self) -> list[Floats]:
        return [self.hidden, self.bias, self.output, self.linear]

    def packed(self) -> bytes:
        return b"".join(part.tobytes() for part in self.parts())


def starts_of(sizes: Indices) -> Indices:
    return np.cumsum(sizes) - sizes


def centred(rows: Floats, sizes: Indices) -> Floats:
    """Less the mean of each position."""
    sums = np.add.reduceat(rows, starts_of(sizes))
    return rows - np.repeat((sums.T / sizes.astype(np.float32)).T, sizes, axis=0)


def moments(inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """The two sides of the normal equations."""
    return (inputs.T @ inputs).astype(np.float64), (inputs.T @ targets).astype(np.float64)


def ridge(gram: Floats, cross: Floats, penalty: float) -> Floats:
    return np.linalg.solve(gram + penalty * np.eye(len(gram)), cross).astype(np.float32)


def _batch(lessons: Lessons, starts: Indices, positions: Indices) -> Lessons:
    sizes = lessons.sizes[positions]
    rows = np.repeat(starts[positions] - starts_of(sizes), sizes) + np.arange(sizes.sum())
    return Lessons(lessons.features[rows], lessons.targets[rows], lessons.scales[rows], sizes)


def fit_linear(lessons: Lessons) -> Floats:
    starts, sums = starts_of(lessons.sizes), []
    for positions in np.array_split(np.arange(len(starts)), 1 + len(starts) // BATCH):
        part = _batch(lessons, starts, positions)
        sums.append(
            moments(centred(part.features, part.sizes) * part.scales[:, None], part.targets)
        )
    return ridge(*map(sum, zip(*sums, strict=True)), penalty=1)


def fit(
    lessons: Lessons,
    units: int,
    rng: np.random.Generator,
    steps: int,
    rate: float = 0.003,
    decay: float = 0.1,
) -> Network:
    """Least squares for the linear term, then AdamW for what it leaves."""
    sample = lessons.features[:: 1 + len(lessons.features) // 200_000]
    mean, spread = sample.mean(0), sample.std(0) + np.float32(0.02)
    linear = fit_linear(lessons)
    inputs, unit = len(mean), np.float32(0.01)  # the net works in hundredths of a score
    net = Network(
        rng.normal(0, 0.5 / inputs**0.5, (inputs, units)).astype(np.float32),
        *(np.zeros(size, np.float32) for size in (units, units, inputs)),
    )
    average = Network(*map(np.copy, net.parts()))
    speeds, powers = ([np.zeros_like(part) for part in net.parts()] for _ in range(2))
    starts, order = starts_of(lessons.sizes), np.arange(0)
    for step in range(1, steps + 1):
        if len(order) < BATCH:
            order = rng.permutation(len(starts))
        batch, order = _batch(lessons, starts, order[:BATCH]), order[BATCH:]
        x = (batch.features - mean) / spread
        active = np.maximum(x @ net.hidden + net.bias, 0)
        scores = batch.features @ linear + unit * (active @ net.output + x @ net.linear)
        error = centred(scores * batch.scales - batch.targets, batch.sizes) * batch.scales
        back = (active > 0) * error[:, None]
        slopes = [(x.T @ back) * net.output, back.sum(0) * net.output, error @ active, error @ x]
        pace = rate * min(1, step / 100) * (1.05 - step / steps)
        for part, slope, speed, power, kept in zip(
            net.parts(), slopes, speeds, powers, average.parts(), strict=True
        ):
            speed += 0.1 * (slope - speed)
            power += max(0.002, 1 / step) * (slope * slope - power)
            part -= pace * (speed / (np.sqrt(power) + 1e-8) + decay * part)
            kept += min(1, 5 / step) * (part - kept)
    hidden = average.hidden / spread[:, None]
    return Network(
        hidden,
        average.bias - mean @ hidden,
        average.output * unit,
        linear + average.linear * unit / spread,
    )


def fit_decorrelated(
    lessons: Lessons, units: int, rng: np.random.Generator, steps: int, rate: float, decay: float
) -> Network:
    """Many features are nearly alike, and `fit` is slow to learn from what sets them apart.

    So this mixes them into nearly uncorrelated ones, in place, and folds that into the network.
    """
    sample = lessons.features[:: 1 + len(lessons.features) // 200_000]
    spread = sample.std(0) + 0.02
    variances, axes = np.linalg.eigh(np.cov((sample / spread).T))
    mix = ((axes / np.sqrt(variances + 0.3)) @ axes.T / spread[:, None]).astype(np.float32)
    for part in np.array_split(lessons.features, 1 + len(lessons.features) // 8192):
        part[:] = part @ mix
    net = fit(lessons, units, rng, steps, rate, decay)
    return Network(mix @ net.hidden, net.bias, net.output, mix @ net.linear)
