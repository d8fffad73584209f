"""Input as a parser gets it."""

import codecs
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cached_property
from pathlib import Path

from mswp.board import Board
from mswp.cells import Cell, Graph
from mswp.errors import Error, ParseError, note
from mswp.game import board_under, with_loaded_board
from mswp.limits import MAX_BYTES
from mswp.plugin.registry import Registry, registry
from mswp.plugin.topologies import DEFAULT_TOPOLOGY, Lattice, frozen_lattice
from mswp.position import Position, require_non_negative
from mswp.rules import CLASSIC, Variant

_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "iso8859-1")
# Terminal colours and the end-of-file mark of DOS, which chardet would take for binary data.
_BLANK_ESCAPES = bytes.maketrans(b"\x1a\x1b", b"  ")
_MAX_CACHED_CELLS = 100_000
_SHARED_LATTICES: ContextVar[dict[object, Graph]] = ContextVar("lattices")


class Source:
    """A file for a parser to read. The arguments are available as attributes.

    Args:
        name: The file's name, for messages.
        data: Its content.
        topology: The user's `--topology`, or None.
        total: The user's `--mines`, or None.
        symbols: The user's `--symbols`, or None.
        variant: The rules of `--variant`, which mswp adds to what the parser yields.
        cut: The sides of `--cut`, which mswp applies to what the parser yields.
        whole: Whether the user gave `--cut none`.
    """

    def __init__(
        self,
        name: str,
        data: bytes,
        *,
        topology: str | None = None,
        total: int | None = None,
        symbols: str | None = None,
        variant: Variant = CLASSIC,
        cut: tuple[str, ...] = (),
        whole: bool = False,
    ) -> None:
        if not isinstance(data, bytes | bytearray):
            raise Error(f"a source's data must be bytes, not {type(data).__name__}")
        self.name = name
        self.data = data
        self.topology = topology
        self.total = total
        self.symbols = symbols
        self.variant = variant
        self.cut = cut
        self.whole = whole
        self._silent = False
        self._registry: Registry = registry()
        self._graphs = _SHARED_LATTICES.get({})

    @property
    def text(self) -> str:
        """The decoded text, with "\\n" for line ends. Raises `ParseError` for binary data."""
        if self._text is None:
            raise ParseError(
                "this is binary data, or text in an unknown encoding: "
                "name its format with --from, or save it as UTF-8"
            )
        return self._text

    @cached_property
    def _text(self) -> str | None:
        text = _decode(self.data.removeprefix(codecs.BOM_UTF8))
        if text is None or "\0" in text:
            return None
        return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").removesuffix("\x1a")

    def lattice(
        self, width: int, height: int, *, topology: str | None = None, holes: Iterable[Cell] = ()
    ) -> Graph:
        """Return the frozen graph of `width` by `height` cells, without the cells in `holes`.

        Pass `topology` if the file names one. Otherwise it is the user's choice, or the grid.
        Raises `ParseError` if the file and the user disagree.
        """
        if topology and self.topology and topology != self.topology:
            raise ParseError(
                f"the file's topology is {topology}, but {self.topology} was asked for"
            )
        shape = Lattice(
            topology or self.topology or DEFAULT_TOPOLOGY,
            require_non_negative(width, "a width"),
            require_non_negative(height, "a height"),
        )
        try:
            key = shape, frozenset(holes)
        except TypeError as error:
            raise Error("the holes of a lattice must be a collection of cells") from error
        if key not in self._graphs:  # the boards of a deck share their graph
            if sum(map(len, self._graphs.values())) > _MAX_CACHED_CELLS:
                self._graphs.clear()
            self._graphs[key] = frozen_lattice(self._registry, *key)
        return self._graphs[key]

    def playable(self, position: Position, mines: Iterable[Cell] | Board) -> Position:
        """Return a copy of `position` that can be played, given its `mines` or its whole board."""
        if not isinstance(position, Position):
            raise Error(f"expected a Position, not {type(position).__name__}")
        if isinstance(mines, Board):
            return with_loaded_board(position, mines)
        return with_loaded_board(position, board_under(position, mines))

    def note(self, message: str) -> None:
        """Show the user a `message`, such as that a part of the file was skipped."""
        if not self._silent:
            note(f"{self.name}: {message}")


@contextmanager
def sharing_lattices(lattices: dict[object, Graph]) -> Iterator[None]:
    """Let files share their graphs as the boards of a deck do. Building one is most of a load."""
    token = _SHARED_LATTICES.set(lattices)
    try:
        yield
    finally:
        _SHARED_LATTICES.reset(token)


def without_notes(source: Source) -> Source:
    """The same input without notes, to find out whether a parser reads it."""
    trial = copy(source)
    trial._silent = True
    return trial


def read(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """The name and the bytes of a file, or of standard input for `-`."""
    name = "standard input" if path == "-" else os.fsdecode(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Error(f"{name}: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MAX_BYTES:
        raise Error(f"{name}: the file is larger than the limit of {MAX_BYTES // 2**20} MiB")
    return name, data


def _decode(data: bytes) -> str | None:
    """The text, or None for binary data. No byte is replaced, so different names stay different."""
    if data.isascii() and b"\0" not in data:  # nothing to detect, and chardet is slow to start
        return data.decode()
    import chardet

    sample = data.translate(_BLANK_ESCAPES)
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(data))
    try:
        return data.decode(found["encoding"]) if found["encoding"] else None
    except UnicodeDecodeError:
        return None
