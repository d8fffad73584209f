"""From a value to text or bytes, through the output that fits it."""

import os
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from mswp.board import Board
from mswp.errors import Error, note
from mswp.host.atomic import replacing
from mswp.host.entries import Entry
from mswp.host.registry import Plugins, Registry, registry
from mswp.host.shapes import lattice
from mswp.position import Position
from mswp.solving.solution import Solution


def render(value: object, format: str | None = None, *, plugins: Plugins = ()) -> str | bytes:
    """A board, position, solution, analysis, report or list of boards, as text or bytes."""
    parts = list(pieces(value, format, None, registry(plugins)))
    texts = [part for part in parts if isinstance(part, str)]
    return "".join(texts) if len(texts) == len(parts) else b"".join(map(encoded, parts))


def save(
    value: object, file: str | os.PathLike[str], format: str | None = None, *, plugins: Plugins = ()
) -> None:
    """Write what `render` gives. The suffix picks the format, and a failure changes no file."""
    with replacing(file) as stream:
        stream.writelines(map(encoded, pieces(value, format, file, registry(plugins))))


def encoded(piece: str | bytes) -> bytes:
    return piece if isinstance(piece, bytes) else piece.encode(errors="backslashreplace")


def pieces(
    value: object, format: str | None, file: str | os.PathLike[str] | None, known: Registry
) -> Iterator[str | bytes]:
    """The value in pieces, as the output makes them."""
    return write(choose(value, format, file, known), value, known)


def choose(
    value: object, format: str | None, file: str | os.PathLike[str] | None, known: Registry
) -> Entry:
    """The output that `format` names, or else the file's suffix, or else the value's usual one."""
    if isinstance(value, list) and not value:
        raise Error("there are no boards to write")
    able = [entry for entry in known.all("output") if _accepts(entry, value)]
    suffix = PurePath(file or "").suffix.lower()
    if format is not None:
        wanted = [known.get("output", format)]
    else:
        wanted = [entry for entry in known.all("output") if suffix in entry.suffixes]
        with known.active():
            usual = known.get("output", _usual(value))
        read = [entry.name for entry in known.all("parser") if suffix in entry.suffixes]
        if read and not wanted:
            raise Error(f"{read[0]} is read but not written: choose another suffix, or --format")
        if suffix and not wanted:
            note(f"no format goes by the suffix {suffix}, so this is written as {usual.name}")
        if usual in wanted or not wanted:
            wanted = [usual]
    fitting = [entry for entry in wanted if entry in able]
    if len(fitting) > 1:
        names = " or ".join(entry.name for entry in fitting)
        raise Error(f"the suffix {suffix} can mean {names}: choose with --format")
    if not fitting:
        others = ", ".join(entry.name for entry in able) or "none can"
        raise Error(f"the format {wanted[0].name} cannot hold {_kind(value)} (use: {others})")
    return fitting[0]


def write(entry: Entry, value: object, known: Registry) -> Iterator[str | bytes]:
    with entry.blamed():
        with known.active():
            result = entry.function(value)
        whole = isinstance(result, str | bytes | dict) or not isinstance(result, Iterable)
        for piece in [result] if whole else known.drive(result):
            if not isinstance(piece, str | bytes):
                raise entry.fault(f"gave {type(piece).__name__}, not text or bytes")
            yield piece


def _accepts(entry: Entry, value: object) -> bool:
    if isinstance(value, list):
        return list in entry.accepts and all(isinstance(item, entry.accepts) for item in value)
    return isinstance(value, entry.accepts)


def _usual(value: object) -> str:
    values = value if isinstance(value, list) else [value]
    if graphs := [item.graph for item in values if isinstance(item, Board | Position)]:
        return "rows" if all(map(lattice, graphs)) else "graph"
    return "moves" if isinstance(value, Solution) else "text"


def _kind(value: object) -> str:
    if isinstance(value, list):
        return "several boards: put {n} in the name after -o, for a file each"
    return f"this {type(value).__name__.lower()}"
