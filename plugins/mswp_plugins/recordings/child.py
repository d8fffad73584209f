"""Reads a recording from standard input with ms-toollib, and prints its contents as JSON.

It is a script, because ms-toollib aborts the whole process on a damaged file.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

_MEMORY = 2**30
_MINE = -1


def _limit_resources() -> None:
    with suppress(ImportError):  # Windows has no such limits
        import resource

        for kind, most in ((resource.RLIMIT_AS, _MEMORY), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # a lower one is in force
                resource.setrlimit(kind, (most, most))


def _button_events(video: Any) -> Iterator[tuple[float, str, int, int]]:
    for event in video.events:
        if event.event.is_mouse() and (mouse := event.event.unwrap_mouse()).mouse != "mv":
            yield event.time, mouse.mouse, mouse.x // video.pix_size, mouse.y // video.pix_size


def main(reader: str) -> None:
    _limit_resources()
    toollib = import_module("ms_toollib")
    video = getattr(toollib, reader)(raw_data=sys.stdin.buffer.read())
    video.parse()
    rows = video.board
    game = {
        "width": video.column,
        "height": video.row,
        "total": video.mine_num,
        "mines": [(x, y) for y, row in enumerate(rows) for x, n in enumerate(row) if n == _MINE],
        "events": list(_button_events(video)),
        "won": video.is_completed,
        "mode": video.mode,
        "program": video.software,
        "seconds": video.rtime,
        "player": video.player_identifier,
        "start_microseconds": video.start_time,
        "zini": toollib.cal_zini(rows),
    }
    print("\n" + json.dumps(game))  # on a line of its own, whatever the library has printed


if __name__ == "__main__":
    main(sys.argv[1])
