"""The built-in parsers and outputs. Like any plugin, they use only mswp's public names."""

from collections.abc import Callable

import mswp
from mswp_plugins import files, pictures, results


@mswp.hookimpl
def register_parsers(register: Callable[..., None]) -> None:
    files.register_parsers(register)


@mswp.hookimpl
def register_outputs(register: Callable[..., None]) -> None:
    for group in (files, results, pictures):
        group.register_outputs(register)
