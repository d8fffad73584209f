"""The transcript of a game."""

from collections.abc import Iterator

import mswp


def write(solution: mswp.Solution) -> Iterator[str]:
    """A solution's moves, one a line, and how the game ended."""
    for move in solution:
        yield f"# {move.reason}\n{move}\n" if move.reason else f"{move}\n"
    yield f"game {solution.outcome}\n"
