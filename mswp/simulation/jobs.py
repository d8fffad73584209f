"""A batch as a job: what every kind of pool takes, and gives back."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from mswp.errors import Error
from mswp.simulation.batches import Batch
from mswp.simulation.players import Cancellation, Player, play
from mswp.simulation.results import Results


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


def play_timed(batch: Batch, players: Sequence[Player], cancellation: Cancellation) -> Timed:
    began = time.monotonic()
    return Timed(play(batch, players, cancellation), time.monotonic() - began)


def pack(*values: object) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(values))
    except Exception as error:
        cure = "use one job, and no scheduler"
        raise Error(f"cannot send a strategy or graph to workers ({error}): {cure}") from None


def play_packed(packed: bytes) -> Timed:
    import pickle

    batch, players = pickle.loads(packed)
    return play_timed(batch, players, Cancellation())
