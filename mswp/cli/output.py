"""Sending results to standard output or to the file of `-o`."""

import glob
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, nullcontext, redirect_stdout
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, BinaryIO

from mswp.cli import progress
from mswp.errors import Error, RequestError, printable
from mswp.plugin import file_guard, writer
from mswp.plugin.atomic_write import atomic_write
from mswp.plugin.entries import Entry
from mswp.plugin.registry import Plugins, registry

NUMBER = "{n}"


@dataclass(frozen=True)
class Renderer:
    """Formats results for an `Output`. It can be sent to a worker process."""

    format: str | None
    file: str | None
    plugins: Plugins

    def pieces(self, value: object, name: str | None = None) -> Iterator[str | bytes]:
        """A result, which has a `name` if it is one of several."""
        registered = registry(self.plugins)
        entry = writer.choose(value, self.format, self.file, registered)
        pieces = writer.write(entry, value, registered)
        if name and NUMBER not in (self.file or ""):
            if entry.single:
                raise RequestError(
                    f"the format {entry.name} holds one board: {writer.ONE_FILE_EACH}"
                )
            if entry.comment:
                return chain([f"{entry.comment} board {printable(name)}\n"], pieces)
        return pieces

    def render(self, value: object, name: str | None = None) -> bytes:
        return _joined(self.pieces(value, name), self.file)


def _joined(pieces: Iterable[str | bytes], file: str | None) -> bytes:
    # An output that colours or fits its text to the terminal must find none if it is for a file.
    with nullcontext() if file is None else redirect_stdout(io.StringIO()):
        return b"".join(map(writer.encoded, pieces))


class Output(ExitStack):
    """Where a command's results go: in one stream, or each in its own file if `-o` holds `{n}`.

    Creating it checks the format and the file, so that a mistake is found before the work starts.
    `kind` is the type of the results, or None if that is not known yet. With `hold`, no file is
    written until the `with` block has ended without an error.
    """

    def __init__(
        self,
        kind: type | None,
        format: str | None,
        file: str | None,
        plugins: Plugins,
        hold: bool = False,
    ) -> None:
        super().__init__()
        self._format = format
        self._file = None if file == "-" else file
        self._registry = registry(plugins)
        self.renderer = Renderer(format, self._file, plugins)
        self._stream: BinaryIO | None = None
        self._count = 0
        self.numbered = NUMBER in (file or "")
        self.held: dict[str, bytes] = {}
        """The contents of the files that are still to be written, in order."""
        # How many results there will be is not always known, and a late one may meet an input.
        self._hold = hold or any(map(file_guard.is_input, self._numbered_files()))
        writer.check(kind, format, self._file, self._registry)
        file_guard.add_output(self._name(1))

    def _numbered_files(self) -> Iterable[str]:
        if self._file is None or not self.numbered:
            return []
        return glob.iglob(glob.escape(self._file).replace(NUMBER, "[0-9]*"))  # noqa: PTH207

    def _name(self, number: int) -> str:
        return "-" if self._file is None else self._file.replace(NUMBER, str(number))

    def format_for(self, value: object) -> Entry:
        """The output that would write this value. Raises `Error` if there is none."""
        return writer.choose(value, self._format, self._file, self._registry)

    def can_write(self, value: object) -> bool:
        return writer.can_write(self.format_for(value), value, self._registry)

    def skip(self) -> None:
        """Pass over an input that has no result, so that later ones keep their numbers."""
        self._count += 1

    def write(self, value: object, name: str | None = None) -> None:
        """Write a result, which has a `name` if it is one of several."""
        self.write_pieces(self.renderer.pieces(value, name))

    def write_boards(self, boards: Iterable[object], as_found: bool = False) -> None:
        """Write boards or positions so that they load again as the same ones.

        With `as_found`, each is written as it arrives if the format allows that.
        """
        boards = iter(boards)
        first = list(islice(boards, 2))
        if len(first) == 1 or self.numbered:
            for board in chain(first, boards):
                self.write(board)
        elif as_found and self._can_append(first):
            for number, board in enumerate(chain(first, boards), 1):
                self.write(board, str(number))
        else:
            self.write([*first, *boards])

    def _can_append(self, boards: list[object]) -> bool:
        """Whether one board can follow another in a file without being taken for a part of it."""
        entry = self.format_for(boards)
        if entry.comment or entry.single:
            return not entry.single
        together, *apart = (
            b"".join(map(writer.encoded, writer.write(entry, value, self._registry)))
            for value in (boards, *boards)
        )
        return together == b"".join(apart)

    def write_pieces(self, pieces: Iterable[str | bytes]) -> None:
        """Write one result. A file gets all of it or nothing, and standard output each piece."""
        if self._file is None:
            for piece in pieces:
                _print(writer.encoded(piece))
            return
        data = _joined(pieces, self._file)
        self._count += 1
        name = self._name(self._count)
        if self.numbered and self._count > 1:
            file_guard.add_output(name)
        if self._hold:
            self.held[name] = self.held.get(name, b"") + data
        elif self.numbered:
            write_file(name, data)
        else:
            self._stream = self._stream or self.enter_context(atomic_write(name))
            self._stream.write(data)

    def __exit__(self, *failure: Any) -> bool | None:
        if failure[0] is None:
            for name, data in self.held.items():
                write_file(name, data)
        return super().__exit__(*failure)


def check_file(file: str | None) -> None:
    """Check a further file that the command writes later, if there is one."""
    if file is not None:
        file_guard.add_output(file)


def check_plot(format: str | None, output: str | None) -> None:
    """Say now, and not after a long run, that a plot cannot be drawn."""
    kind = format or PurePath(output or "").suffix.lower().removeprefix(".")
    if kind in ("svg", "png") and not find_spec("matplotlib"):
        raise Error("a plot needs Matplotlib: install mswp with the extra [plots]")


def write_file(file: str, data: bytes) -> None:
    if file == "-":
        _print(data)
    else:
        with atomic_write(file) as stream:
            stream.write(data)


def _print(data: bytes) -> None:
    # A file or a pipe does not share the screen with the progress line.
    with progress.cleared(data.endswith(b"\n")) if data and sys.stdout.isatty() else nullcontext():
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
