"""Where batches are played: in threads, in processes, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from mswp.errors import Error
from mswp.simulation.batches import Batch
from mswp.simulation.cluster import cluster
from mswp.simulation.jobs import Pool, Timed, pack, play_packed, play_timed
from mswp.simulation.players import Cancellation, Player


def pool(
    players: Sequence[Player], jobs: int | None, scheduler: str | None, in_kernel: bool
) -> AbstractContextManager[Pool]:
    """`in_kernel` says that all the work is done there."""
    if scheduler is not None:
        return cluster(players, scheduler)
    jobs = jobs or core_count()
    if in_kernel:  # it releases the GIL, and Python does not
        return _threads(players, jobs)
    if jobs > 1:
        return _processes(players, jobs)
    return nullcontext(Pool(lambda batch: _InCaller(batch, players), lambda: 1))


def core_count() -> int:
    from loky import cpu_count  # unlike os.cpu_count, it heeds affinity and container limits

    return int(cpu_count())


class _InCaller(NamedTuple):
    """A batch that the calling thread plays, where a time limit or Ctrl-C can interrupt it."""

    batch: Batch
    players: Sequence[Player]

    def result(self, timeout: float) -> Timed:
        cancellation = Cancellation()  # its deadline is the one that the caller enforces
        timed = play_timed(self.batch, self.players, cancellation)
        cancellation.deadline.check()
        return timed


@contextmanager
def _threads(players: Sequence[Player], jobs: int) -> Iterator[Pool]:
    cancellation, executor = Cancellation(), ThreadPoolExecutor(jobs)
    try:
        yield Pool(
            lambda batch: executor.submit(play_timed, batch, players, cancellation), lambda: jobs
        )
    finally:
        cancellation.cancel()
        executor.shutdown(cancel_futures=True)


@contextmanager
def _processes(players: Sequence[Player], jobs: int) -> Iterator[Pool]:
    with worker_processes(jobs) as executor:
        yield Pool(lambda batch: executor.submit(play_packed, pack(batch, players)), lambda: jobs)


@contextmanager
def worker_processes(jobs: int) -> Iterator[Executor]:
    """Processes that ignore Ctrl-C, and end with the block or with this process."""
    # loky's workers do not run the caller's script again, so it needs no `__main__` guard.
    from loky import ProcessPoolExecutor

    earlier = set(threading.enumerate())
    executor = ProcessPoolExecutor(jobs, initializer=_end_with, initargs=(os.getpid(),))
    try:
        with _ignoring_interrupts():
            executor.submit(int)
        yield executor
    except BrokenExecutor as error:
        raise Error("a worker process died: --jobs 1 may show why") from error
    finally:
        executor.shutdown(kill_workers=True)
        _join_feeders(set(threading.enumerate()) - earlier)


def _join_feeders(threads: set[threading.Thread]) -> None:
    """loky does not wait for the thread that feeds its queue, which frees semaphores as it ends.

    If Python exits halfway through that, loky warns of a leak. A thread that is stuck on a full
    pipe frees nothing, and so does no harm.
    """
    for thread in threads:
        if thread.name == "QueueFeederThread":
            thread.join(timeout=1)


def _end_with(parent: int) -> None:
    """The workers of a run that was killed would wait for ever."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Processes that start now ignore Ctrl-C, which would give a traceback from each."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
