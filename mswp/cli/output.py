"""Sending results to standard output or to the file of `-o`."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout
from typing import TypeAlias

from mswp.cli import progress
from mswp.errors import Error, printable
from mswp.plugin import file_guard, writer
from mswp.plugin.atomic_write import atomic_write
from mswp.plugin.registry import Plugins, Registry, registry

Sink: TypeAlias = Callable[[str | bytes], object]

NUMBER = "{n}"


@contextmanager
def open_output(output: str | None) -> Iterator[Sink]:
    """A function that writes pieces: to a file all or nothing, and otherwise at once."""
    if output is None or output == "-":
        yield _print
    else:
        # An output that colours or fits its text to the terminal must find none here.
        with atomic_write(output) as stream, redirect_stdout(io.StringIO()):
            yield lambda piece: stream.write(writer.encoded(piece))


def check_output(
    kind: type | None, format: str | None, output: str | None, plugins: Plugins
) -> None:
    """Refuse now, and not after a long run, what could not be written then.

    `kind` is the type of the result, or None if that is not known yet.
    """
    writer.check(kind, format, output, registry(plugins))
    check_file(output)


def check_file(output: str | None) -> None:
    if output is not None and output != "-":
        file_guard.add_output(output.replace(NUMBER, "1"))


def emit(value: object, format: str | None, output: str | None, plugins: Plugins) -> None:
    """Write one value, as `--format` and `-o` ask."""
    with ResultWriter(format, output, registry(plugins)) as series:
        series.write(value)


def emit_all(
    boards: Sequence[object], format: str | None, output: str | None, plugins: Plugins
) -> None:
    """Write boards or positions to one file, or each to its own if `-o` holds `{n}`."""
    apart = len(boards) == 1 or NUMBER in (output or "")
    with ResultWriter(format, output, registry(plugins)) as series:
        for value in boards if apart else [list(boards)]:
            series.write(value)


class ResultWriter(ExitStack):
    """Results one after another: in one stream, or each in its own file if `-o` holds `{n}`.

    No file is touched before the first result is there.
    """

    def __init__(self, format: str | None, output: str | None, registered: Registry) -> None:
        super().__init__()
        if format is not None:
            registered.get("output", format)
        self._format, self._output, self._registered = format, output, registered
        self._stream: Sink | None = None
        self._written = 0

    def skip(self) -> None:
        """Pass over an input that has no result, so that later ones keep their numbers."""
        self._written += 1

    def write(self, value: object, name: str | None = None) -> None:
        """Write a result, which has a `name` if it is one of several."""
        entry = writer.choose(value, self._format, self._output, self._registered)
        self._written += 1
        with ExitStack() as own:
            if self._output and NUMBER in self._output:
                write = own.enter_context(
                    open_output(self._output.replace(NUMBER, str(self._written)))
                )
            elif name and entry.single:
                raise Error(f"{entry.name} holds one board: put {NUMBER} in the name after -o")
            else:
                write = self._stream = self._stream or self.enter_context(open_output(self._output))
                if name and entry.comment:
                    write(f"{entry.comment} board {printable(name)}\n")
            for piece in writer.write(entry, value, self._registered):
                write(piece)


def _print(piece: str | bytes) -> None:
    data = writer.encoded(piece)
    # A file or a pipe does not share the screen with the progress line.
    with progress.cleared(data.endswith(b"\n")) if data and sys.stdout.isatty() else nullcontext():
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
