"""From a file to boards and positions, through the parser that fits it."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, TypeAlias, TypeVar

from mswp.board import Board
from mswp.errors import Error, ParseError, note
from mswp.game import loaded_board, with_loaded_board
from mswp.plugin.cuts import WHOLE, Sides, as_sides
from mswp.plugin.cuts import cut as cut_sides
from mswp.plugin.entries import Entry
from mswp.plugin.recording import Recording
from mswp.plugin.registry import Plugins, Registry, plugins_first
from mswp.plugin.registry import registry as registry_of
from mswp.plugin.rule_lookup import variant as variant_of
from mswp.plugin.rule_lookup import with_variant
from mswp.plugin.source import Source, read, without_notes
from mswp.plugin.topologies import SPEC_FORM, is_spec, resembles_spec
from mswp.position import Position, require_non_negative
from mswp.rules import RuleNames, Variant

File: TypeAlias = str | os.PathLike[str] | bytes | Source
Parsed: TypeAlias = Board | Position | Recording
T = TypeVar("T")

_LINK = re.compile(r"\w+://|www\.|.*[?&]\w+=")
_MAX_TRIAL_BYTES = 2**17  # a larger file that fails is not tried with every other parser


def load(
    file: File,
    *,
    parser: str | None = None,
    topology: str | None = None,
    total: int | None = None,
    symbols: str | None = None,
    variant: RuleNames = None,
    cut: Sides = None,
    plugins: Plugins = (),
) -> Board | Position:
    """Return the only board or position in a file.

    The arguments are those of `load_all`: `file`, `parser`, `topology`, `total`, `symbols`,
    `variant`, `cut` and `plugins`. So are the errors, and a file of several boards raises `Error`.
    """
    found = load_all(
        file,
        parser=parser,
        topology=topology,
        total=total,
        symbols=symbols,
        variant=variant,
        cut=cut,
        plugins=plugins,
    )
    return _only(found, file)


def load_shape(
    file: File,
    parser: str | None,
    topology: str | None,
    plugins: Plugins,
    symbols: str | None = None,
) -> Board | Position:
    """As `load`, for a file to deal boards on, which is expected to have no mines."""
    return without_clicks(load_played(file, parser, topology, plugins, symbols))


def load_played(
    file: File,
    parser: str | None = None,
    topology: str | None = None,
    plugins: Plugins = (),
    symbols: str | None = None,
    variant: RuleNames = None,
) -> Parsed:
    """As `load_shape`, but a recording or a saved game keeps its clicks."""
    found = _load(file, parser, topology, None, symbols, plugins, variant)
    return _only((item for _, item in found), file)


def without_clicks(item: Parsed) -> Board | Position:
    """A recording's board, and anything else as it is."""
    return item.board if isinstance(item, Recording) else item


def _only(found: Iterable[T], file: File) -> T:
    first, *more = islice(found, 2)
    if more:
        name = "the input" if isinstance(file, bytes | Source) or file == "-" else os.fspath(file)
        raise Error(f"{name} holds several boards, where one is needed")
    return first


def load_all(
    file: File,
    *,
    parser: str | None = None,
    topology: str | None = None,
    total: int | None = None,
    symbols: str | None = None,
    variant: RuleNames = None,
    cut: Sides = None,
    plugins: Plugins = (),
) -> Iterator[Board | Position]:
    """Yield each board or position in a file.

    Args:
        file: A path, `"-"` for standard input, a board link or game ID, bytes, or a `Source`.
        parser: The format. By default it is detected.
        topology: The shape of rows that do not name their own.
        total: The number of mines. It replaces a position's total, and must match a board's.
        symbols: What the characters in rows mean, as in `"hidden=# zero=. flag=!"`.
        variant: Laws and kinds of clue to add to the file's own, as in `"liar quad"`.
        cut: The sides beyond which the board continues, as in `"left top"`, `"all"` or `"none"`.
        plugins: Plugins to use besides the installed ones: paths, modules or objects with hooks.

    Raises:
        ParseError: If the content cannot be read.
        Error: For a missing file or an invalid argument.
    """
    found = _load(file, parser, topology, total, symbols, plugins, variant, cut)
    yield from map(without_clicks, _noting_no_mines(found))


def _noting_no_mines(found: Iterable[tuple[Source, Parsed]]) -> Iterator[Parsed]:
    for i, (source, item) in enumerate(found):
        if not i and isinstance(item, Board) and not (item.total or item.revealed):
            source.note("this board has no mines: `mswp generate FILE --mines N` deals some on it")
        yield item


