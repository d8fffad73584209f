"""The transcript of a game."""

from collections.abc import Iterator

import mswp


def write(solution: mswp.Solution) -> Iterator[str]:
    """A solution's moves, one a line, and how the game ended."""
    written: set[mswp.Step] = set()
    for move in solution:
        comments = [str(step) for step in move.steps if step not in written]
        if move.steps and not comments:
            comments = [f"{'A mine' if move.action == 'mark' else 'Safe'}, as shown above."]
        written.update(move.steps)
        yield "".join(f"# {comment}\n" for comment in comments) + f"{move}\n"
    yield f"game {solution.outcome}\n"
