"""The options that are spelt the same in every command."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mswp.errors import Error

if TYPE_CHECKING:
    from mswp.plugin.entries import Kind

# A link or a game ID may stand for a file, so Click must not look for it.
FILE = click.Path(readable=False, allow_dash=True)


def names(*kinds: "Kind") -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Shell completion for the names that installed plugins registered."""

    def complete(ctx: click.Context, param: click.Parameter, begun: str) -> list[str]:
        from mswp.plugin.registry import registry

        found = (entry.name for kind in kinds for entry in registry().all(kind))
        return [name for name in found if name.startswith(begun)]

    return complete


topology = click.option(
    "--topology",
    metavar="NAME",
    shell_complete=names("topology"),
    help="The shape of a board given as rows or as a size.  [default: grid]",
)
_parser = click.option(
    "--from",
    "parser",
    metavar="PARSER",
    shell_complete=names("parser"),
    help="The input's format.  [default: by suffix and content]",
)
_symbols = click.option(
    "--symbols",
    metavar="MEANINGS",
    help='What the characters in rows mean, as in "hidden=# zero=. flag=!"; also mine=, safe= '
    "and hole=.  [default: worked out from the file]",
)


def parser(command: Callable[..., Any]) -> Callable[..., Any]:
    """How to read the input: `--from` and `--symbols`."""
    return _parser(_symbols(command))


variant = click.option(
    "--variant",
    metavar="NAME",
    multiple=True,
    shell_complete=names("law", "clue"),
    help="A law or a kind of clue, such as quad or liar; `mswp plugins` lists them. "
    "May be repeated.",
)
cut = click.option(
    "--cut",
    metavar="SIDES",
    help="The position is a part of a board that goes on beyond these sides: all, or any of "
    "left,top,right,bottom.",
)
format = click.option(
    "--format",
    metavar="NAME",
    shell_complete=names("output"),
    help="The output's format; `mswp plugins` lists them.",
)
output = click.option(
    "-o",
    "--output",
    type=FILE,
    metavar="FILE",
    help="Write to this file, whose suffix picks the format.",
)
mines = click.option(
    "--mines", "total", type=click.IntRange(min=0), metavar="N", help="The number of mines."
)
mines_to_deal = click.option(
    "--mines", type=click.IntRange(min=0), metavar="N", help="Deal this many mines."
)
difficulty = click.option(
    "--difficulty",
    type=click.IntRange(min=1),
    metavar="K",
    help="No guess is needed, and the hardest step takes this many clues.",
)
fresh_seed = click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    help="Makes the run repeatable.  [default: a fresh one, which is reported]",
)
time_limit = click.option(
    "--time-limit",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help="Stop after this long, with status 3.",
)
plugin = click.option(
    "--plugin",
    "plugins",
    type=FILE,
    metavar="FILE.py",
    multiple=True,
    help="Load a plugin from a file. May be repeated.",
)


def shared(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options of every command that reads a board, works on it and writes a result."""

    @wraps(command)
    def guarded(**given: Any) -> Any:
        _refuse_overwriting(given)
        return command(**given)

    return topology(parser(format(output(time_limit(plugin(guarded))))))


def _refuse_overwriting(given: dict[str, Any]) -> None:
    """A result must not replace a file that the same command reads or writes."""
    files = [
        os.path.realpath(file)
        for one in click.get_current_context().command.params
        if one.type is FILE and (value := given[str(one.name)])
        for file in ([value] if isinstance(value, str) else value)
        if file != "-"
    ]
    for file in filter(None, (given["output"], given.get("log"))):
        is_device = os.path.exists(file) and not Path(file).is_file()  # noqa: PTH110  (never raises)
        if files.count(os.path.realpath(file)) > 1 and not is_device:
            raise Error(
                f"{file} is in use by this command, and would be lost: write to another file"
            )
