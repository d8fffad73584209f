"""The hooks. Each is handed a `register(name, function, **keywords)` to call."""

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
    `suffixes`, `default` (True, or a test of the value), `comment` (what starts a comment line),
    `single` (a file holds one value) and `variants` (it is handed what is not classic, too).
    """


@hookspec
def register_strategies(register: Callable[..., None]) -> None:
    """Add ways to guess: functions from a position, its analysis and a `Random` to a cell."""


@hookspec
def register_clues(register: Callable[..., None]) -> None:
    """Add kinds of clue: functions from a graph and a cell to a `Sum`, `Function` or `Scan`.

    Keywords: `topology`, the one shape that it fits, and `on_mine`, if a marked mine shows it.
    """


@hookspec
def register_laws(register: Callable[..., None]) -> None:
    """Add laws: functions from a graph, and `total` if they name it, to the forms that must hold.

    Keywords: `topology`, and `checks_marks`, under which a wrong mark loses.
    """