def load_named(file: File, **reading: Any) -> Iterator[tuple[str, Parsed | Error]]:
    """As `load_all`, but recordings keep their clicks, and each item comes with its name.

    The items of a file that holds several are numbered. An error is the file's last item.
    """

    def items() -> Iterator[Parsed | Error]:
        try:
            yield from _noting_no_mines(_load(file, **reading))
        except Error as error:
            yield error

    rest, name = items(), name_of(file)
    first = list(islice(rest, 2))
    for number, item in enumerate(chain(first, rest), 1):
        yield f"{name}:{number}" if len(first) > 1 else name, item


def name_of(file: object) -> str:
    """What results and messages call an input."""
    return os.fspath(file) if isinstance(file, str | os.PathLike) else getattr(file, "name", "this")


def load_recording(file: File, **reading: Any) -> Recording:
    """Return the recording or saved game in a `file`, with its clicks.

    The keywords in `reading` and the errors are those of `load`, which returns only the board. A
    file without clicks also raises `Error`.
    """
    found = _only((item for _, item in _load(file, **reading)), file)
    if not isinstance(found, Recording):
        raise Error(f"{name_of(file)} is not a recording: it holds no clicks")
    return found


def _load(
    file: File,
    parser: str | None = None,
    topology: str | None = None,
    total: int | None = None,
    symbols: str | None = None,
    plugins: Plugins = (),
    variant: RuleNames = None,
    cut: Sides = None,
) -> Iterator[tuple[Source, Parsed]]:
    registry = registry_of(plugins)
    if topology is not None:
        registry.get("topology", topology)
    total = None if total is None else require_non_negative(total, "the mine total")
    if not isinstance(symbols, str | None):
        raise Error(f'symbols must be text such as "hidden=# zero=.", not {symbols!r:.60}')
    chosen = None if parser is None else registry.get("parser", parser)
    rules = variant_of(variant, plugins=plugins) if variant else Variant()
    sides = as_sides(cut)
    given: dict[str, object] = {"whole": True} if sides == WHOLE else {"cut": sides}
    given |= {"symbols": symbols or None, "variant": rules}
    with registry.active():
        source = _open(file, registry, topology=topology, total=total, **given)
    try:
        if not source.data:
            raise ParseError("the file is empty")
        found, entry = 0, chosen or _choose(source, registry)
        for parsed in parse_with(entry, source, registry):
            item = without_clicks(parsed)
            if not found and topology and item.graph.graph.get("topology") != topology:
                source.note(f"it holds its own graph, so the topology {topology} is unused")
            if not found and symbols and not entry.symbols:
                source.note(f"it is read as {entry.name}, so the symbols are unused")
            found += 1
            with registry.active():
                item = _with_options(item, source)
            yield source, _with_clicks(item, parsed)
        if not found:
            raise ParseError("the file holds no board")
    except Error as error:
        located = error if isinstance(error, ParseError) else ParseError(str(error))
        located.file = located.file or source.name
        if parser is None and "--" not in located.message and len(source.data) <= _MAX_TRIAL_BYTES:
            located.message += _other_parsers(source, registry)
        raise located from error.__cause__


def _with_clicks(item: Board | Position, parsed: Parsed) -> Parsed:
    if isinstance(parsed, Recording) and isinstance(item, Board):
        return replace(parsed, board=item)
    return item


def _other_parsers(source: Source, registry: Registry) -> str:
    """A suggestion to add to an error: the other parsers that can read the file, if any."""
    if any(entry.fallback for entry in _candidates(source, registry)):
        unclaimed = [entry for entry in registry.all("parser") if not entry.fallback]
        if able := _readers(unclaimed, source, registry):
            options = " or ".join(f"--from {entry.name}" for entry in able)
            return f" (if it is another format, {options} reads it)"
    return ""


def _open(file: File, registry: Registry, **given: Any) -> Source:
    if isinstance(file, Source):
        return Source(file.name, file.data, **given)
    if isinstance(file, bytes):
        return Source("input", file, **given)
    if not isinstance(file, str | os.PathLike):
        raise Error(f"expected a path or bytes, not {type(file).__name__}")
    if not isinstance(file, str) or file == "-" or os.path.lexists(file):
        return Source(*read(file), **given)
    name = file if len(file) <= 60 else file[:57] + "..."
    if set(file) & set(":=#?") or file.startswith("mines/"):
        link = Source(name, file.encode(errors="replace"), **given)
        if any(_sniffs(entry, link) for entry in registry.all("parser") if not entry.fallback):
            return link
    if "\n" in file:
        raise Error("a string is read as a path: pass the text of a board as bytes, or on a pipe")
    if _LINK.match(file):
        raise Error(
            f"{name} is not a link that mswp understands, and links are never fetched: "
            "a link that holds a board ends in ?b=43&m=210, ?analysis=... or #4x3:0,0,u104"
        )
    if is_spec(file) and not (file[0].isalpha() and "/" in file and ":" not in file):
        raise Error(f"{file} is a size, not a file: `mswp generate {file} -o FILE` deals a board")
    if resembles_spec(file):
        raise Error(f"{name} is not a file, a game ID or a board size: {SPEC_FORM}")
    return Source(*read(file), **given)


