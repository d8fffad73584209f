"""An outside program as a process that cannot hold up the run, and that leaves nothing running."""

import os
import select
import signal
import time
from collections import deque
from collections.abc import Collection
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

from mswp.errors import Error
from mswp.limits import Deadline

_MOST_BYTES = 2**20  # from one move to the next
_TICK = 0.1
_GRACE = 0.25  # seconds to finish its own files, after a game that ended properly
_TAG = "MSWP_GAME"


class Forfeit(Exception):
    """The program loses its game. The arguments are the kind of fault, and what it did."""


class Process(ExitStack):
    """Its pipes are never waited on blindly, so it may read or write as much as it likes."""

    def __init__(self, command: str, limit: float, tag: str, deadline: Deadline) -> None:
        super().__init__()
        self.seconds = 0.0
        """How long it was waited for."""
        self._limit, self._deadline = limit, deadline
        self._lines: deque[bytes] = deque()
        self._partial = self._errors = b""
        self._unsent = bytearray()
        self._waited, self._read = 0.0, 0
        tag += os.urandom(8).hex()
        try:
            self._start(command, tag)
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise Error(f"cannot start the player {command!r}: {error}") from None
            raise

    def _start(self, command: str, tag: str) -> None:
        self.callback(end_strays, tag, _running())
        child = self._child = Popen(
            command,
            shell=True,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=os.environ | {_TAG: tag},
            start_new_session=True,
        )
        self.enter_context(child)
        self.callback(_end_group, child.pid)
        # Should mswp be killed, this one sees its input close and ends the group.
        line = ["/bin/sh", "-c", "read line; kill -s KILL -- -$0", str(child.pid)]
        guard = self.enter_context(
            Popen(line, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
        )
        self.callback(guard.kill)
        assert child.stdin and child.stdout and child.stderr
        self._pipe = child.stdin
        self._in, self._out = child.stdin.fileno(), child.stdout.fileno()
        self._open = {self._out, child.stderr.fileno()}
        os.set_blocking(self._in, False)

    def send(self, line: str) -> None:
        """Start the clock for the next move."""
        self._unsent += f"{line}\n".encode()
        self._waited, self._read = 0.0, 0
        self._write()

    def receive(self) -> bytes:
        """Its next line. Raises `Forfeit` if that does not come."""
        while not self._lines:
            self._deadline.check()
            if self._read > _MOST_BYTES:
                raise Forfeit("flood", "it wrote a megabyte without a move")
            if self._waited > self._limit:
                raise Forfeit("hang", f"it made no move for {self._limit:g} s")
            began, gone = time.monotonic(), self._child.poll() is not None
            heard = self._out in self._open and self._exchange(0 if gone else _TICK)
            self._waited += (waited := time.monotonic() - began)
            self.seconds += waited
            # What it started may hold its output open, so the end of that is not waited for.
            if self._out not in self._open or (gone and not heard):
                if not self._partial:
                    raise Forfeit("crash", self._how_it_ended())
                self._lines.append(self._partial)
                self._partial = b""
        return self._lines.popleft()

    def close(self) -> None:
        """Close its input, and give it a moment to end by itself."""
        self._pipe.close()
        self._unsent.clear()
        end = time.monotonic() + _GRACE
        while self._open and self._read <= _MOST_BYTES and (left := end - time.monotonic()) > 0:
            self._exchange(left)

    def _exchange(self, seconds: float) -> bool:
        """Move what the pipes allow. Returns whether it wrote to its output."""
        poll = select.poll()
        for pipe in self._open:
            poll.register(pipe, select.POLLIN)
        if self._unsent:
            poll.register(self._in, select.POLLOUT)
        ready = dict(poll.poll(1000 * seconds))
        for pipe in ready:
            if pipe == self._in:
                self._write()
            elif not (data := os.read(pipe, 2**16)):
                self._open.remove(pipe)
            elif pipe == self._out:
                *whole, self._partial = (self._partial + data).split(b"\n")
                self._lines += whole
                self._read += len(data)
            else:
                self._errors = (self._errors + data)[-1000:]
        return self._out in ready

    def _write(self) -> None:
        try:
            del self._unsent[: os.write(self._in, self._unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # its moves count all the same
            self._unsent.clear()

    def _how_it_ended(self) -> str:
        self.close()
        try:
            status = self._child.wait(_GRACE)
            what = f"it ended with status {status}" if status >= 0 else f"signal {-status} ended it"
        except TimeoutExpired:
            what = "it closed its output"
        last = self._errors.decode(errors="replace").strip().rpartition("\n")[2]
        what += " before the game was over"
        return f"{what}: {last:.200}" if last else what


def _end_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of the dead
        os.killpg(leader, signal.SIGKILL)


def _running() -> set[str]:
    """The ids of all processes, on a system that lists them."""
    try:
        return set(filter(str.isdigit, os.listdir("/proc")))  # noqa: PTH208  (names are enough)
    except OSError:
        return set()


def end_strays(tag: str, older: Collection[str] = ()) -> None:
    """End what a player started outside its process group. The inherited tag gives it away."""
    mark, seen = f"{_TAG}={tag}".encode(), set(older)
    found = True
    while found:  # one may have started another meanwhile
        found, new = False, _running() - seen
        seen |= new
        for pid in new:
            with suppress(OSError):
                if mark in Path(f"/proc/{pid}/environ").read_bytes():
                    found = True
                    os.kill(int(pid), signal.SIGKILL)
