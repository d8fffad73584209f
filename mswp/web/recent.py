"""Recent work, kept on disk so that a server on any port can bring it back.

Each piece of work is one file: a line of JSON for the list, and then two pickles that share one
memo. The first holds graphs, which the positions in the second then share. They hold only built-in
types and what pickled boards and positions hold, so that later releases can read them.
"""

import json
import os
import pickle
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from platformdirs import user_state_path

from mswp.cells import Graph, cells_of
from mswp.errors import Error
from mswp.plugin.atomic_write import atomic_write
from mswp.web import limits

_DELAY_SECONDS = 0.25  # so that an edit is drawn first, and a burst of edits is written once


class Document(TypedDict):
    """One thing that was opened or started: its file's name, and the notes on reading it."""

    id: str
    name: str
    notes: list[str]
    dismissed: bool


def new_document(name: str = "", notes: Sequence[str] = ()) -> Document:
    return Document(id=secrets.token_hex(6), name=name, notes=list(notes), dismissed=False)


class Snapshot(NamedTuple):
    """A tab's `state`, from which its method `restore` brings everything back."""

    summary: str
    state: Any
    graphs: Sequence[Graph] = ()


class RecentWork:
    """Each server writes files of its own, so that two servers never overwrite each other.

    `report` is told after each write why it failed, or an empty text.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        state = Path(os.environ.get("MSWP_STATE_DIR") or user_state_path("mswp", appauthor=False))
        self.folder = state / "recent"
        self._server = secrets.token_hex(4)
        self._report = report
        self._pending: deque[tuple[Path, str, Snapshot]] = deque()
        self._writing = threading.RLock()

    def _file(self, tab: str, document: Document) -> Path:
        return self.folder / f"{tab}-{self._server}-{document['id']}.work"

    def _files(self, tab: str = "*") -> list[Path]:
        """The newest comes first."""
        times = {}
        for file in self.folder.glob(f"{tab}-*.work"):
            with suppress(OSError):  # another server has just removed it
                times[file] = file.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def keep(self, tab: str, document: Document, snapshot: Snapshot) -> None:
        """Write it shortly, in another thread."""
        title = ": ".join(filter(None, [document["name"], snapshot.summary]))
        self._pending.append((self._file(tab, document), tab, snapshot._replace(summary=title)))
        timer = threading.Timer(_DELAY_SECONDS, self.flush)
        timer.daemon = True
        timer.start()

    def flush(self) -> None:
        """Write all that is pending now."""
        with self._writing:
            batch = [self._pending.popleft() for _ in range(len(self._pending))]
            last = {file: i for i, (file, _, _) in enumerate(batch)}
            for i in sorted(last.values()):
                try:
                    self._write(*batch[i])
                    self._report("")
                except Exception as error:  # pickling a plugin's objects may raise anything
                    self._report(f"Your work cannot be kept for the next start: {error}")

    def _write(self, file: Path, tab: str, snapshot: Snapshot) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_write(file) as stream:
            stream.write(json.dumps({"tab": tab, "title": snapshot.summary}).encode() + b"\n")
            pickler = pickle.Pickler(stream, protocol=5)
            pickler.dump(snapshot.graphs)
            pickler.dump(snapshot.state)
        os.utime(
            file, ns=(time.time_ns(),) * 2
        )  # the file system's own clock is too coarse to sort by
        for old in self._files(tab)[limits.RECENT_PER_TAB :]:
            old.unlink(missing_ok=True)

    def entries(self) -> list[dict[str, Any]]:
        """The list for the page, newest first. An `earlier` entry comes from another server."""
        self.flush()
        found = []
        for file in self._files():
            with suppress(OSError, ValueError, TypeError), file.open("rb") as stream:
                entry: dict[str, object] = {"key": file.stem, "time": file.stat().st_mtime}
                entry["earlier"] = self._server not in file.stem
                found.append(json.loads(stream.readline()) | entry)
        return found

    def load(self, key: str) -> tuple[str, Any]:
        """The tab and the state of an entry. The key is looked up, and never used as a path."""
        self.flush()
        file = next((file for file in self._files() if file.stem == key), None)
        if file is None:
            raise Error("that work is no longer in the list")
        try:
            with file.open("rb") as stream:
                tab = json.loads(stream.readline())["tab"]
                unpickler = pickle.Unpickler(stream)
                for graph in unpickler.load():
                    cells_of(graph)  # registers it as frozen, so that no position copies it
                return tab, unpickler.load()
        except Exception as error:  # a damaged pickle may raise anything
            raise Error(f"that work cannot be read: {error}") from None

    def adopt(self, key: str, tab: str, document: Document) -> None:
        """Make a loaded entry this server's, so that it is not listed twice."""
        with self._writing, suppress(OSError):
            (self.folder / f"{key}.work").replace(self._file(tab, document))

    def clear(self) -> None:
        with self._writing:
            self._pending.clear()
            for file in self._files():
                file.unlink(missing_ok=True)
