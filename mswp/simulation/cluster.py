"""Playing batches on a Dask cluster."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from mswp.errors import Error, note
from mswp.simulation.jobs import Pool, pack
from mswp.simulation.players import Player

_CONNECT_SECONDS = 10
_SILENT_SECONDS = 60  # after which a scheduler that is still connected counts as lost
_LOGGERS = ("distributed", "distributed.client", "tornado", "asyncio")


@contextmanager
def cluster(players: Sequence[Player], address: str) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise Error("a scheduler needs Dask: install mswp with the extra [dask]") from None
    dask: Any = distributed

    # Local functions travel by value. Dask would hang on one that a machine cannot import.
    def has_mswp() -> None:
        import mswp  # noqa: F401

    def play(packed: bytes) -> Any:  # an annotation travels too, so it names nothing of mswp's
        from mswp.simulation.jobs import play_packed

        return play_packed(packed)

    with _quiet():
        try:
            client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, TypeError, ValueError) as error:
            raise Error(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            client.run_on_scheduler(has_mswp)
            client.run(has_mswp)
            threads = _Threads(client)
            if not threads.count():
                note(f"the scheduler at {address} has no workers yet")
            yield Pool(
                lambda batch: client.submit(play, pack(batch, players), pure=False),
                lambda: max(1, threads.count()),
            )
        except (Error, BrokenPipeError):
            raise
        except Exception as error:
            if failure := _failure(error, client.status == "running", dask):
                raise Error(f"the cluster at {address} failed: {failure}") from error
            raise
        finally:
            with suppress(Exception):  # the scheduler may be gone
                client.close(timeout=1)


def _failure(error: Exception, connected: bool, dask: Any) -> str | None:
    """What went wrong with the cluster, or None if the error is not the cluster's."""
    if not connected or isinstance(error, ConnectionError | dask.comm.CommClosedError):
        return "the scheduler was lost"
    if isinstance(error, ImportError):
        return f"the scheduler and every worker need mswp and the installed plugins ({error})"
    if isinstance(error, dask.CancelledError | dask.KilledWorker):
        return str(error).splitlines()[0] if str(error) else "its games were cancelled"
    return None


class _Threads:
    """Counts the cluster's threads, and never keeps the caller from its clock for long."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._count = 0
        self._heard = time.monotonic()

    def count(self) -> int:
        with suppress(TimeoutError):
            self._count = sum(self._client.nthreads(callback_timeout=1).values())
            self._heard = time.monotonic()
        if self._client.status != "running" or time.monotonic() - self._heard > _SILENT_SECONDS:
            raise ConnectionError
        return self._count


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback for each failure that it also raises."""
    levels = {logger: logger.level for logger in map(logging.getLogger, _LOGGERS)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
