"""From the results of self-play to what each network should learn."""

from collections.abc import Iterable, Sequence

import numpy as np
from fitting import Floats, Indices, Lessons, Network, centred, moments, ridge, starts_of
from numpy.typing import NDArray
from selfplay import Guesses


def from_results(
    batches: Sequence[Guesses], described: Iterable[Floats], position_features: int
) -> Lessons:
    """`described` has a row of features for each result of each batch."""
    features, results, sizes, kinds = [], [], [], []
    names = sorted({batch.kind.name for batch in batches})
    for batch, rows in zip(batches, described, strict=True):
        listed = rows[:, 0] > 0
        counts = _counts(listed, (batch.cells >= 0).sum(1))
        features.append(rows[listed])
        results.append(batch.results[listed])
        sizes.append(counts)
        kinds.append(np.full(len(counts), names.index(batch.kind.name)))
    features, sizes = np.concatenate(features), np.concatenate(sizes)
    firsts = starts_of(sizes)
    chances = np.concatenate([part[:, 0] for part in results])[firsts]
    scales = _expected(features[firsts, :position_features], chances, np.concatenate(kinds))
    targets = _without_luck(centred(np.concatenate(results), sizes))
    return Lessons(features, targets, np.repeat(scales, sizes), sizes)


def _counts(listed: NDArray[np.bool_], sizes: Indices) -> Indices:
    counts = np.add.reduceat(listed.astype(np.intp), starts_of(sizes))
    return counts[counts > 0]


def _without_luck(results: Floats) -> Floats:
    chances, luck = results[:, 0], results[:, 1:]
    return chances - luck @ ridge(*moments(luck, chances), penalty=1)


def _expected(positions: Floats, chances: Floats, kinds: Indices) -> Floats:
    """Each position's chance to win, by a quadratic fit. It turns log scores into chances."""
    expected = np.zeros_like(chances)
    left, right = np.triu_indices(positions.shape[1])
    for kind in np.unique(kinds):
        rows = positions[kinds == kind]
        terms = np.c_[np.ones(len(rows), np.float32), rows, rows[:, left] * rows[:, right]]
        expected[kinds == kind] = terms @ ridge(*moments(terms, chances[kinds == kind]), penalty=1)
    return expected.clip(0.02, 1)


def from_teacher(teacher: Network, described: Floats, inputs: int) -> Lessons:
    """To guess the teacher's scores from the first features. `described` is positions by slots."""
    listed = described[:, :, 0] > 0
    features, sizes = described[listed], listed.sum(1)
    sizes = sizes[sizes > 0]
    scores = teacher(features[:, : len(teacher.linear)])
    behind = np.repeat(np.maximum.reduceat(scores, starts_of(sizes)), sizes) - scores
    targets = centred(-np.minimum(behind, np.float32(0.15)), sizes)
    return Lessons(features[:, :inputs].copy(), targets, np.ones_like(targets), sizes)
