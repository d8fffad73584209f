"""Where batches are played: in threads, in processes, or on a Dask cluster."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple, Protocol

from mswp.errors import Error, note
from mswp.host.entries import Entry
from mswp.simulation.batches import Batch, Cancellation, Results, kernel_name, play

_CONNECT_SECONDS = 10


class Timed(NamedTuple):
    played: list[Results]
    seconds: float


class Pending(Protocol):
    def result(self, timeout: float) -> Timed:
        """Raises `TimeoutError` while the batch is not done."""


class Pool(NamedTuple):
    submit: Callable[[Batch], Pending]
    width: Callable[[], int]
    """How many batches it can play at once."""


def pool(
    strategies: Sequence[Entry], jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Pool]:
    if scheduler is not None:
        return _cluster(strategies, scheduler)
    if jobs is None:
        from loky import cpu_count  # unlike os.cpu_count, it heeds affinity and container limits

        jobs = cpu_count()
    # The kernel lets go of the GIL, and Python does not.
    in_threads = jobs == 1 or all(map(kernel_name, strategies))
    return _threads(strategies, jobs) if in_threads else _processes(strategies, jobs)


def _timed(batch: Batch, strategies: Sequence[Entry], cancellation: Cancellation) -> Timed:
    began = time.monotonic()
    return Timed(play(batch, strategies, cancellation), time.monotonic() - began)


@contextmanager
def _threads(strategies: Sequence[Entry], jobs: int) -> Iterator[Pool]:
    cancellation, executor = Cancellation(), ThreadPoolExecutor(jobs)
    try:
        yield Pool(
            lambda batch: executor.submit(_timed, batch, strategies, cancellation), lambda: jobs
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
        yield Pool(lambda batch: executor.submit(_unpack, _pack(batch, strategies)), lambda: jobs)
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


@contextmanager
def _cluster(strategies: Sequence[Entry], address: str) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise Error("a scheduler needs Dask: install mswp with the extra [dask]") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Error(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        if not client.nthreads():
            note(f"the scheduler at {address} has no workers yet")
        yield Pool(
            lambda batch: client.submit(_unpack, _pack(batch, strategies), pure=False),
            lambda: max(1, sum(client.nthreads().values())),
        )
    except ImportError as error:
        raise Error(f"every worker needs mswp and the installed plugins: {error}") from error
    except (OSError, dask.CancelledError, dask.KilledWorker) as error:
        raise Error(f"the cluster at {address} failed: {error}") from error
    finally:
        client.close()


def _pack(batch: Batch, strategies: Sequence[Entry]) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps((batch, strategies)))
    except Exception as error:
        raise Error(f"cannot send a strategy or graph to workers ({error}): use one job") from None


def _unpack(packed: bytes) -> Timed:
    import pickle

    batch, strategies = pickle.loads(packed)
    return _timed(batch, strategies, Cancellation())
