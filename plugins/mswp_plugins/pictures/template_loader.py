"""The templates, which escape every value that is put into them."""

from collections.abc import Iterator
from functools import cache

import jinja2

import mswp

_PIECES_A_WRITE = 4096


def short(value: object) -> object:
    """A coordinate rounded to a tenth of a pixel. Other values are unchanged."""
    return f"{value:z.1f}".removesuffix(".0") if isinstance(value, float) else value


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("mswp_plugins.pictures"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    finalize=short,
)
_ENVIRONMENT.globals.update(cache=cache, asset=mswp.page_asset, counted=mswp.counted)
_ENVIRONMENT.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def fill(template: str, **values: object) -> Iterator[str]:
    """A template of the folder templates/, filled in, in pieces."""
    stream = _ENVIRONMENT.get_template(template).stream(values)
    stream.enable_buffering(_PIECES_A_WRITE)
    return stream
