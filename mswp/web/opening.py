"""From an upload or a SPEC to a board or a position. Nothing here reads the disk for a request."""

import math
from functools import partial
from itertools import islice

from mswp.board import Board
from mswp.errors import Error, ParseError, note
from mswp.host.loading import load_all
from mswp.host.shapes import is_spec, parse_spec, topology
from mswp.host.source import Named
from mswp.host.variants import variant, with_variant
from mswp.position import Position
from mswp.web import limits
from mswp.web.fields import Fields

_DRAFT = "screenshot-draft"


def opened(fields: Fields) -> Board | Position:
    """The empty board of the field `spec`, or else what the upload holds."""
    spec = fields.text("spec") or _pasted_spec(fields.data)
    item = _empty(spec, fields) if spec else _uploaded(fields)
    _check(len(item.graph))
    return with_variant(item, variant(fields.text("variant")))


def upload(fields: Fields) -> Named:
    """Its name is only for messages, and for its suffix."""
    return Named(fields.text("name") or "the pasted text", fields.data)


def _pasted_spec(data: bytes) -> str:
    """A single row such as `121` would pass for a size."""
    text = data[:200].decode(errors="replace").strip()
    return text if is_spec(text) and not text.isdigit() else ""


def _empty(text: str, fields: Fields) -> Position:
    spec = parse_spec(text, fields.text("topology") or None)
    _check(math.prod(spec.size))
    total = fields.number("mines")
    return Position(topology(str(spec)), total=spec.total if total is None else total)


def _uploaded(fields: Fields) -> Board | Position:
    read = partial(
        load_all,
        upload(fields),
        topology=fields.text("topology") or None,
        total=fields.number("mines"),
        symbols=fields.text("symbols") or None,
    )
    wanted, parser = fields.number("board") or 1, fields.text("parser") or None
    try:
        found = list(islice(read(parser=parser), wanted - 1, wanted + 1))
    except ParseError as error:
        # A reading that is in doubt can be corrected here, beside its picture.
        if _DRAFT not in error.message:
            raise
        found = list(read(parser=_DRAFT))
    if not found:
        raise Error(f"the file has no board number {wanted}")
    if found[1:]:
        note(f"this is board {wanted} of several: choose another under Open, Reading options")
    return found[0]


def _check(cells: int) -> None:
    if cells > limits.CELLS:
        raise Error(f"the board has {cells:,} cells, and the workbench takes {limits.CELLS:,}")
