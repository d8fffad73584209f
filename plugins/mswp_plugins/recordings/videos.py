"""The recordings of speed players' programs. ms-toollib reads them, in a process of its own."""

import json
import math
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import mswp

SECONDS = 20.0
_CHILD = Path(__file__).with_name("child.py")


def avf(source: mswp.Source) -> mswp.Recording:
    """A recording of Minesweeper Arbiter. It needs the extra `recordings`."""
    return _read(source, "avf")


def rmv(source: mswp.Source) -> mswp.Recording:
    """A recording of Vienna MineSweeper. It needs the extra `recordings`."""
    return _read(source, "rmv")


def evf(source: mswp.Source) -> mswp.Recording:
    """A recording of Meta Minesweeper. It needs the extra `recordings`."""
    return _read(source, "evf")


def mvf(source: mswp.Source) -> mswp.Recording:
    """A recording of Minesweeper Clone 0.97. It needs the extra `recordings`."""
    return _read(source, "mvf")


def is_avf(source: mswp.Source) -> bool:
    return source.data[5:6] in (b"\3", b"\4", b"\5", b"\6") and b"Arbiter" in source.data[-500:]


def is_rmv(source: mswp.Source) -> bool:
    return source.data.startswith(b"*rmv\0")


def is_mvf(source: mswp.Source) -> bool:
    return source.data.startswith(b"\x11Minesweeper Clone")


def _read(source: mswp.Source, kind: str) -> mswp.Recording:
    game = _run(source.data, kind)
    mines = set(map(tuple, game["mines"]))
    clicks = [
        mswp.Click(
            click["action"],
            click["cell"] and tuple(click["cell"]),
            seconds=_time(click["seconds"]),
            opened=tuple(map(tuple, click["opened"])),
        )
        for click in game["clicks"]
    ]
    if len(mines) != game["total"]:
        counts = f"it claims {mswp.counted(game['total'], 'mine')}, and holds {len(mines):,}"
        raise mswp.ParseError(f"this {kind} recording is damaged: {counts}")
    if not (opened := {cell for click in clicks for cell in click.opened or ()}):
        raise mswp.ParseError(f"this {kind} recording is damaged: no click in it opens a cell")
    graph = source.lattice(game["width"], game["height"], topology="grid")
    if opened.isdisjoint(mines) and len(opened) + len(mines) < len(graph):
        source.note(
            "its clicks neither win nor lose: the game was given up, or the file is damaged"
        )
    return mswp.Recording(mswp.Board(graph, mines), clicks, seconds=_time(game["seconds"]))


def _time(seconds: float) -> float | None:
    return max(seconds, 0.0) if math.isfinite(seconds) else None


def _run(data: bytes, kind: str) -> Any:
    if b"\0" not in data:  # a file that fails to load is tried with every parser
        raise mswp.ParseError(f"this {kind} recording is damaged, or it is text and no recording")
    if find_spec("ms_toollib") is None:
        raise mswp.ParseError(
            f"reading {kind} recordings needs ms-toollib: pip install 'mswp-solver[recordings]'"
        )
    command = [sys.executable, "-P", str(_CHILD), f"{kind.capitalize()}Video"]
    try:
        with TemporaryDirectory() as folder:  # for the crash.log that ms-toollib leaves
            done = subprocess.run(
                command, input=data, capture_output=True, timeout=SECONDS, cwd=folder
            )
    except subprocess.TimeoutExpired:
        late = f"it was not read within {SECONDS:g} s"
        raise mswp.ParseError(f"this {kind} recording is damaged or too long: {late}") from None
    except OSError as error:
        raise mswp.ParseError(f"the reader of recordings could not start: {error}") from None
    if done.returncode:
        other = "from a Clone other than 0.97" if kind == "mvf" else "of an unknown version"
        raise mswp.ParseError(f"this {kind} recording is damaged, cut short or {other}")
    return json.loads(done.stdout.splitlines()[-1])
