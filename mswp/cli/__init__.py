"""The command line. Commands import the library when they run, which keeps `--help` quick."""

import signal
import sys


def main() -> None:
    """SIGTERM and SIGHUP end it as Ctrl-C does, so that workers and unfinished files go too."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a shell repeats SIGHUP, which must not cut the tidying short
            raise KeyboardInterrupt

    for name in ("SIGTERM", "SIGHUP"):
        # What the caller ignores, as nohup does, stays ignored.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, interrupt)
    try:
        from mswp.cli.app import app

        app(prog_name="mswp")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        if received:
            sys.exit(128 + received[0])
