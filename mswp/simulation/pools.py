"""Where batches are played: in threads, in processes, or on a Dask cluster."""

import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager

from mswp.errors import Error
from mswp.host.entries import Entry
from mswp.simulation.batches import Cancellation, kernel_name
from mswp.simulation.cluster import cluster
from mswp.simulation.jobs import Pool, pack, play_packed, play_timed


def pool(
    strategies: Sequence[Entry], jobs: int | None, scheduler: str | None, classic: bool
) -> AbstractContextManager[Pool]:
    if scheduler is not None:
        return cluster(strategies, scheduler)
    if jobs is None:
        from loky import cpu_count  # unlike os.cpu_count, it heeds affinity and container limits

        jobs = cpu_count()
    # The kernel lets go of the GIL, and Python does not.
    in_threads = jobs == 1 or (classic and all(map(kernel_name, strategies)))
    return _threads(strategies, jobs) if in_threads else _processes(strategies, jobs)


@contextmanager
def _threads(strategies: Sequence[Entry], jobs: int) -> Iterator[Pool]:
    cancellation, executor = Cancellation(), ThreadPoolExecutor(jobs)
    try:
        yield Pool(
            lambda batch: executor.submit(play_timed, batch, strategies, cancellation), lambda: jobs
        )
    finally:
        cancellation.cancel()
        executor.shutdown(cancel_futures=True)


@contextmanager
def _processes(strategies: Sequence[Entry], jobs: int) -> Iterator[Pool]:
    # loky's workers do not run the caller's script again, so it needs no `__main__` guard.
    from loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(jobs)
    try:
        with _deaf_to_interrupts():
            executor.submit(int)
        yield Pool(
            lambda batch: executor.submit(play_packed, pack(batch, strategies)), lambda: jobs
        )
    except BrokenExecutor as error:
        raise Error("a worker process died: --jobs 1 may show why") from error
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Processes that start now ignore Ctrl-C, which would give a traceback from each."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
