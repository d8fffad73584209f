"""From a value to text or bytes, through the output that fits it."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from mswp.errors import Error, note
from mswp.plugin.atomic_write import atomic_write
from mswp.plugin.entries import Entry
from mswp.plugin.file_guard import File, guarded
from mswp.plugin.registry import Plugins, Registry, plugins_first, registry

# Text under one of these names would pass for a damaged file.
_NEVER_TEXT = {
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".ico"),
    *(".pdf", ".eps", ".ps", ".docx", ".xlsx", ".pptx", ".mp4", ".zip", ".gz"),
}


def render(value: object, format: str | None = None, *, plugins: Plugins = ()) -> str | bytes:
    """A board, position, solution, analysis, report or list of boards, as text or bytes."""
    parts = list(pieces(value, format, None, registry(plugins)))
    texts = [part for part in parts if isinstance(part, str)]
    return "".join(texts) if len(texts) == len(parts) else b"".join(map(encoded, parts))


def save(value: object, file: File, format: str | None = None, *, plugins: Plugins = ()) -> None:
    """Write what `render` gives. The suffix picks the format, and a failure changes no file."""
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
    if (asked := _asked_for(format, file, registered)) and kind is not None:
        able = [entry for entry in registered.all("output") if entry.writes(kind)]
        fitting = [entry for entry in asked if entry in able]
        if not any(entry.default for entry in fitting):
            _only(plugins_first(fitting), asked, able, file, f"this {kind.__name__.lower()}")


def choose(value: object, format: str | None, file: File | None, registered: Registry) -> Entry:
    """The output that `format` names, or else the file's suffix, or else the value's default."""
    if isinstance(value, list) and not value:
        raise Error("there are no boards to write")
    able = [entry for entry in registered.all("output") if _accepts(entry, value)]
    asked = _asked_for(format, file, registered)
    fitting = [entry for entry in able if entry in asked or not asked]
    if len(fitting) > 1 or not asked:
        fitting = _defaults(fitting, value, registered) or (plugins_first(fitting) if asked else [])
    entry = _only(fitting, asked, able, file, _described(value))
    if not asked and (suffix := _suffix(file)):
        claimed = any(suffix in other.suffixes for other in registered.all("output"))
        which = f"no format{' for this' * claimed} goes by the suffix {suffix}"
        note(f"{which}, so this is written as {entry.name}")
    return entry


def _asked_for(format: str | None, file: File | None, registered: Registry) -> list[Entry]:
    """The outputs that the name or the suffix can mean. With none, the default is wanted."""
    suffix = _suffix(file)
    asked = [entry for entry in registered.all("output") if suffix in entry.suffixes]
    if format is not None:
        named = registered.get("output", format)
        # Another's output may well write such a file without having claimed its suffix.
        if suffix in _NEVER_TEXT and named.built_in and named not in asked:
            raise Error(f"the format {format} does not make a {suffix} file: choose another suffix")
        return [named]
    read = [entry.name for entry in registered.all("parser") if suffix in entry.suffixes]
    if not asked:
        if suffix in _NEVER_TEXT:
            raise Error(f"no format writes {suffix} files: for a picture, write .svg")
        if read:
            raise Error(f"{read[0]} is read but not written: choose another suffix, or --format")
    return asked


def _defaults(outputs: list[Entry], value: object, registered: Registry) -> list[Entry]:
    """Built-ins come first, so that installing a plugin never changes what a command prints."""

    def claims(entry: Entry) -> bool:
        with entry.wrap_errors(), registered.active():
            return entry.default(value) if callable(entry.default) else entry.default

    return [e for e in outputs if e.built_in and claims(e)] or [*filter(claims, outputs)]


def _only(
    fitting: list[Entry], asked: list[Entry], able: list[Entry], file: File | None, what: str
) -> Entry:
    if len(fitting) > 1:
        names = " or ".join(entry.name for entry in fitting)
        subject = f"the suffix {_suffix(file)} can mean" if asked else f"{what} can be written as"
        raise Error(f"{subject} {names}: choose with --format")
    if not fitting:
        others = ", ".join(entry.name for entry in able) or "none can"
        lead = (
            f"the format {asked[0].name} cannot hold" if asked else "no format is the default for"
        )
        raise Error(f"{lead} {what} (use: {others})")
    return fitting[0]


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


def _described(value: object) -> str:
    if not _is_classic(value):
        if getattr(getattr(value, "position", value), "beyond", None):
            return "a position that is cut from a larger board"
        return "clues, groups, laws or known cells" + " of several boards" * isinstance(value, list)
    if isinstance(value, list):
        return "several boards: put {n} in the name after -o, for a file each"
    return f"this {type(value).__name__.lower()}"
