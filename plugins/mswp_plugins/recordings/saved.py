"""A saved game: a few headers, a board as `rows` or `graph` writes it, and a click a line."""

import re
from typing import Any

import mswp
from mswp_plugins.formats.lines import SAVED_GAME, at, content, excerpt

_CLICKS, _END = "clicks", "end"
_HEADER = re.compile(
    r"(seconds): (\d{1,9}(?:\.\d+)?)|(undone): (\d{1,9})|(total): (hidden)"
    r"|(outcome): (unfinished)|(board): (rows|graph)",
    re.ASCII,
)


def sniff(source: mswp.Source) -> bool:
    first = next(content(source.text), None)
    return first is not None and first.text.strip().startswith(SAVED_GAME)


def parse(source: mswp.Source) -> mswp.Recording:
    """A game that `mswp play` saved: its board, and the clicks so far."""
    filled = {line.number - 1: line.text.strip() for line in content(source.text)}
    lines = [filled.get(i, "") for i in range(max(filled, default=0) + 1)]
    title = min(filled, default=0)
    if lines[title] != SAVED_GAME:
        raise mswp.ParseError(f"a saved game starts with the line `{SAVED_GAME}`", title + 1)
    if lines[-1] != _END or _CLICKS not in lines:
        cause = f"a saved game has the line `{_CLICKS}`, and ends with the line `{_END}`"
        raise mswp.ParseError(f"this file is cut short or damaged: {cause}", len(lines))
    headers, start = _headers(lines, title + 1)
    end = len(lines) - 1 - lines[::-1].index(_CLICKS)  # the last, since a cell may be so named
    board = _board("\n" * start + "\n".join(source.text.split("\n")[start:end]), headers["board"])
    cells = {mswp.cell_name(cell, quoted=True): cell for cell in board.graph}
    clicks = []
    for number, line in enumerate(lines[end + 1 : -1], end + 2):
        action: Any
        action, _, name = line.partition(" ")
        if action in ("reveal", "mark", "unmark", "chord") and name in cells:
            clicks.append(mswp.Click(action, cells[name]))
        elif line:
            remedy = "a click is reveal, mark, unmark or chord, and a cell of the board"
            raise mswp.ParseError(f"cannot read {excerpt(line)}: {remedy}", number)
    return mswp.Recording(
        board,
        clicks,
        seconds=float(headers["seconds"]) if "seconds" in headers else None,
        undone=int(headers.get("undone", 0)),
        hidden_total="total" in headers,
        unfinished="outcome" in headers,
    )


def _headers(lines: list[str], i: int) -> tuple[dict[str, str], int]:
    """The headers, of which `board:` is the last, and the index of the line after it."""
    headers: dict[str, str] = {}
    while "board" not in headers:
        if header := _HEADER.fullmatch(lines[i]):
            key, value = filter(None, header.groups())
            headers[key] = value
        elif lines[i]:
            remedy = (
                "expected `seconds: N`, `undone: N`, `total: hidden`, `outcome: unfinished`, "
                "`board: rows` or `board: graph`"
            )
            raise mswp.ParseError(f"cannot read {excerpt(lines[i])}: {remedy}", i + 1)
        i += 1
    return headers, i


def _board(text: str, parser: str) -> mswp.Board:
    with at(None):
        try:
            board = mswp.load(text.encode(), parser=f"builtin.{parser}")
        except mswp.ParseError as error:  # it names the inner file
            raise mswp.ParseError(error.message, error.line, error.column) from None
    if not isinstance(board, mswp.Board):
        raise mswp.ParseError("the board of this saved game does not give its mines")
    return board


def write(game: mswp.Recording) -> str:
    """A game to resume with `mswp play`, or to judge with `mswp review`. It holds the mines."""
    if game.foreign or any(click.cell is None for click in game.clicks):
        raise mswp.Error("a saved game cannot hold clicks that followed another game's rules")
    format = "rows" if mswp.lattice(game.board.graph) else "graph"
    lines = [SAVED_GAME]
    if game.seconds is not None:
        lines.append(f"seconds: {game.seconds:.2f}")
    if game.undone:
        lines.append(f"undone: {game.undone}")
    if game.hidden_total:
        lines.append("total: hidden")
    if game.unfinished:
        lines.append("outcome: unfinished")
    lines += [
        f"board: {format}",
        str(mswp.render(game.board, f"builtin.{format}")).rstrip("\n"),
        _CLICKS,
        *(f"{click.action} {mswp.cell_name(click.cell, quoted=True)}" for click in game.clicks),
        _END,
    ]
    return "\n".join(lines) + "\n"
