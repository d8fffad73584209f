"""Reviewing many recordings, and folders of them."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TypeVar

from mswp.errors import Error, RequestError, collected_notes, note
from mswp.limits import Deadline
from mswp.play.game_review import review
from mswp.play.review_report import Review
from mswp.plugin.file_guard import File
from mswp.plugin.loader import load_recording
from mswp.plugin.registry import Plugins, registry
from mswp.plugin.writer import BINARY_SUFFIXES
from mswp.simulation.many_positions import is_plain_file, naming
from mswp.simulation.workers import Workers

R = TypeVar("R")

_RECORDING_SUFFIXES = {".avf", ".rmv", ".evf", ".mvf", ".rawvf", ".mswp"}
_RESULT_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".svg", ".html", *BINARY_SUFFIXES}
_READING = ("parser", "topology", "symbols", "variant", "plugins")


class Listed(NamedTuple):
    """A file to review. If it is `optional`, nothing says that it should be a recording."""

    file: str
    optional: bool


def review_all(
    files: File | Iterable[File], *, jobs: int | None = None, **options: Any
) -> Iterator[Review | Error]:
    """Yield a `Review` of each recording in order, or the `Error` of one that fails.

    Args:
        files: Recordings, or folders of them. Each review has its `source`.
        jobs: The number of cores. The default is all.
        **options: The keywords of `review`. `time_limit` applies to each game.
    """
    paths = [files] if isinstance(files, str | os.PathLike) else files
    return reviewed(list_files(paths, options.get("plugins", ())), lambda one: one, jobs, options)


def list_files(paths: Iterable[File], plugins: Plugins) -> list[Listed]:
    """The files that were named, and those in and below the folders, by name.

    A folder's hidden files are left out, and so are its pictures and tables, with a note.
    """
    listed, suffixes = [], _recording_suffixes(plugins)
    for path in [os.fspath(one) for one in paths]:
        if not os.path.isdir(path):  # noqa: PTH112  (a link may be too long for Path)
            listed.append(Listed(path, optional=False))
            continue
        found = list(_files_below(path))
        if not found:
            note(f"{path} holds no files")
        for file in found:
            suffix = PurePath(file).suffix.lower()
            if suffix in _RESULT_SUFFIXES - suffixes:
                note(f"skipped: {file} is not a recording")
            else:
                listed.append(Listed(file, optional=suffix not in suffixes))
    return listed


def _files_below(folder: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise Error(f"{error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (str(path) for path in paths if path.is_file())


def _recording_suffixes(plugins: Plugins) -> set[str]:
    """A plugin does not declare what its parser gives, so each of its suffixes may be one."""
    parsers = [entry for entry in registry(plugins).all("parser") if not entry.built_in]
    return _RECORDING_SUFFIXES.union(*(entry.suffixes for entry in parsers))


def is_recording(file: str, plugins: Plugins) -> bool:
    """Whether the second of two arguments is a recording, and not the moves of the first."""
    if PurePath(file).suffix.lower() in _RECORDING_SUFFIXES | BINARY_SUFFIXES:
        return True
    try:
        with collected_notes():
            return is_plain_file(file) and bool(load_recording(file, plugins=plugins))
    except Error:
        return False


def reviewed(
    files: list[Listed], finish: Callable[[Review], R], jobs: int | None, options: dict[str, Any]
) -> Generator[R | Error, None, None]:
    """What `finish` makes of each review. It runs in the workers."""
    work = partial(_review, finish, options)
    with Workers(jobs) as workers:
        results = workers.map(work, (one if is_plain_file(one.file) else None for one in files))
        for one, result in zip(files, results, strict=True):
            if (found := result if is_plain_file(one.file) else work(one)) is not None:
                yield found


def _review(
    finish: Callable[[Review], R], options: dict[str, Any], listed: Listed | None
) -> R | Error | None:
    if listed is None:
        return None
    reading = {key: value for key, value in options.items() if key in _READING}
    judging = {key: value for key, value in options.items() if key not in _READING}
    deadline, recording = Deadline(options.get("time_limit")), None
    try:
        with deadline.enforced():
            recording = load_recording(listed.file, **reading)
            found = review(recording, plugins=options.get("plugins", ()), **judging)
        with deadline.enforced():
            return finish(replace(found, source=listed.file))
    except RequestError:
        raise
    except Error as error:
        if recording is None and listed.optional:
            note(f"skipped: {naming(listed.file, error)}")
            return None
        return naming(listed.file, error)
