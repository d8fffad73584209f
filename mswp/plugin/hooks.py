"""The hooks, and the type of the `register` function that each one is given.

Wherever `register` takes a function or a type, it also takes a reference such as
`"package.module:name"`. The module is then imported only when it is needed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Protocol

import pluggy

if TYPE_CHECKING:
    from random import Random

    import mswp
    from mswp.cells import Cell, Graph

hookspec = pluggy.HookspecMarker("mswp")
hookimpl = pluggy.HookimplMarker("mswp")


class RegisterTopology(Protocol):
    def __call__(
        self, name: str, function: Callable[..., Graph] | str, /, *, help: str = ""
    ) -> None:
        """Add a function from the sides and options of a board size to a networkx graph."""


class RegisterParser(Protocol):
    def __call__(
        self,
        name: str,
        function: Callable[[mswp.Source], object] | str,
        /,
        *,
        help: str = "",
        suffixes: Iterable[str] = (),
        sniff: Callable[[mswp.Source], object] | str | None = None,
        fallback: bool = False,
        symbols: bool = False,
    ) -> None:
        """Add a function that yields the boards, positions or recordings in a `Source`.

        `suffixes` are the file endings that select it, and `sniff` says whether the content is
        unmistakably this format. A `fallback` is given the files that no parser claims.
        `symbols` says that it reads `Source.symbols`.
        """


class RegisterOutput(Protocol):
    def __call__(
        self,
        name: str,
        function: Callable[[Any], str | bytes | Iterable[str | bytes]] | str,
        /,
        *,
        help: str = "",
        accepts: type | Iterable[type | str] = object,
        suffixes: Iterable[str] = (),
        default: bool | Callable[[Any], bool] = False,
        comment: str | None = None,
        single: bool = False,
        variants: bool = False,
    ) -> None:
        """Add a function from a value to text or bytes, whole or in pieces.

        `accepts` are the types that it writes, with `list` for several boards in one file.
        `suffixes` are the file endings that select it. `default` (True, or a test of the value)
        selects it when no format is named. `comment` starts a comment line. `single` says that a
        file holds one value, and `variants` that it can write values that are not classic.
        """


class RegisterStrategy(Protocol):
    def __call__(
        self,
        name: str,
        function: Callable[[mswp.Position, mswp.Analysis, Random], Cell] | str,
        /,
        *,
        help: str = "",
    ) -> None:
        """Add a function from a position, its analysis and a `Random` to the cell to reveal."""


class RegisterClue(Protocol):
    def __call__(
        self,
        name: str,
        function: Callable[..., object] | str,
        /,
        *,
        aliases: Iterable[str] = (),
        laws: Callable[..., object] | None = None,
        topology: str | None = None,
        on_mine: bool = False,
        shading: Callable[[Any, Any], object] | None = None,
        display: Callable[[Any], object] | None = None,
    ) -> None:
        """Add a function from a graph and a cell to a form such as `Sum`.

        Its parameters with defaults are its options, and a parameter `clue` is given the form of
        another clue. `aliases` are further names, in any letter case. `laws` is a function like
        that of a law, which binds the clue's secrets.

        `topology` is the only shape that it fits. With `on_mine`, a marked mine shows the clue.
        `shading(graph, cell)` says which cells are coloured, and `display(value)` what is drawn.
        """


class RegisterLaw(Protocol):
    def __call__(
        self,
        name: str,
        function: Callable[..., object] | str,
        /,
        *,
        aliases: Iterable[str] = (),
        topology: str | None = None,
        checks_marks: bool = False,
        shading: Callable[[Any, Any], object] | None = None,
    ) -> None:
        """Add a function from a graph, and `total` if it has that parameter, to forms that hold.

        Its parameters with defaults are its options. `aliases` are further names, in any case.

        `topology` is the only shape that it fits. With `checks_marks`, a wrong mark loses.
        `shading(graph, cell)` says which cells are coloured.
        """


@hookspec
def register_topologies(register: RegisterTopology) -> None:
    """Add board shapes."""


@hookspec
def register_parsers(register: RegisterParser) -> None:
    """Add file readers."""


@hookspec
def register_outputs(register: RegisterOutput) -> None:
    """Add file writers."""


@hookspec
def register_strategies(register: RegisterStrategy) -> None:
    """Add ways to guess."""


@hookspec
def register_clues(register: RegisterClue) -> None:
    """Add kinds of clue."""


@hookspec
def register_laws(register: RegisterLaw) -> None:
    """Add laws, which every layout of mines must obey."""
