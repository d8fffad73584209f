"""The recordings of speed players' programs. ms-toollib reads them, in a process of its own."""

import json
import math
import re
import struct
import subprocess
import sys
from datetime import datetime, timedelta
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import mswp
from mswp_plugins.recordings.mouse import MouseEvent, clicks_of

SECONDS = 20.0
_CHILD = Path(__file__).with_name("child.py")
_RECURSIVE_MODES = range(11, 17)
_META_MINESWEEPER = "元"  # how its name begins in an evf file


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
    game = _run_child(source.data, kind)
    if kind == "evf" and game["mode"] in _RECURSIVE_MODES:
        raise mswp.ParseError(
            f"this game was played with recursive chords or flags (evf's mode {game['mode']}), "
            "which mswp cannot replay"
        )
    mines = set(map(tuple, game["mines"]))
    if len(mines) != game["total"]:
        counts = f"it claims {mswp.counted(game['total'], 'mine')}, and holds {len(mines):,}"
        raise mswp.ParseError(f"this {kind} recording is damaged: {counts}")
    board = mswp.Board(source.lattice(game["width"], game["height"], topology="grid"), mines)
    clicks = clicks_of(
        source,
        board,
        [MouseEvent(seconds, name, (x, y)) for seconds, name, x, y in game["events"]],
        won=None if kind == "avf" else game["won"],  # an avf file does not say
        question_marks=_question_marks(source.data, kind, game["program"]),
    )
    return mswp.Recording(
        board,
        clicks,
        seconds=max(game["seconds"], 0.0) if math.isfinite(game["seconds"]) else None,
        player=game["player"].strip() or None,
        date=_date(game["start_microseconds"]),
        zini=game["zini"],
    )


def _question_marks(data: bytes, kind: str, program: str) -> list[bool]:
    """The possible settings of question marks, likeliest first. ms-toollib does not report it."""
    if kind == "avf":  # two bytes before the text that holds the date
        setting = re.search(rb"([\x11\x7f]).\[[0-3]\|", data, re.DOTALL)
        return [setting is not None and setting[1] == b"\x11"]
    if kind == "mvf":
        return [data[94] != 0]
    if kind == "rmv":  # the first byte after the header and the sections whose sizes it lists
        if data[5] == 1:
            return [data[28 + sum(struct.unpack_from(">5H", data, 10))] != 0]
        return [data[30 + sum(struct.unpack_from(">4H", data, 12))] != 0]
    if data[0] < 3 or data[2] & 0x80:  # evf has had settings since version 3
        return [False]
    # The bit means "off", but Meta Minesweeper and ms-toollib leave it clear in any case.
    return [False, True] if program.startswith(_META_MINESWEEPER) else [True, False]


def _date(microseconds: int) -> datetime | None:
    try:
        return datetime(1970, 1, 1) + timedelta(microseconds=microseconds) if microseconds else None
    except OverflowError:
        return None


def _run_child(data: bytes, kind: str) -> Any:
    if b"\0" not in data:  # a file that fails to load is tried with every parser
        raise mswp.ParseError(f"this {kind} recording is damaged, or it is a text file")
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
