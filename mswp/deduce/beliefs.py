"""Belief propagation: rough odds for every cell, which only steer the sampler."""

from collections import defaultdict
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mswp.deduce.constraints import Problem
from mswp.limits import Deadline

Floats: TypeAlias = NDArray[np.float64]

_ROUNDS = 40
_SUREST = 7.0  # in log odds: no belief may rule a value out


class Beliefs(NamedTuple):
    bias: float
    """The log odds of a mine, before any number, at which the expected total is right."""
    chances: Floats
    cavities: list[Floats]
    """For each constraint, its cells' chances according to everything else."""


def beliefs(problem: Problem, size: int, density: float, deadline: Deadline) -> Beliefs:
    """Beliefs for a problem whose constrained cells are numbered from 0 to `size`."""
    alike = defaultdict(list)
    for place, constraint in enumerate(problem.constraints):
        alike[len(constraint.cells), constraint.mines].append(place)
    members = {
        shape: np.array([problem.constraints[place].cells for place in places])
        for shape, places in alike.items()
    }
    messages = {shape: np.zeros(cells.shape) for shape, cells in members.items()}
    evidence, bias = np.zeros(size), float(np.log(density / (1 - density)))
    cavities: dict[tuple[int, int], Floats] = {}
    for _ in range(_ROUNDS):
        deadline.check()
        if problem.total is not None:
            bias = _bias(evidence, len(problem.free), problem.total)
        for shape, cells in members.items():
            cavities[shape] = _chance(bias + evidence[cells] - messages[shape])
            change = (_messages(cavities[shape], shape[1]) - messages[shape]) / 2
            messages[shape] += change
            np.add.at(evidence, cells, change)
    by_place = {p: cavities[shape][i] for shape in alike for i, p in enumerate(alike[shape])}
    return Beliefs(bias, _chance(bias + evidence), [by_place[p] for p in sorted(by_place)])


def tails(chances: Floats, most: int) -> Floats:
    """`[i, ..., k]` is the chance that the cells from `i` on hold k mines, for k up to `most`."""
    cells = chances.shape[-1]
    table = np.zeros((cells + 1, *chances.shape[:-1], most + 1))
    table[cells, ..., 0] = 1
    for i in reversed(range(cells)):
        table[i] = table[i + 1] * (1 - chances[..., i, None])
        table[i, ..., 1:] += table[i + 1, ..., :-1] * chances[..., i, None]
    return table


def _messages(cavities: Floats, mines: int) -> Floats:
    """The log odds that each constraint gives each of its cells."""
    after, before = tails(cavities, mines)[1:], tails(cavities[:, ::-1], mines)[:0:-1]
    if_safe = (before * after[..., ::-1]).sum(-1)
    if_mine = (before[..., :-1] * after[..., -2::-1]).sum(-1)
    odds: Floats = np.log((if_mine + 1e-300) / (if_safe + 1e-300)).T
    return np.clip(odds, -_SUREST, _SUREST)


def _chance(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -_SUREST, _SUREST)))
    return chances


def _bias(evidence: Floats, free: int, total: int) -> float:
    low, high = -_SUREST, _SUREST
    for _ in range(16):
        middle = (low + high) / 2
        expected = _chance(middle + evidence).sum() + free / (1 + np.exp(-middle))
        low, high = (middle, high) if expected < total else (low, middle)
    return (low + high) / 2
