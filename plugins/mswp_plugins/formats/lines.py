"""What the line-based formats share: lines with their numbers, headers, and several boards."""

import csv
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import mswp

note = logging.getLogger("mswp").warning  # for writers, which have no source to tell

SAVED_GAME = "mswp saved game"

_HEAD_LINES = 12
_HEAD_WIDTH = 4000
_HEADS: WeakKeyDictionary[mswp.Source, list[str]] = WeakKeyDictionary()
_FILLER = r"""(?:[^\S\n]|[,;])*+(?:#.*+|```[\w-]*+|sep=.)?(?:[^\S\n]|[,;"'])*+(?:\n|\Z)"""
_CONTENT = re.compile(rf"(?:\n++|(?!\Z){_FILLER})*+(.*)")
_NEXT_BOARD = re.compile(
    r"^(?:[ \t]*+#[ \t]*+(?i:board)[ \t]*+([0-9]+)\b|# board \S)", re.MULTILINE
)
_HEADER = re.compile(r"""[\s,;"']*+([^\W\d_]++)["']?\s*+([:=]?)[\s,;"']*+([^#]*)""")
# In the typed graph, `group H:` is a cell. A title may begin with one of these words, too.
EXTRA = re.compile(
    r"""^[ \t\xa0"']*+((?:variant|cut)(?=[ \t\xa0]*+[:=])|(?:known|unread|beyond)(?=[ \t\xa0]*+:)"""
    r"|secrets?(?=[ \t\xa0]*+:[^\n=]*+=)"
    r"|total(?=[ \t\xa0]*+[:=][\s,;\"']*+hidden\b)"
    r"|(?:group|clue)(?=[ \t\xa0,;]++(?!(?:[-?*hmrfs]|[0-9]++)[ \t\xa0]*+:)[^\n:]++:))(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_OTHER_KINDS = {
    "DIMACS": r"p +(?:w?cnf|edges?|col|sp|tw|max|min) +[0-9]+",
    "OPB": r"\* *#variable=",
    "a Netpbm picture": r"P[1-3]\s+(?:#.*\s+)*[0-9]+\s+[0-9]+\s",
    "a Pajek network": r"\*(?i:vertices) +[0-9]+",
    "SVG or HTML": r"<(?:svg|html)\b",
    "Graphviz DOT": r"(?:strict +)?(?:di)?graph\b[^\n:]*\{",
}


class Line(NamedTuple):
    number: int
    text: str


def content(text: str, first: int = 1) -> Iterator[Line]:
    """The lines, less blank ones, comments, code fences and a spreadsheet's `sep=` line."""
    number, last = first, 0
    for match in _CONTENT.finditer(text):
        if line := match[1]:
            number += text.count("\n", last, match.start(1))
            last = match.end()
            yield Line(number, line)


def head(source: mswp.Source) -> list[str]:
    """The start of the first lines: enough to tell a format, however large the file is."""
    if source not in _HEADS:
        cells = (line for line in content(source.text) if not EXTRA.match(line.text))
        lines = [line.text[:_HEAD_WIDTH] for line in islice(cells, _HEAD_LINES)]
        # The board within a saved game must not pass for the whole file.
        _HEADS[source] = [] if lines and lines[0].strip() == SAVED_GAME else lines
    return _HEADS[source]


def refuse_other_kinds(text: str) -> None:
    """Refuse well-known files of numbers that could pass for rows or for an edge list."""
    for kind, opening in _OTHER_KINDS.items():
        if re.search(f"^{opening}", text[:100_000], re.MULTILINE):
            raise mswp.ParseError(f"this is {kind}, which mswp does not read as a board")


def first_word(source: mswp.Source) -> str:
    """The first line if it is one word, as a link or an ID is, and otherwise nothing."""
    words = "".join(head(source)[:1]).split()
    return words[0] if words and (len(words) == 1 or words[1][0] == "#") else ""


def sections(source: mswp.Source) -> Iterator[tuple[str, int]]:
    """Each board's text and first line. Only a file that opens with `# board NAME` has several."""
    text = source.text
    marks = list(_NEXT_BOARD.finditer(text))
    starts = [mark.start() for mark in marks] or [0]
    if any(content(text[: starts[0]])):
        line, cure = 1 + text.count("\n", 0, starts[0]), "open the file with `# board NAME`"
        if sum(bool(mark[1]) for mark in marks) > 1 or (marks[1:] and EXTRA.search(text)):
            raise mswp.ParseError(f"what comes before this line is in no board: {cure}", line)
        source.note(f"line {line} is read as a comment: for several boards, {cure}")
        starts = [0]
    number = 1 + text.count("\n", 0, starts[0])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        yield text[start:end], number
        number += text.count("\n", start, end)


def in_sections(value: Any, write: Callable[[Any], str]) -> Iterator[str]:
    """One board, or a list of them as `sections` reads it."""
    if not isinstance(value, list):
        yield write(value)
        return
    for number, item in enumerate(value, 1):
        yield f"# board {number}\n{write(item)}"


def csv_fields(line: str, delimiter: str) -> list[str]:
    """The fields of one line of CSV, or none if it is not valid."""
    try:
        found = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [field.strip() for field in found]


def each(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def take_headers(
    lines: Iterable[Line], *keys: str, unless: Callable[[str], bool] = lambda line: False
) -> tuple[dict[str, Line], list[Line]]:
    """The values of the `key: value` lines, and the other lines."""
    headers: dict[str, Line] = {}
    others = []
    for line in lines:
        match = None if unless(line.text) else _HEADER.match(line.text)
        key, value = (match[1].lower(), match[3].rstrip(",;\"' \t\xa0")) if match else ("", "")
        if match and match[2] and key in keys:
            if headers.setdefault(key, Line(line.number, value)).text != value:
                first = headers[key].number
                raise mswp.ParseError(f"line {first} gives another `{key}:`: keep one", line.number)
            continue
        # A misspelt header would pass for a title, and the board would be misread.
        header_like = (
            match and 3 < len(key) < 12 and (match[2] or key == "topology" or value.isdigit())
        )
        if header_like and value.isalnum() and (near := get_close_matches(key, keys, 1, 0.75)):
            raise mswp.ParseError(f"write this header as `{near[0]}: {value:.40}`", line.number, 1)
        others.append(line)
    return headers, others


@contextmanager
def at(line: int | None, column: int | None = None) -> Iterator[None]:
    """Give a line to the errors that have none."""
    try:
        yield
    except mswp.Error as error:
        if isinstance(error, mswp.ParseError) and error.line:
            raise
        raise mswp.ParseError(str(error), line, column) from error.__cause__


def excerpt(value: object) -> str:
    """A piece of the user's file, short enough for a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
