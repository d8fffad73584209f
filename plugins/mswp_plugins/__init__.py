"""The built-in parsers, outputs and rules. Like any plugin, they use only mswp's public names."""

from collections.abc import Callable

import mswp
from mswp_plugins import formats, pictures, recordings, results, rules, screenshots

RESERVED = (
    "rows graph json graphml gml mbf mine link tatham stars minesolve edgelist graph6 "
    "moves text hint svg dot html"
)
"""The names that no other plugin can take. The list never grows: later built-ins yield."""


@mswp.hookimpl
def register_parsers(register: Callable[..., None]) -> None:
    formats.register_parsers(register)
    recordings.register_parsers(register)
    screenshots.register_parsers(register)


@mswp.hookimpl
def register_outputs(register: Callable[..., None]) -> None:
    for group in (formats, results, pictures, recordings):
        group.register_outputs(register)


@mswp.hookimpl
def register_clues(register: Callable[..., None]) -> None:
    rules.register_clues(register)


@mswp.hookimpl
def register_laws(register: Callable[..., None]) -> None:
    rules.register_laws(register)
