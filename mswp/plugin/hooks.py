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
    """The type of the `register` function that `register_topologies` is given."""

    def __call__(
        self, name: str, function: Callable[..., Graph] | str, /, *, help: str = ""
    ) -> None:
        """Register a board shape.

        Args:
            name: Its name in board sizes and in `--topology`.
            function: Takes the dimensions and options of a board size, and returns a graph.
            help: Its description in `mswp plugins`. The default is the function's docstring.
        """


class RegisterParser(Protocol):
    """The type of the `register` function that `register_parsers` is given."""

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
        """Register a file reader.

        Args:
            name: Its name in `--from`.
            function: Takes a `Source`, and yields boards, positions or recordings.
            help: Its description in `mswp plugins`. The default is the function's docstring.
            suffixes: The file suffixes that select it.
            sniff: Says whether a `Source` is clearly in this format. It can be called on any input,
                including a link, so it must be fast.
            fallback: Whether to try it on files that no other parser claims.
            symbols: Whether it uses `Source.symbols`.
        """


class RegisterOutput(Protocol):
    """The type of the `register` function that `register_outputs` is given."""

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
        """Register a file writer.

        Args:
            name: Its name in `--format`.
            function: Takes a value, and returns or yields text or bytes.
            help: Its description in `mswp plugins`. The default is the function's docstring.
            accepts: The types that it writes, such as `Board`, `Analysis` or `Report`. Include
                `list` to write several boards or positions to one file.
            suffixes: The file suffixes that select it.
            default: True, or a test of the value, to be chosen when the user names no format or a
                shared suffix. A built-in default has priority.
            comment: What starts a comment line, for the `# board NAME` between several results.
            single: Whether a file can hold only one value.
            variants: Whether it can write values that are not classic.
        """


class RegisterStrategy(Protocol):
    """The type of the `register` function that `register_strategies` is given."""

    def __call__(
        self,
        name: str,
        function: Callable[[mswp.Position, mswp.Analysis, Random], Cell] | str,
        /,
        *,
        help: str = "",
    ) -> None:
        """Register a way to guess.

        Args:
            name: Its name in `--strategy`.
            function: Takes a position, its analysis and a `Random`, and returns the cell to reveal.
            help: Its description in `mswp plugins`. The default is the function's docstring.
        """


class RegisterClue(Protocol):
    """The type of the `register` function that `register_clues` is given."""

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
        """Register a kind of clue.

        Args:
            name: Its name in `--variant`.
            function: Takes a graph and a cell, and returns a form. Its parameters with defaults are
                the clue's options, and a parameter `clue` receives the form of another clue.
            aliases: Other names for it, which ignore case.
            laws: A function like that of a law, which constrains the clue's secrets.
            topology: The only shape on which it works.
            on_mine: Whether a mine shows the clue once it is marked.
            shading: Takes a graph and a cell, and says whether the cell is drawn coloured.
            display: Takes a value, and returns the text to draw for it.
        """


class RegisterLaw(Protocol):
    """The type of the `register` function that `register_laws` is given."""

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
        """Register a law.

        Args:
            name: Its name in `--variant`.
            function: Takes a graph, and returns the forms that must hold. A parameter `total`
                receives the number of mines or None, and those with defaults are options.
            aliases: Other names for it, which ignore case.
            topology: The only shape on which it works.
            checks_marks: Whether a wrong mark loses, and a right one becomes a known mine.
            shading: Takes a graph and a cell, and says whether the cell is drawn coloured.
        """


@hookspec
def register_topologies(register: RegisterTopology) -> None:
    """Call `register` once for each board shape that the plugin adds."""


@hookspec
def register_parsers(register: RegisterParser) -> None:
    """Call `register` once for each format that the plugin reads."""


@hookspec
def register_outputs(register: RegisterOutput) -> None:
    """Call `register` once for each format that the plugin writes."""


@hookspec
def register_strategies(register: RegisterStrategy) -> None:
    """Call `register` once for each guessing strategy that the plugin adds."""


@hookspec
def register_clues(register: RegisterClue) -> None:
    """Call `register` once for each kind of clue that the plugin adds."""


@hookspec
def register_laws(register: RegisterLaw) -> None:
    """Call `register` once for each law that the plugin adds."""
