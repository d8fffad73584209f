"""What is on screen as a file, through any output that can hold it."""

from collections.abc import Mapping
from contextlib import suppress

from mswp.board import Board
from mswp.errors import Error, unknown_name
from mswp.plugin.entries import Entry
from mswp.plugin.recording import Recording
from mswp.plugin.registry import registry
from mswp.plugin.writer import choose, encoded, pieces
from mswp.position import Position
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
            "suffix": (*entry.suffixes, ".txt")[0],
            "reopens": entry.name in parsers and isinstance(value, Board | Position | Recording),
        }
        for entry in able
    ]


def _holds(entry: Entry, value: object) -> bool:
    """A format of boards may refuse a shape only when it writes. A picture takes any, slowly."""
    try:
        choose(value, entry.name, None, registry())
        if isinstance(value, Board | Position) and not entry.single:
            next(pieces(value, entry.name, None, registry()), None)
    except Error:
        return False
    return True


def written(subjects: Mapping[str, object], subject: str, format: str) -> bytes:
    if subject not in subjects:
        raise unknown_name("thing to save", subject, subjects)
    return b"".join(map(encoded, pieces(subjects[subject], format, None, registry())))
