"""The built-in parsers, outputs and rules. Like any plugin, they use only mswp's public names."""

from collections.abc import Callable
from functools import partial
from typing import Any

import mswp
from mswp_plugins import files, levels, pictures, results, screenshots, variants


@mswp.hookimpl
def register_parsers(register: Callable[..., None]) -> None:
    files.register_parsers(register)
    levels.register_parsers(register)
    screenshots.register_parsers(register)


@mswp.hookimpl
def register_outputs(register: Callable[..., None]) -> None:
    native = {"rows": _all_lattices, "graph": lambda value: not _all_lattices(value)}

    def register_file(name: str, function: Callable[..., object], **keywords: object) -> None:
        if name in native:
            keywords |= {"comment": "#", "default": partial(_is_default, native[name])}
        register(name, function, **keywords)

    files.register_outputs(register_file)
    for group in (levels, results, pictures):
        group.register_outputs(register)


@mswp.hookimpl
def register_clues(register: Callable[..., None]) -> None:
    variants.register_clues(register)


@mswp.hookimpl
def register_laws(register: Callable[..., None]) -> None:
    variants.register_laws(register)


def _is_default(fits: Callable[[Any], bool], value: object) -> bool:
    return not isinstance(value, mswp.Solution) and fits(value)


def _all_lattices(value: Any) -> bool:
    return all(mswp.lattice(item.graph) for item in (value if isinstance(value, list) else [value]))
