"""What is on screen as a file, through any output that can hold it."""

from collections.abc import Mapping
from contextlib import suppress

from mswp.board import Board
from mswp.errors import Error, Undecided, unknown_name
from mswp.limits import Deadline
from mswp.plugin.entries import Entry
from mswp.plugin.recording import Recording
from mswp.plugin.registry import registry
from mswp.plugin.writer import choose, encoded, pieces
from mswp.position import Position
from mswp.web import limits
from mswp.web.wording import for_page


def formats(subjects: Mapping[str, object]) -> dict[str, list[dict[str, object]]]:
    """For each thing that can be saved, the outputs that take it."""
    return {subject: _outputs(value) for subject, value in subjects.items()}


def _outputs(value: object) -> list[dict[str, object]]:
    """The default comes first. A format `reopens` if Open can read what it writes."""
    able = [entry for entry in registry().all("output") if _holds(entry, value)]
    with suppress(Error):
        usual = choose(value, None, None, registry())
        able.sort(key=lambda entry: entry is not usual)
    parsers = {entry.name for entry in registry().all("parser")}
    return [
        {
            "name": entry.name,
            "help": for_page(entry.help),
            "suffix": _suffix(entry),
            "reopens": entry.name in parsers and isinstance(value, Board | Position | Recording),
        }
        for entry in able
    ]


def _suffix(entry: Entry) -> str:
    """`playable` writes HTML, but leaves that suffix to `html` and `sheet`."""
    return (*entry.suffixes, ".html" if entry.name == "playable" else ".txt")[0]


def _holds(entry: Entry, value: object) -> bool:
    """An output may refuse a value only when it writes, so it is tried for a moment.

    Pictures take any shape, and are slow. A page may need a position that one layout fits.
    """
    is_page = isinstance(value, Position) and _suffix(entry) == ".html"
    try:
        choose(value, entry.name, None, registry())
        if is_page or (isinstance(value, Board | Position) and not entry.single):
            with suppress(Undecided), Deadline(limits.TRIAL_SECONDS).enforced():
                next(pieces(value, entry.name, None, registry()), None)
    except Error:
        return False
    return True


def written(subjects: Mapping[str, object], subject: str, format: str) -> bytes:
    if subject not in subjects:
        raise unknown_name("thing to save", subject, subjects)
    return b"".join(map(encoded, pieces(subjects[subject], format, None, registry())))
