"""The command line. Commands import the library when they run, which keeps `--help` quick."""

import gc
import signal
import sys
import time

# Shells and `timeout` send a signal twice, and the second must not cut the tidying short.
_ECHO_SECONDS = 1.0


def main() -> None:
    """SIGTERM and SIGHUP end it as Ctrl-C does, so that workers and unfinished files go too."""
    status, heeded = 0, -_ECHO_SECONDS

    def interrupt(number: int, frame: object) -> None:
        nonlocal status, heeded
        if time.monotonic() - heeded >= _ECHO_SECONDS:
            status, heeded = 128 + number, time.monotonic()
            raise KeyboardInterrupt

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        # What the caller ignores, as nohup does, stays ignored.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    gc.set_threshold(10_000, 3, 3)  # imports create many objects, and almost no garbage
    try:
        from mswp.cli.app import app

        app(prog_name="mswp")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # the collections that Python runs at exit take a sixth of a short command
        if status:
            sys.exit(status)
