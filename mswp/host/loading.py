"""From a file to boards and positions, through the parser that fits it."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePath
from typing import TypeAlias

from mswp.board import Board
from mswp.errors import Error, ParseError, note
from mswp.host.entries import Entry
from mswp.host.registry import Plugins, Registry, registry
from mswp.host.shapes import LEVELS
from mswp.host.source import Playable, Source, read
from mswp.position import Position

File: TypeAlias = str | os.PathLike[str] | bytes

# Text that nothing claims is most likely a mistyped board, and this parser can say where.
_FALLBACK = "rows"


def load(
    file: File,
    *,
    parser: str | None = None,
    topology: str | None = None,
    total: int | None = None,
    plugins: Plugins = (),
) -> Board | Position:
    """The one board or position in a file. The arguments are those of `load_all`."""
    found = load_all(file, parser=parser, topology=topology, total=total, plugins=plugins)
    return _only(found, file)


def load_shape(
    file: File, parser: str | None, topology: str | None, plugins: Plugins
) -> Board | Position:
    """As `load`, for a file to deal boards on, which is expected to have no mines."""
    return _only((item for _, item in _load(file, parser, topology, None, plugins)), file)


def _only(found: Iterable[Board | Position], file: File) -> Board | Position:
    first, *more = islice(found, 2)
    if more:
        name = "the input" if isinstance(file, bytes) or file == "-" else os.fspath(file)
        raise Error(f"{name} holds several boards, where one is needed")
    return first


def load_all(
    file: File,
    *,
    parser: str | None = None,
    topology: str | None = None,
    total: int | None = None,
    plugins: Plugins = (),
) -> Iterator[Board | Position]:
    """Yield each board or position in a file.

    `file` is a path, `-` for standard input, a board link or game ID, or the bytes themselves.
    `total` replaces a position's mine total, and must match a board's.
    """
    for i, (source, item) in enumerate(_load(file, parser, topology, total, plugins)):
        if not i and isinstance(item, Board) and not (item.total or item.revealed):
            source.note("this board has no mines: `mswp generate FILE --mines N` deals some on it")
        yield item


def _load(
    file: File, parser: str | None, topology: str | None, total: int | None, plugins: Plugins
) -> Iterator[tuple[Source, Board | Position]]:
    known = registry(plugins)
    if topology is not None:
        known.get("topology", topology)
    chosen = None if parser is None else known.get("parser", parser)
    with known.active():
        source = _open(file, known, topology, total)
    try:
        if not source.data:
            raise ParseError("the file is empty")
        found = 0
        for item in _parse(chosen or _choose(source, known), source, known):
            if not found and topology and item.graph.graph.get("topology") != topology:
                note(f"{source.name}: it holds its own graph, so the topology {topology} is unused")
            found += 1
            yield source, _with_total(item, total)
        if not found:
            raise ParseError("the file holds no board")
    except Error as error:
        located = error if isinstance(error, ParseError) else ParseError(str(error))
        located.file = located.file or source.name
        raise located from error.__cause__


def as_board(item: Board | Position, name: object) -> Board:
    """What was loaded, as a board to play.

    A position can be played if its marks are all its mines: as many as the total, and fitting
    every number.
    """
    if isinstance(item, Board):
        return item
    if isinstance(item, Playable) and item.board:
        return item.board
    graph, marks = item.graph, item.marks
    if len(marks) == item.total and all(
        len(marks.intersection(graph[cell])) == number for cell, number in item.numbers.items()
    ):
        return Board(graph, marks, item.numbers)
    raise Error(f"{name} is a position, whose mines are not known: try `mswp analyse`")


def _open(file: File, known: Registry, topology: str | None, total: int | None) -> Source:
    if isinstance(file, bytes):
        return Source("input", file, topology=topology, total=total)
    if not isinstance(file, str | os.PathLike):
        raise Error(f"expected a path or bytes, not {type(file).__name__}")
    if isinstance(file, str) and set(file) & set(":=#") and not os.path.lexists(file):
        name = file if len(file) <= 60 else file[:57] + "..."
        link = Source(name, os.fsencode(file), topology=topology, total=total)
        if any(_sniffs(entry, link) for entry in known.all("parser") if entry.name != _FALLBACK):
            return link
    if isinstance(file, str) and file.lower() in LEVELS and not os.path.lexists(file):
        raise Error(f"{file} is a size, not a file: `mswp generate {file} -o FILE` deals a board")
    return Source(*read(file), topology=topology, total=total)


def _choose(source: Source, known: Registry) -> Entry:
    """The parser that the suffix names, unless the content says otherwise."""
    parsers = known.all("parser")
    suffix = PurePath(source.name).suffix.lower()
    by_suffix = [entry for entry in parsers if suffix in entry.suffixes]
    fitting = (
        [entry for entry in by_suffix if _sniffs(entry, source)]
        or [entry for entry in by_suffix if entry.sniff is None]
        or [entry for entry in parsers if entry not in by_suffix and _sniffs(entry, source)]
    )
    if len(fitting) > 1:
        names = " or as ".join(entry.name for entry in fitting)
        raise ParseError(f"this can be read as {names}: choose with --from")
    if fitting:
        return fitting[0]
    return by_suffix[0] if len(by_suffix) == 1 else known.get("parser", _FALLBACK)


def _sniffs(entry: Entry, source: Source) -> bool:
    try:
        return entry.sniff is not None and bool(entry.sniff(source))
    except ParseError:  # it asked for the text of a binary file
        return False
    except Exception as error:
        note(str(entry.crash(error)))
        return False


def _parse(entry: Entry, source: Source, known: Registry) -> Iterator[Board | Position]:
    with entry.blamed():
        with known.active():
            result = entry.function(source)
        if not isinstance(result, Iterable):
            result = [result]
        for item in known.drive(result):
            if not isinstance(item, Board | Position):
                raise entry.fault(f"gave {type(item).__name__}, not a Board or a Position")
            yield item


def _with_total(item: Board | Position, total: int | None) -> Board | Position:
    if total is None or total == item.total:
        return item
    if isinstance(item, Board):
        raise ParseError(f"the board has {item.total} mines, but {total} were given")
    return replace(item, total=total)
