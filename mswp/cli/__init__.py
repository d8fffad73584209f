"""The command line. Commands import the library when they run, which keeps `--help` quick."""

import sys


def main() -> None:
    try:
        from mswp.cli.app import app

        app(prog_name="mswp")
    except KeyboardInterrupt:
        sys.exit(130)
