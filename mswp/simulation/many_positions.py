"""Analysing every position of many files."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from mswp.board import Board
from mswp.cells import Graph, cells_of
from mswp.errors import Error, ParseError, RequestError, Undecided
from mswp.limits import Deadline
from mswp.play.click_replay import position_before
from mswp.plugin.file_guard import descriptor_of
from mswp.plugin.loader import File, Parsed, load_named, name_of, without_clicks
from mswp.plugin.registry import Plugins, registry
from mswp.plugin.source import Source, sharing_lattices
from mswp.position import Position
from mswp.simulation.workers import Workers
from mswp.solver.analyser import compute_parts, lazy_analysis
from mswp.solver.analysis import Analysis

R = TypeVar("R")

_READING = ("parser", "topology", "total", "symbols", "variant", "cut")
_LARGE_FILE = 2**22  # bytes: a deck, which a worker need not parse just to find that out
_MOMENT = 1e-6


def analyse_all(
    files: File | Iterable[File] | Iterable[Position | Board],
    *,
    jobs: int | None = None,
    before_click: int | None = None,
    time_limit: float | None = None,
    plugins: Plugins = (),
    **options: Any,
) -> Iterator[Analysis | Error]:
    """Yield an `Analysis` of each position in order, or the `Error` of one that fails.

    Args:
        files: Files, positions or boards. If there are several, each analysis has its `source`.
        jobs: The number of cores. The default is all.
        before_click: For a recording, analyse the position just before this click.
        time_limit: The seconds allowed for each position.
        plugins: Plugins to use besides the installed ones.
        **options: The keywords of `analyse` and `load`.
    """
    job = AnalysisJob(_with_advice, options, plugins, time_limit, before_click)
    is_one = isinstance(files, str | os.PathLike | bytes | Source)
    return job.run([files] if is_one else list(files), jobs)  # type: ignore[arg-type]


def _with_advice(lazy: Analysis, deadline: Deadline) -> Analysis:
    """Compute the slow parts here, in the worker."""
    compute_parts(lazy, timed=True)
    deadline.lift()
    return lazy


@dataclass(frozen=True)
class _Frozen:
    """Unpickling this marks its graph as frozen, or else each position would copy the graph."""

    graph: Graph

    def __reduce__(self) -> tuple[object, ...]:
        return cells_of, (self.graph,)


@dataclass(frozen=True)
class _Task:
    """A position or an error, its name if there are several, and the time that loading left."""

    item: Parsed | Error
    source: str | None
    seconds: float | None

    def __reduce__(self) -> tuple[object, ...]:
        graph = _Frozen(self.item.graph) if isinstance(self.item, Position) else None
        return _unpickled_task, (graph, self.item, self.source, self.seconds)


def _unpickled_task(index: object, *fields: Any) -> _Task:
    return _Task(*fields)


@dataclass(frozen=True)
class AnalysisJob(Generic[R]):
    """What to do with each position. `finish` turns an uncomputed analysis into the result."""

    finish: Callable[[Analysis, Deadline], R]
    options: dict[str, Any]
    plugins: Plugins
    time_limit: float | None
    before_click: int | None
    _lattices: dict[object, Graph] = field(default_factory=dict, init=False)

    def run(self, inputs: list[Any], jobs: int | None) -> Generator[R | Error, None, None]:
        """Workers read the files of one position. A deck is read here, and shared out."""
        with Workers(jobs) as workers:
            if all(isinstance(one, Position | Board) for one in inputs):
                tasks = (_Task(one, str(n), self.time_limit) for n, one in enumerate(inputs, 1))
                yield from workers.map(self._analyse, tasks)
            elif len(inputs) == 1:
                analyse = partial(self._analyse, jobs=jobs)
                yield from workers.map(analyse, self._tasks(inputs[0], named=False))
            else:
                results = workers.map(self._analyse_file, map(_if_small_file, inputs))
                for file, result in zip(inputs, results, strict=True):
                    if result is None:
                        yield from workers.map(self._analyse, self._tasks(file, named=True))
                    else:
                        yield result

    def _analyse_file(self, file: File | None) -> R | Error | None:
        """The result for a file with one position, and otherwise None."""
        if file is None:
            return None
        with sharing_lattices(self._lattices):
            first, *more = islice(self._tasks(file, named=True), 2)
        return None if more else self._analyse(first)

    def _tasks(self, file: File, named: bool) -> Iterator[_Task]:
        reading = {key: value for key, value in self.options.items() if key in _READING}
        items = load_named(file, plugins=self.plugins, **reading)
        while True:
            deadline = Deadline(self.time_limit)
            try:
                with deadline.enforced():
                    found = next(items, None)
            except Undecided as error:
                found = name_of(file), error
            if found is None:
                return
            name, item = found
            left = None if self.time_limit is None else max(deadline.left, _MOMENT)
            yield _Task(item, name if named or name != name_of(file) else None, left)

    def _analyse(self, task: _Task, jobs: int | None = 1) -> R | Error:
        options = {key: value for key, value in self.options.items() if key not in _READING}
        options["jobs"] = 1 if task.source else jobs  # several positions fill the cores already
        deadline = Deadline(task.seconds)
        try:
            if isinstance(task.item, Error):
                raise task.item
            with registry(self.plugins).active():
                with deadline.enforced():
                    if self.before_click is None:
                        position = without_clicks(task.item)
                    else:
                        position = position_before(task.item, self.before_click)  # type: ignore[arg-type]
                    analysis = lazy_analysis(position, deadline, **options)
                    analysis.source = task.source
                return self.finish(analysis, deadline)
        except RequestError:
            raise
        except Error as error:
            return error if task.source is None else naming(task.source, error)


def _if_small_file(file: File) -> File | None:
    """None for what this process is to read."""
    if isinstance(file, bytes | Source) or not is_plain_file(file):
        return None
    return file if Path(file).stat().st_size < _LARGE_FILE else None


def is_plain_file(file: str | os.PathLike[str]) -> bool:
    """Whether another process can read it too, unlike standard input or a pipe."""
    exists = os.path.isfile(file)  # noqa: PTH113  (a link may be too long for Path)
    return file != "-" and exists and descriptor_of(file) is None


def naming(source: str, error: Error) -> Error:
    """The error, with a message that begins with the input's name."""
    if isinstance(error, ParseError) or str(error).startswith((f"{source}:", f"{source} ")):
        return error
    return (Undecided if isinstance(error, Undecided) else Error)(f"{source}: {error}")
