"""The transcript of a game."""

from collections.abc import Iterator

import mswp


def write(solution: mswp.Solution) -> Iterator[str]:
    """A solution's moves, one a line, and how the game ended."""
    last = None
    for move in solution:
        comments = [f"# {step}\n" for step in move.steps if step is not last]
        last = move.steps[-1] if move.steps else None
        yield f"{''.join(comments)}{move}\n"
    yield f"game {solution.outcome}\n"
