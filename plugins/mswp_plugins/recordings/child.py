"""Reads a recording from standard input with ms-toollib, and prints its game as JSON.

It is a script, because ms-toollib aborts the whole process on a damaged file.
"""

import json
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

_MEMORY = 2**30
_FLAGS, _HIT = (11, 14), 15  # ms-toollib's cells: 14 is a flag that a loss showed to be wrong


def _limit() -> None:
    with suppress(ImportError):  # Windows has no such limits
        import resource

        for kind, most in ((resource.RLIMIT_AS, _MEMORY), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # a lower one is in force
                resource.setrlimit(kind, (most, most))


def _cells(board: list[list[int]], *states: int) -> set[tuple[int, int]]:
    return {(x, y) for y, row in enumerate(board) for x, own in enumerate(row) if own in states}


def _clicks(video: Any) -> list[dict[str, Any]]:
    """A click is what moves ms-toollib's counters, or changes the board."""
    clicks: list[dict[str, Any]] = []
    counts = {"reveal": 0, "mark": 0, "chord": 0}
    shown, flags = set[tuple[int, int]](), set[tuple[int, int]]()
    for event in video.events:
        if not event.event.is_mouse():
            continue
        totals, before = event.key_dynamic_params, counts
        counts = {"reveal": totals.left, "mark": totals.right, "chord": totals.double}
        if counts == before and not event.useful_level:
            continue
        if counts["mark"] < before["mark"]:  # that press turned out to begin a chord
            idle = [i for i, click in enumerate(clicks) if click["action"] == "mark"]
            del clicks[idle[-1]]
        mouse, board = event.event.unwrap_mouse(), event.next_game_board.game_board
        x, y = mouse.x // video.pix_size, mouse.y // video.pix_size
        cell = (x, y) if x < video.column and y < video.row else None
        opened = _cells(board, *range(9), _HIT) - shown
        shown |= opened
        toggled = (flags ^ _cells(board, *_FLAGS)) - opened
        made: list[tuple[str, Any]]
        made = [("unmark" if one in flags else "mark", one) for one in sorted(toggled)]
        flags = (flags ^ toggled) - opened
        if not made:
            made = [(action, cell) for action in counts if counts[action] > before[action]]
        for action, at in made:
            own = sorted(opened) if action in ("reveal", "chord") else []
            clicks.append({"action": action, "cell": at, "seconds": event.time, "opened": own})
    if shown != {cell for click in clicks for cell in click["opened"]}:
        raise ValueError("cells opened without a click")
    return clicks


def main(reader: str) -> None:
    _limit()
    video = getattr(import_module("ms_toollib"), reader)(raw_data=sys.stdin.buffer.read())
    video.parse()
    video.analyse()
    video.current_time = 1e9  # past the end, for the final figures
    game = {
        "width": video.column,
        "height": video.row,
        "total": video.mine_num,
        "mines": sorted(_cells(video.board, -1)),
        "seconds": video.rtime,
        "clicks": _clicks(video),
    }
    print("\n" + json.dumps(game))  # on a line of its own, whatever the library has printed


if __name__ == "__main__":
    main(sys.argv[1])
