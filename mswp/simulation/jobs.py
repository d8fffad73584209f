"""A batch as a job: what every kind of pool takes, and gives back."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from mswp.errors import Error
from mswp.host.entries import Entry
from mswp.simulation.batches import Batch, Cancellation, Results, play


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


def play_timed(batch: Batch, strategies: Sequence[Entry], cancellation: Cancellation) -> Timed:
    began = time.monotonic()
    return Timed(play(batch, strategies, cancellation), time.monotonic() - began)


def pack(batch: Batch, strategies: Sequence[Entry]) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps((batch, strategies)))
    except Exception as error:
        raise Error(f"cannot send a strategy or graph to workers ({error}): use one job") from None


def play_packed(packed: bytes) -> Timed:
    import pickle

    batch, strategies = pickle.loads(packed)
    return play_timed(batch, strategies, Cancellation())
