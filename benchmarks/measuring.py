"""What the benchmarks share: seeded inputs, a clock, and a line for each target."""

import time
from collections.abc import Callable, Iterator
from itertools import count

import mswp


def seconds(work: Callable[..., object], *arguments: object, **keywords: object) -> float:
    began = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - began


def report(what: str, measured: float, unit: str, target: float | None = None) -> None:
    """Print a figure, and whether it stays within its target."""
    verdict = "" if target is None else f"  {'met' if measured <= target else 'MISSED'}: {target:g}"
    print(f"{what:<58}{measured:>9.3g} {unit:<3}{verdict}", flush=True)


def expert_boards(seed: int) -> Iterator[mswp.Board]:
    """Uniform expert boards, with a safe corner revealed."""
    return map(mswp.simulate("expert", games=0, seed=seed, strategy="safest").board, count())


def stuck_positions(seed: int) -> Iterator[mswp.Position]:
    """Every position in which `safest` has to guess, in expert games."""
    for board in expert_boards(seed):
        game = mswp.Game(board)
        for move in mswp.solve(board, engine="count", strategy="safest"):
            if move.guess:
                yield game.position
            getattr(game, move.action)(move.cell)