def _choose(source: Source, registry: Registry) -> Entry:
    candidates = _candidates(source, registry)
    if not candidates:
        raise ParseError("no parser knows this format: name one with --from")
    if len(candidates) == 1:
        return candidates[0]
    able = plugins_first(_readers(candidates, source, registry))
    if len(able) > 1:
        names = " or as ".join(entry.name for entry in able)
        raise ParseError(f"this can be read as {names}: choose with --from")
    # If none can read it, a fallback's error is the most helpful, since it expects any text.
    return able[0] if able else max(candidates, key=lambda entry: (entry.fallback, entry.built_in))


def _candidates(source: Source, registry: Registry) -> list[Entry]:
    """The parsers to try: those of the file's suffix, unless its content is in another format."""
    parsers = registry.all("parser")
    suffix = PurePath(source.name).suffix.lower()
    by_suffix = [entry for entry in parsers if suffix in entry.suffixes]
    others = [entry for entry in parsers if entry not in by_suffix]
    # A plugin that has the suffix and no sniff competes with a built-in that knows the content.
    trusted = [entry for entry in by_suffix if entry.sniff is None and not entry.built_in]
    return (
        [entry for entry in by_suffix if entry in trusted or _sniffs(entry, source)]
        or [entry for entry in by_suffix if entry.sniff is None]
        or [entry for entry in others if _sniffs(entry, source)]
        or (by_suffix if len(by_suffix) == 1 else [entry for entry in parsers if entry.fallback])
    )


def _readers(entries: list[Entry], source: Source, registry: Registry) -> list[Entry]:
    """The parsers that can read the file. Of a large file, only the first board is tried."""
    able = []
    for entry in entries:
        boards = None if len(source.data) <= _MAX_TRIAL_BYTES else 1
        try:
            if sum(1 for _ in islice(parse_with(entry, without_notes(source), registry), boards)):
                able.append(entry)
        except Error:
            pass
    return able


def _sniffs(entry: Entry, source: Source) -> bool:
    try:
        return entry.sniff is not None and bool(entry.resolve(entry.sniff)(source))
    except ParseError:  # it asked for the text of a binary file
        return False
    except Exception as error:
        note(str(error if isinstance(error, Error) else entry.crash(error)))
        return False


def parse_with(entry: Entry, source: Source, registry: Registry) -> Iterator[Parsed]:
    """Run one parser, and check what it yields."""
    with entry.wrap_errors():
        with registry.active():
            result = entry.function(source)
        if not isinstance(result, Iterable):
            result = [result]
        for item in registry.drive(result):
            if not isinstance(item, Parsed):
                raise entry.fault(f"gave {type(item).__name__}, not a Board or a Position")
            yield item


def _with_options(item: Board | Position, source: Source) -> Board | Position:
    """What a parser gave, with the user's total, variant and cut sides."""
    total = source.total
    if source.whole and isinstance(item, Position):
        item = cut_sides(item, WHOLE)
    if total is not None and isinstance(item, Position) and item.beyond:
        source.note(
            f"the total of {total} was not used, since this is read as a part of a board. "
            "If it is the whole board, use --cut none"
        )
        total = None
    item = _with_rules(_with_total(item, total), source.variant)
    return cut_sides(item, source.cut) if source.cut else item


def _with_total(item: Board | Position, total: int | None) -> Board | Position:
    if total is not None and isinstance(item, Board) and item.total_hidden:
        raise ParseError("this board has its own mines and hides their number, so give no total")
    if total is None or total == item.total:
        return item
    if isinstance(item, Board):
        raise ParseError(f"the board has {item.total} mines, but {total} were given")
    return replace(item, total=total)


def _with_rules(item: Board | Position, rules: Variant) -> Board | Position:
    if not rules:
        return item
    ruled = with_variant(item, rules)
    if isinstance(item, Position) and isinstance(ruled, Position) and (board := loaded_board(item)):
        shown = {**board.clues, **ruled.clues}
        return with_loaded_board(ruled, board.__replace__(variant=ruled.variant, clues=shown))
    return ruled
