"""From a value to text or bytes, through the output that fits it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath

from mswp.board import Board
from mswp.errors import Error, collected_notes, note
from mswp.plugin.atomic_write import atomic_write
from mswp.plugin.entries import Entry
from mswp.plugin.file_guard import File, guarded
from mswp.plugin.registry import Plugins, Registry, plugins_first, registry
from mswp.position import Position

# Text under one of these names would pass for a damaged file.
BINARY_SUFFIXES = {
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".ico"),
    *(".pdf", ".eps", ".ps", ".docx", ".xlsx", ".pptx", ".mp4", ".zip", ".gz"),
}
ONE_FILE_EACH = "put {n} in the name after -o, for a file each"

_HOLDS_EVERY_BOARD = "json"
_MAX_CELLS_TO_TRY = 1_000


def render(value: object, format: str | None = None, *, plugins: Plugins = ()) -> str | bytes:
    """Return a value in some format, as text or, for a binary format, as bytes.

    Args:
        value: A board, position, game, solution, analysis, report or list of boards.
        format: The name of an output, or None for the value's default.
        plugins: Plugins to use besides the installed ones.

    Raises:
        Error: If the format is unknown or cannot hold the value.
    """
    parts = list(pieces(value, format, None, registry(plugins)))
    texts = [part for part in parts if isinstance(part, str)]
    return "".join(texts) if len(texts) == len(parts) else b"".join(map(encoded, parts))


def save(value: object, file: File, format: str | None = None, *, plugins: Plugins = ()) -> None:
    """Write a value to a file. If that fails, an existing file is left as it was.

    Args:
        value: Anything that `render` accepts.
        file: The path to write.
        format: The name of an output. By default the file's suffix decides.
        plugins: Plugins to use besides the installed ones.

    Raises:
        Error: If the format cannot hold the value, or the file cannot be written or is a plugin.
    """
    with guarded(plugins), atomic_write(file) as stream:
        stream.writelines(map(encoded, pieces(value, format, file, registry(plugins))))


def encoded(piece: str | bytes) -> bytes:
    return piece if isinstance(piece, bytes) else piece.encode(errors="backslashreplace")


def pieces(
    value: object, format: str | None, file: File | None, registered: Registry
) -> Iterator[str | bytes]:
    """The value in pieces, as the output makes them."""
    return write(choose(value, format, file, registered), value, registered)


def check(kind: type | None, format: str | None, file: File | None, registered: Registry) -> None:
    """Refuse, before there is a value, a format or suffix that fits no value of its kind."""
    able = [entry for entry in registered.all("output") if kind and entry.writes(kind)]
    remedy = _remedy(able, file)
    if kind in (None, Board, Position):  # most formats refuse some shapes or rules
        dot = "." if _suffix(file) in BINARY_SUFFIXES else ""
        remedy = f"(use: {dot}{_HOLDS_EVERY_BOARD}; or {dot}svg for a picture of one board)"
    asked = _asked_for(format, file, lambda: remedy, registered)
    if kind is None:
        return
    fitting = [entry for entry in asked if entry in able]
    what = f"this {kind.__name__.lower()}"
    if asked and not fitting:
        raise Error(f"the format {asked[0].name} cannot hold {what} {remedy}")
    if not any(entry.default for entry in fitting):
        _check_unambiguous(plugins_first(fitting), f"the suffix {_suffix(file)} can mean")


def choose(value: object, format: str | None, file: File | None, registered: Registry) -> Entry:
    """The output that `format` names, or else the file's suffix, or else the value's default."""
    if isinstance(value, list) and not value:
        raise Error("there are no boards to write")
    able = [entry for entry in registered.all("output") if _accepts(entry, value)]

    def remedy() -> str:
        return _remedy(_usable(able, value, file, registered), file)

    asked = _asked_for(format, file, remedy, registered)
    fitting = [entry for entry in able if entry in asked or not asked]
    if len(fitting) > 1 or not asked:
        fitting = _defaults(fitting, value, registered) or (plugins_first(fitting) if asked else [])
    if not fitting:
        raise Error(f"{_why_refused(asked, value, registered)} {remedy()}")
    suffix = _suffix(file)
    _check_unambiguous(
        fitting, f"the suffix {suffix} can mean" if asked else "it can be written as"
    )
    if suffix and not asked:
        note(f"no format goes by the suffix {suffix}, so this is written as {fitting[0].name}")
    return fitting[0]


def _asked_for(
    format: str | None, file: File | None, remedy: Callable[[], str], registered: Registry
) -> list[Entry]:
    """The outputs that the name or the suffix can mean. With none, the default is wanted."""
    suffix = _suffix(file)
    asked = [entry for entry in registered.all("output") if suffix in entry.suffixes]
    if format is not None:
        named = registered.get("output", format)
        # A plugin's output may well write such a file without having claimed its suffix.
        if suffix in BINARY_SUFFIXES and named.built_in and named not in asked:
            raise Error(f"the format {format} does not make a {suffix} file: choose another suffix")
        return [named]
    if not asked:
        if suffix in BINARY_SUFFIXES:
            raise Error(f"no format writes {suffix} files {remedy()}")
        if read := [entry.name for entry in registered.all("parser") if suffix in entry.suffixes]:
            raise Error(f"{read[0]} is read but not written {remedy()}")
    return asked


def _defaults(outputs: list[Entry], value: object, registered: Registry) -> list[Entry]:
    """Built-ins come first, so that installing a plugin never changes what a command prints."""

    def claims(entry: Entry) -> bool:
        with entry.wrap_errors(), registered.active():
            return entry.default(value) if callable(entry.default) else entry.default

    return [e for e in outputs if e.built_in and claims(e)] or [*filter(claims, outputs)]


def _check_unambiguous(fitting: list[Entry], subject: str) -> None:
    if len(fitting) > 1:
        names = " or ".join(entry.name for entry in fitting)
        raise Error(f"{subject} {names}: choose with --format")


def _why_refused(asked: list[Entry], value: object, registered: Registry) -> str:
    """The first cause that applies: the kind of value, its rules, or that there are several."""
    items = value if isinstance(value, list) else [value]
    what = f"this {type(items[0]).__name__.lower()}"
    if not asked:
        return f"no format is the default for {what}"
    entry = next((one for one in asked if one.writes(type(items[0]))), asked[0])
    if unfit := [item for item in items if not entry.writes(type(item))]:
        what = f"this {type(unfit[0]).__name__.lower()}"
    elif all(_accepts(entry, item) for item in items):
        what = "several boards"
        if all(can_write(entry, item, registered) for item in items if _is_small(items)):
            what += f": {ONE_FILE_EACH}"
    elif any(getattr(getattr(item, "position", item), "beyond", None) for item in items):
        what = "a position that is cut from a larger board"
    else:
        what = "clues, groups, laws or known cells"
    return f"the format {entry.name} cannot hold {what}"


def _usable(
    able: list[Entry], value: object, file: File | None, registered: Registry
) -> list[Entry]:
    """The outputs to suggest. One that accepts boards may still refuse these, so each is tried."""
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, Board | Position) for item in items):
        return able
    if not _is_small(items):
        return [entry for entry in able if entry.name == _HOLDS_EVERY_BOARD]
    if _suffix(file) not in BINARY_SUFFIXES:  # no picture is wanted, and they are slow to try
        readable = {entry.name for entry in registered.all("parser")}
        able = [entry for entry in able if entry.name in readable]
    return [entry for entry in able if can_write(entry, value, registered)]


def _is_small(items: list[object]) -> bool:
    """Whether these boards are quick enough to write just to see if that works."""
    cells = sum(len(item.graph) for item in items if isinstance(item, Board | Position))
    return cells <= _MAX_CELLS_TO_TRY


def can_write(entry: Entry, value: object, registered: Registry) -> bool:
    """Whether the output writes this value without an error."""
    try:
        with collected_notes():
            list(write(entry, value, registered))
    except Error:
        return False
    return True


def _remedy(usable: list[Entry], file: File | None) -> str:
    """Suffixes if no --format would be accepted with the file's own, and otherwise names."""
    if _suffix(file) in BINARY_SUFFIXES:
        choices = dict.fromkeys(entry.suffixes[0] for entry in usable if entry.suffixes)
    else:
        choices = dict.fromkeys(entry.name for entry in usable)
    return f"(use: {', '.join(choices)})" if choices else "(and no other format can)"


def _suffix(file: File | None) -> str:
    return PurePath(file or "").suffix.lower()


def write(entry: Entry, value: object, registered: Registry) -> Iterator[str | bytes]:
    with entry.wrap_errors():
        with registered.active():
            result = entry.function(value)
        whole = isinstance(result, str | bytes | dict) or not isinstance(result, Iterable)
        for piece in [result] if whole else registered.drive(result):
            if not isinstance(piece, str | bytes):
                raise entry.fault(f"gave {type(piece).__name__}, not text or bytes")
            yield piece


def _accepts(entry: Entry, value: object) -> bool:
    if not (entry.variants or _is_classic(value)):
        return False
    if isinstance(value, list):
        return list in entry.accepted and all(entry.writes(type(item)) for item in value)
    return entry.writes(type(value))


def _is_classic(value: object) -> bool:
    """A solution is asked by its start, since its end would have to be played."""
    if isinstance(value, list):
        return all(map(_is_classic, value))
    shown = getattr(value, "start", None) or getattr(value, "position", value)
    return bool(getattr(shown, "classic", True))
