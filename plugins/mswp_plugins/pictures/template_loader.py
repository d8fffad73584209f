"""The templates, which escape every value that is put into them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

_PIECES_A_WRITE = 4096


def fill(template: str, **values: object) -> Iterator[str]:
    """A template of the folder templates/, filled in, in pieces."""
    stream = _environment().get_template(template).stream(values)
    stream.enable_buffering(_PIECES_A_WRITE)
    return stream


@cache
def _environment() -> Environment:
    import jinja2  # only now, since every command loads this plugin

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("mswp_plugins.pictures"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=short,
    )
    environment.globals["cache"] = cache
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def short(value: object) -> object:
    """A coordinate rounded to a tenth of a pixel. Other values are unchanged."""
    return f"{value:z.1f}".removesuffix(".0") if isinstance(value, float) else value
