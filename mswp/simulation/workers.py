"""Applying one function to many inputs on all cores, with the results in the inputs' order."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any, TypeVar

from mswp.errors import Error, collected_notes, note
from mswp.position import require_non_negative
from mswp.simulation.jobs import pack
from mswp.simulation.pools import core_count, worker_processes

T = TypeVar("T")
R = TypeVar("R")

_CHUNK_SECONDS = 0.25  # of CPU time: a chunk pays once for sending and indexing its graph
_MAX_CHUNK = 32  # so that a few slow inputs after many quick ones are still shared out


class Workers(ExitStack):
    """Up to `jobs` processes, which start when there is work for more than one."""

    def __init__(self, jobs: int | None) -> None:
        super().__init__()
        if jobs is not None and require_non_negative(jobs, "jobs") == 0:
            raise Error("jobs must be at least 1")
        self._jobs = jobs
        self._executor: Executor | None = None

    def map(self, work: Callable[[T], R], inputs: Iterable[T]) -> Iterator[R]:
        """Like the built-in `map`. Only a few inputs are read ahead, so memory stays constant."""
        inputs = iter(inputs)
        first = list(islice(inputs, 2))
        inputs = chain(first, inputs)
        if len(first) < 2 or (jobs := self._jobs or core_count()) == 1:
            yield from map(work, inputs)
            return
        self._executor = self._executor or self.enter_context(worker_processes(jobs))
        queue: deque[Future[bytes]] = deque()
        size = 1
        while True:
            while len(queue) <= 2 * jobs and (chunk := list(islice(inputs, size))):
                queue.append(self._executor.submit(_work_on_chunk, pack(work, chunk)))
            if not queue:
                return
            results, seconds = pickle.loads(queue.popleft().result())
            for result, notes in results:
                for message in notes:
                    note(message)
                yield result
            fitting = int(len(results) * _CHUNK_SECONDS / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _MAX_CHUNK))


def _work_on_chunk(packed: bytes) -> bytes:
    work, chunk = pickle.loads(packed)
    began, results = time.process_time(), list[Any]()
    for one in chunk:
        with collected_notes() as notes:
            results.append((work(one), notes))
    return pack(results, time.process_time() - began)
