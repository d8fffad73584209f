"""Writing a file so that it is either whole or untouched."""

import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from mswp.errors import Error
from mswp.plugin.file_guard import File, check_writable, descriptor_of


@contextmanager
def atomic_write(file: File) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file if, and only if, the block ends without an error."""
    check_writable(file)
    try:
        if is_stream(file):
            with io.BufferedWriter(open_to_append(file)) as stream:
                yield stream
            return
        target = Path(os.path.realpath(file))  # write through a link, and keep it
        draft = target.with_name(f".mswp-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Error(f"cannot write {os.fspath(file)}: {error.strerror or error}") from None


def is_stream(file: File) -> bool:
    """Whether it is a device, a pipe or an open descriptor, which is added to and not replaced."""
    return descriptor_of(file) is not None or (Path(file).exists() and not Path(file).is_file())


def open_to_append(file: File) -> io.FileIO:
    """An unbuffered stream. /dev/stdout continues where the shell's redirection stands."""
    descriptor = descriptor_of(file)
    if descriptor is None:
        return Path(file).open("ab", buffering=0)
    return os.fdopen(os.dup(descriptor), "wb", buffering=0)
