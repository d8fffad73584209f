"""The `mswp` command: its subcommands, and how each way of ending becomes an exit status."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click
from click.exceptions import Exit

from mswp.cli import console, progress
from mswp.errors import Error, Undecided, unknown_name
from mswp.plugin import file_guard

COMMANDS = (
    "solve",
    "analyse",
    "layouts",
    "rate",
    "play",
    "review",
    "serve",
    "generate",
    "simulate",
    "replay",
    "convert",
    "model",
    "plugins",
)


class App(click.Group):
    """Each command is `command` in the module of its name, and returns its exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = "analyse" if cmd_name == "analyze" else cmd_name
        if name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(str(unknown_name("command", name, COMMANDS)))
        command: click.Command = import_module(f"mswp.cli.{name}").command
        return command

    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        with _endings():  # --help and --version are printed here
            return super().make_context(*arguments, **keywords)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if "-" in args and sys.stdin is not None and sys.stdin.isatty():
            progress.stop()  # it would write over what is being typed
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        logger, notes = logging.getLogger("mswp"), console.Notes()
        logger.addHandler(notes)
        try:
            with _endings(), progress.shown(), file_guard.guarded():
                status = super().invoke(ctx)
                sys.stdout.flush()
        finally:
            logger.removeHandler(notes)
        ctx.exit(status or console.DONE)


@contextmanager
def _endings() -> Iterator[None]:
    try:
        if sys.stdout is None:
            raise Error("standard output is closed")
        yield
    except Undecided as error:
        console.say("undecided", error)
        raise Exit(console.UNDECIDED) from None
    except Error as error:
        console.say("error", error)
        raise Exit(console.BAD_INPUT) from None
    except KeyboardInterrupt:
        raise Exit(console.INTERRUPTED) from None
    except OSError as error:
        # Python flushes again at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise Exit(console.PIPE_CLOSED) from None
        console.say("error", error)
        raise Exit(console.BAD_INPUT) from None


def _version(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from importlib.metadata import version

        from mswp import kernel

        click.echo(f"mswp {version('mswp-solver')}, {kernel.status()}")
        ctx.exit()


@click.group(cls=App, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_version,
    help="Show the version, and whether the kernel is there.",
)
def app() -> None:
    """A perfect Minesweeper solver for any graph.

    \b
    Exit status: 0 done, 1 the answer is no, 2 bad input, 3 undecided.
    """
