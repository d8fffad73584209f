"""Writing a file so that it is either whole or untouched."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from mswp.errors import Error


@contextmanager
def atomic_write(file: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file if, and only if, the block ends without an error."""
    if not isinstance(file, str | os.PathLike):
        raise Error(f"expected a path to write to, not {type(file).__name__}")
    if os.fspath(file).endswith(("/", os.sep)):
        raise Error(f"cannot write {os.fspath(file)}: name a file, not a folder")
    try:
        if Path(file).exists() and not Path(file).is_file():  # a device or pipe cannot be replaced
            with Path(file).open("wb") as stream:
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
