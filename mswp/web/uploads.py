"""From an upload or a SPEC to a board or a position. Nothing here reads the disk for a request."""

import math
from itertools import islice

from mswp.board import Board
from mswp.errors import Error, ParseError, note
from mswp.plugin.loader import load_all, load_played
from mswp.plugin.recording import Recording
from mswp.plugin.rule_lookup import variant, with_variant
from mswp.plugin.source import Source
from mswp.plugin.topologies import is_spec, parse_spec, topology
from mswp.position import Position
from mswp.web import limits
from mswp.web.arguments import Arguments

_UNCHECKED_SCREENSHOT = "screenshot-draft"


def open_upload(fields: Arguments) -> Board | Position | Recording:
    """The empty board of the field `spec`, or else what the upload holds."""
    spec = fields.text("spec") or _pasted_spec(fields.data)
    item = _empty(spec, fields) if spec else _uploaded(fields)
    _check(len((item.board if isinstance(item, Recording) else item).graph))
    if isinstance(item, Recording):
        return item
    return with_variant(item, variant(fields.text("variant")))


def _pasted_spec(data: bytes) -> str:
    """A single row such as `121` would pass for a size."""
    text = data[:200].decode(errors="replace").strip()
    return text if is_spec(text) and not text.isdigit() else ""


def _empty(text: str, fields: Arguments) -> Position:
    spec = parse_spec(text, fields.text("topology") or None)
    _check(math.prod(spec.size))
    total = fields.number("mines")
    return Position(topology(str(spec)), total=spec.total if total is None else total)


def _uploaded(fields: Arguments) -> Board | Position | Recording:
    """The upload's name is only for messages, and for its suffix."""
    upload = Source(fields.text("name") or "the pasted text", fields.data)
    parser, shape, symbols = (fields.text(key) or None for key in ("parser", "topology", "symbols"))
    total, wanted = fields.number("mines"), fields.number("board") or 1

    def read(parser: str | None, total: int | None) -> list[Board | Position]:
        found = load_all(upload, parser=parser, topology=shape, total=total, symbols=symbols)
        return list(islice(found, wanted - 1, wanted + 1))

    try:
        found = read(parser, total)
    except ParseError as error:
        if (
            _UNCHECKED_SCREENSHOT in error.message
        ):  # a reading in doubt can be corrected here, beside its picture
            found = read(_UNCHECKED_SCREENSHOT, total)
        elif total is None or not all(map(_is_bare, found := read(parser, None))):
            raise
    if not found:
        raise Error(f"the file has no board number {wanted}")
    item = found[0]
    if found[1:]:
        note(f"this is board {wanted} of several: choose another under Open, Reading options")
    if _is_bare(item):
        return Position(item.graph, total=total, variant=item.variant)
    if isinstance(item, Board) and wanted == len(found) == 1:
        return load_played(upload, parser, shape, symbols=symbols)  # it may come with its clicks
    return item


def _is_bare(item: Board | Position) -> bool:
    """Whether it is only a graph, to enter a position on or to deal on."""
    return isinstance(item, Board) and not (item.total or item.revealed or item.groups)


def _check(cells: int) -> None:
    if cells > limits.CELLS:
        raise Error(f"the board has {cells:,} cells, and the workbench takes {limits.CELLS:,}")
