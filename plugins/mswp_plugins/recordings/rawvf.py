"""RAWVF, the text format for recorded games: headers, `Board:` with the mines, and `Events:`."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import mswp
from mswp_plugins.formats.grids import check_sides
from mswp_plugins.formats.lines import Line, content, excerpt
from mswp_plugins.recordings.mouse import MouseEvent, clicks_of

_TIME = r"-?[0-9]{1,9}(?:[.,][0-9]+)?"
_WHOLE = r"(-?[0-9]{1,9})"
_BUTTON_EVENT = re.compile(r"(\S+)\s+([lrm][cr]|sc|mt)\b\s*(.*)")
_PLACE = re.compile(rf"(?:{_WHOLE}\s+{_WHOLE}\s*)?(?:\(\s*{_WHOLE}\s+{_WHOLE}\s*\).*)?")
_ENDING = re.compile(rf"(?:{_TIME}\s+)?(won|lost|loss|boom|blast)\b")
_SQUARE_SIZE = 16


def sniff(source: mswp.Source) -> bool:
    first = next(content(source.text), Line(1, ""))
    return first.text.strip().lower().startswith("rawvf_version")


def parse(source: mswp.Source) -> mswp.Recording:
    """A recorded game in RAWVF, the text format that many programs export."""
    header_lines, rows, event_lines = _sections(source.text)
    headers = {}
    for number, text in header_lines:
        name, _, value = text.partition(":")
        headers[name.strip().lower()] = Line(number, value.strip())
    values = {name: line.text for name, line in headers.items()}
    enabled = {name for name, value in values.items() if value.lower() == "on"}
    if "superflag" in enabled:
        message = "this game was played with SuperFlag, which mswp cannot replay"
        raise mswp.ParseError(message, headers["superflag"].number)
    board = _board(source, rows, headers)
    square_size = _whole_number(headers, "squaresize")
    events = [event for line in event_lines if (event := _event(line, square_size))]
    remarks = [values.get("status", ""), *(line.text for line in event_lines)]
    ending = next(filter(None, (_ENDING.match(remark.lower()) for remark in remarks)), None)
    clicks = clicks_of(
        source,
        board,
        events,
        won=ending[1] == "won" if ending else None,
        question_marks=[bool(enabled & {"marks", "questionmarks"})],
        left_chords="superclick" in enabled,
    )
    seconds = _seconds(values.get("time", ""))
    return mswp.Recording(
        board,
        clicks,
        seconds=clicks[-1].seconds if seconds is None else seconds,
        player=values.get("player") or None,
        date=_date(values.get("timestamp", "")),
    )


def _sections(text: str) -> tuple[list[Line], list[Line], list[Line]]:
    """The headers, the board's rows and the events."""
    lines = [Line(number, line.strip()) for number, line in content(text)]
    titles = [line.text.lower() for line in lines]
    for title in ("Board:", "Events:"):
        if titles.count(title.lower()) != 1:
            raise mswp.ParseError(f"a RAWVF file holds one game, with one line `{title}`")
    board, events = titles.index("board:"), titles.index("events:")
    return lines[:board], lines[board + 1 : events], lines[events + 1 :]


def _whole_number(headers: dict[str, Line], name: str) -> int | None:
    if name not in headers:
        return None
    number, text = headers[name]
    if not re.fullmatch("[0-9]{1,9}", text):
        raise mswp.ParseError(f"{name} must be a whole number, not {excerpt(text)}", number)
    return int(text)


def _board(source: mswp.Source, rows: list[Line], headers: dict[str, Line]) -> mswp.Board:
    width, height = len(rows[0].text) if rows else 0, len(rows)
    check_sides(width, height)
    for number, row in rows:
        if wrong := re.search("[^*0]", row):
            raise mswp.ParseError(f"{wrong[0]!r} is not a cell: use * (mine) or 0 (safe)", number)
        if len(row) != width:
            found = mswp.counted(len(row), "cell")
            raise mswp.ParseError(f"this row has {found}, but the first has {width}", number)
    mines = [(x, y) for y, row in enumerate(rows) for x in range(width) if row.text[x] == "*"]
    for name, actual in (("width", width), ("height", height), ("mines", len(mines))):
        if (stated := _whole_number(headers, name)) not in (None, actual):
            message = f"this line says {stated}, but the board below it has {actual}"
            raise mswp.ParseError(message, headers[name].number)
    return mswp.Board(source.lattice(width, height, topology="grid"), mines)


def _event(line: Line, square_size: int | None) -> MouseEvent | None:
    """The event of a button, or None for a move of the mouse or a remark."""
    if not (event := _BUTTON_EVENT.fullmatch(line.text.lower())):
        return None
    seconds, name, place = _seconds(event[1]), event[2], _PLACE.fullmatch(event[3])
    if seconds is None or place is None or not (place[0] or name == "mt"):
        message = f"cannot read {excerpt(line.text)}: an event looks like 0.05 lr 1 1 (8 8)"
        raise mswp.ParseError(message, line.number)
    column, row, x, y = place.groups()
    # A stated size makes the pixel reliable, while LlamaSweeper counts columns and rows from 0.
    if x and (square_size or not column):
        size = square_size or _SQUARE_SIZE
        return MouseEvent(seconds, name, (int(x) // size, int(y) // size))
    return MouseEvent(seconds, name, (int(column or 0) - 1, int(row or 0) - 1))


def _seconds(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(_TIME, text) else None


def _date(text: str) -> datetime | None:
    """Converters copy each program's own timestamp: a Unix time, Arbiter's form, or ISO 8601."""
    with suppress(ValueError, OverflowError):
        if re.fullmatch("[0-9]{9,10}", text):
            date = datetime.fromtimestamp(int(text), UTC)
        elif arbiter := re.match(r"(?:[0-9]+\.){3}[0-9]+:[0-9]+:[0-9]+", text):
            date = datetime.strptime(arbiter[0], "%d.%m.%Y.%H:%M:%S")
        else:
            date = datetime.fromisoformat(text)
        return date.replace(tzinfo=None)
    return None
