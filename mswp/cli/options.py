"""The options that are spelt the same in every command."""

import io
import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from mswp.plugin import file_guard

if TYPE_CHECKING:
    from mswp.plugin.entries import Kind


class _InputFile(click.Path):
    """A file that the command reads, and that no output may replace."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        file_guard.add_input(value)
        return super().convert(value, param, ctx)


# A link or a game ID may stand for a file, so Click must not look for it.
FILE = _InputFile(readable=False, allow_dash=True)
OUTPUT_FILE = click.Path(readable=False, allow_dash=True)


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
    "left,top,right,bottom. With none, it is the whole board, whatever the file shows.",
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
    type=OUTPUT_FILE,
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
seed = click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    default=0,
    metavar="N",
    help="Seeds the play-outs.  [default: 0]",
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 4096), metavar="N", help="Cores to use.  [default: all]"
)
before_click = click.option(
    "--before-click",
    type=click.IntRange(min=1),
    metavar="N",
    help="Take a recording's position just before this click, as `mswp review` numbers them.",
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


def engine(default: str) -> Callable[..., Any]:
    return click.option(
        "--engine",
        type=click.Choice(["auto", "cpsat", "count", "single-point"]),
        default=default,
        show_default=True,
        help="What finds the forced cells: cpsat, count (exact counting), or auto (counting where "
        "it is cheap, and CP-SAT elsewhere). single-point uses one number at a time, so it misses "
        "some.",
    )


def result(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options of every command that works for a limited time and writes a result."""

    @wraps(command)
    def prepared(**given: Any) -> Any:
        from mswp.limits import Deadline
        from mswp.plugin.registry import registry

        _wait_for_standard_input(given)
        with Deadline(given["time_limit"]).enforced():
            registry(given["plugins"])  # runs each plugin's file, once
        return command(**given)

    return format(output(time_limit(plugin(prepared))))


def shared(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options of `result`, and those that say how to read a board."""
    return topology(parser(result(command)))


def _wait_for_standard_input(given: dict[str, Any]) -> None:
    """Read it now if it is an input, so that the wait does not count against the time limit."""
    from mswp.limits import MAX_BYTES

    files: list[str] = []
    for parameter in click.get_current_context().command.params:
        if parameter.type is FILE:
            value = given[str(parameter.name)]
            files += value if isinstance(value, tuple) else [value]
    if files.count("-") > 1:
        raise click.UsageError("only one file can be - (standard input)")
    if "-" in files and given["time_limit"] and sys.stdin:
        sys.stdin = io.TextIOWrapper(io.BytesIO(sys.stdin.buffer.read(MAX_BYTES + 1)))
