"""The files that a run reads and writes, so that no output replaces an input or another output.

Files are compared by identity and not by name, which covers links and redirected standard input.
A run is one command, or one call from Python. `atomic_write` checks every file against it.
"""

import os
import stat
import sys
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO, TypeAlias

from mswp.errors import Error

File: TypeAlias = str | os.PathLike[str]

_MAX_LINKS = 40


@dataclass
class _Run:
    """The name of each file, by its identity."""

    inputs: dict[Hashable, str] = field(default_factory=dict)
    outputs: dict[Hashable, str] = field(default_factory=dict)


_RUN: ContextVar[_Run] = ContextVar("run")


@contextmanager
def guarded(*inputs: object) -> Iterator[None]:
    """Start a run that reads these inputs. Within another run, add them to that one."""
    token = _RUN.set(_current())
    try:
        for one in inputs:
            add_input(one)
        yield
    finally:
        _RUN.reset(token)


def _current() -> _Run:
    return _RUN.get(_Run())


def add_input(file: object) -> None:
    """Protect a file, `-` for standard input, or a list of files. Anything else is ignored."""
    if isinstance(file, list | tuple | set):
        for one in file:
            add_input(one)
    elif isinstance(file, str | os.PathLike):
        run = _current()
        if identity := _stream_identity(sys.stdin) if file == "-" else _identity(file):
            run.inputs[identity] = "standard input" if file == "-" else os.fspath(file)
            if identity in run.outputs and not _is_appended_to(run.outputs[identity]):
                check_writable(run.outputs[identity])


def add_output(file: File) -> None:
    """Check a file that is written later, and keep the run's other outputs away from it.

    `-` is standard output.
    """
    if file == "-":
        identity = _stream_identity(sys.stdout)
    else:
        check_writable(file)
        # A file that does not exist yet has only its path to go by.
        identity = _identity(file) if Path(file).exists() else os.path.realpath(file)
    outputs, name = _current().outputs, os.fspath(file)
    if identity in outputs:
        replaced = [one for one in (outputs[identity], name) if not _is_appended_to(one)]
        if replaced:
            raise Error(
                f"{replaced[-1]} would be written twice, and one result would be lost: "
                "give each output its own file"
            )
    if identity:
        outputs[identity] = name


def _is_appended_to(file: File) -> bool:
    return file == "-" or descriptor_of(file) is not None


def is_input(file: File) -> bool:
    """Whether writing to this file would replace one of the run's inputs."""
    return _identity(file) in _current().inputs and descriptor_of(file) is None


def same_file(one: File, other: File) -> bool:
    """Whether both name the same regular file."""
    return _identity(one) is not None and _identity(one) == _identity(other)


def allow_replacing(file: File) -> None:
    """Stop protecting an input. The caller has made sure that replacing it loses nothing."""
    _current().inputs.pop(_identity(file), None)


def check_writable(file: File) -> None:
    """Raise `Error` if the file cannot be written, or is one of the run's inputs."""
    if not isinstance(file, str | os.PathLike):
        raise Error(f"expected a path to write to, not {type(file).__name__}")
    name = os.fspath(file)
    try:
        path = Path(os.path.realpath(name))
        if name.endswith(("/", os.sep)) or path.is_dir():
            raise Error(f"cannot write {name}: name a file, not a folder")
        if not (Path(name).exists() or os.access(path.parent, os.W_OK)):
            raise Error(f"cannot write {name}: its folder is missing or not writable")
    except (OSError, ValueError) as error:
        raise Error(f"cannot write {name}: {getattr(error, 'strerror', error)}") from None
    if is_input(name):
        source = _current().inputs[_identity(name)]
        subject = name if source == name else f"{name} is the same file as {source}, which"
        raise Error(f"{subject} is an input, and would be lost: write to another file")


def descriptor_of(file: File) -> int | None:
    """The open file descriptor that a name such as /dev/stdout or /dev/fd/3 stands for."""
    path = Path(file)
    for _ in range(_MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _identity(file: File | int) -> Hashable:
    """None unless it is a regular file: writing to a device or a pipe replaces nothing."""
    try:
        status = os.stat(file)  # noqa: PTH116  (it may be a descriptor)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _stream_identity(stream: TextIO) -> Hashable:
    try:
        return _identity(stream.fileno())
    except (AttributeError, OSError, ValueError):  # it is closed, or is not a real file
        return None
