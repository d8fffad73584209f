"""What is on screen, in named parts, and the work that fills them in."""

import asyncio
import json
import logging
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from mswp.errors import Error
from mswp.limits import Deadline
from mswp.web.wording import for_page

T = TypeVar("T")

_PLACEHOLDER_SECONDS = 0.15  # before a placeholder is shown for an answer that is slow


def in_thread(work: Callable[[], T]) -> Future[T]:
    """In a daemon thread, since a pool's threads would keep Ctrl-C waiting for their work."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future


class EventStream:
    """A page gets the parts that changed since it last got any, so a slow one skips ahead."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._parts: dict[str, str] = {}
        self._watchers: set[Callable[[], object]] = set()
        self._closed = False

    def show(self, **parts: object) -> None:
        with self.lock:
            self._parts.update((name, json.dumps(part)) for name, part in parts.items())
            for wake in self._watchers:
                wake()

    def close(self) -> None:
        self._closed = True
        self.show()

    async def events(self) -> AsyncIterator[str]:
        """As server-sent events. The first holds every part."""
        changed, sent = asyncio.Event(), dict[str, str]()
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        with self.lock:
            self._watchers.add(wake)
        try:
            while not self._closed:
                changed.clear()
                with self.lock:
                    news = {name: p for name, p in self._parts.items() if sent.get(name) != p}
                if news:
                    sent.update(news)
                    pairs = ",".join(f'"{name}":{part}' for name, part in news.items())
                    yield f"retry: 1000\ndata: {{{pairs}}}\n\n"
                await changed.wait()
        finally:
            with self.lock:
                self._watchers.discard(wake)


class Job:
    """Work for the screen. Once it is cancelled, its deadline has passed and it shows no more."""

    def __init__(self, feed: EventStream, seconds: float, **first: object) -> None:
        """The `first` parts go out together with the first that the job shows."""
        self.deadline = Deadline(seconds)
        self.cancelled = threading.Event()
        self._feed, self._first = feed, first

    def start(self, work: Callable[["Job"], None]) -> None:
        in_thread(partial(self._run, work))

    def _run(self, work: Callable[["Job"], None]) -> None:
        try:
            work(self)
        except Exception as error:
            if not isinstance(error, Error):
                logging.getLogger("uvicorn.error").exception("the workbench failed")
            self.show(fault=for_page(error) or type(error).__name__, working="")

    def cancel(self) -> None:
        with self._feed.lock:
            self.cancelled.set()
        self.deadline.expire()

    def show(self, **parts: object) -> None:
        with self._feed.lock:
            if not self.cancelled.is_set():
                self._feed.show(**self._first | parts)
                self._first = {}

    @contextmanager
    def meanwhile(self, placeholder: Callable[[], None]) -> Iterator[None]:
        """Call `placeholder` if this block takes long or fails. It ends before the block."""
        timer = threading.Timer(_PLACEHOLDER_SECONDS, copy_context().run, [placeholder])
        timer.daemon = True
        timer.start()
        try:
            yield
        except Exception:
            placeholder()
            raise
        finally:
            timer.cancel()
            timer.join()
