"""The four hooks. Each is handed a `register(name, function, **keywords)` to call."""

from collections.abc import Callable

import pluggy

hookspec = pluggy.HookspecMarker("mswp")
hookimpl = pluggy.HookimplMarker("mswp")


@hookspec
def register_topologies(register: Callable[..., None]) -> None:
    """Add board shapes: functions from the sides and options of a SPEC to a networkx graph."""


@hookspec
def register_parsers(register: Callable[..., None]) -> None:
    """Add file readers: functions from a `Source` to the boards or positions in it.

    Keywords: `suffixes`; `sniff`, which says whether a `Source` is unmistakably this format;
    `fallback`, to be handed what no parser claims; and `symbols`, if it heeds `Source.symbols`.
    """


@hookspec
def register_outputs(register: Callable[..., None]) -> None:
    """Add writers: functions from a value to text or bytes, whole or in pieces.

    Keywords: `accepts`, the types that it writes (with `list` for several boards in one file),
    `suffixes`, `default` (True, or a test of the value), `comment` (what starts a comment line)
    and `single` (a file holds one value).
    """


@hookspec
def register_strategies(register: Callable[..., None]) -> None:
    """Add ways to guess: functions from a position, its analysis and a `Random` to a cell."""
