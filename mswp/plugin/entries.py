"""What one plugin registers."""

import errno
import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from traceback import extract_tb
from typing import Any, Literal, TypeAlias

import pluggy

from mswp.errors import Error, unknown_name
from mswp.plugin import hooks

Kind: TypeAlias = Literal["topology", "parser", "output", "strategy", "clue", "law"]

HOOKS: dict[Kind, str] = {
    "topology": "register_topologies",
    "parser": "register_parsers",
    "output": "register_outputs",
    "strategy": "register_strategies",
    "clue": "register_clues",
    "law": "register_laws",
}
_KEYWORDS: dict[Kind, set[str]] = {
    "topology": set(),
    "parser": {"suffixes", "sniff", "fallback", "symbols"},
    "output": {"suffixes", "accepts", "default", "comment", "single", "variants"},
    "strategy": set(),
    "clue": {"topology", "on_mine", "shading", "display"},
    "law": {"topology", "checks_marks", "shading"},
}
# A full disk or a closed pipe is no plugin's fault, though a plugin may be the first to meet it.
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


@dataclass(frozen=True)
class Entry:
    """A named function from a plugin."""

    kind: Kind
    name: str
    function: Callable[..., Any]
    plugin: str
    built_in: bool = False
    yields: bool = False
    """Whether it is a built-in that leaves its name and suffixes to any plugin that has them."""
    suffixes: tuple[str, ...] = ()
    sniff: Callable[..., bool] | None = None
    fallback: bool = False
    symbols: bool = False
    accepts: tuple[type, ...] = (object,)
    default: bool | Callable[[Any], bool] = False
    comment: str | None = None
    single: bool = False
    variants: bool = False
    topology: str | None = None
    on_mine: bool = False
    checks_marks: bool = False
    shading: Callable[..., object] | None = None
    display: Callable[..., object] | None = None

    @property
    def help(self) -> str:
        """The first paragraph of the function's docstring."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    def fault(self, what: str) -> Error:
        """An error that puts the blame where it belongs."""
        return Error(f"the {self.kind} {self.name!r} of plugin {self.plugin} {what}")

    def crash(self, error: BaseException) -> Error:
        """The error for an exception, with the last line of the plugin's file that it came by."""
        own = getattr(getattr(self.function, "__code__", None), "co_filename", None)
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename == own]
        place = f" at {own}:{frames[-1].lineno}" if frames else ""
        return self.fault(f"failed{place}: {type(error).__name__}: {error}")

    @contextmanager
    def wrap_errors(self) -> Iterator[None]:
        """What the function raises within this block becomes an `Error` that names it."""
        try:
            yield
        except Error:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
                raise
            raise self.crash(error) from error


def entries_of(plugin: object, name: str, built_in: bool) -> list[Entry]:
    """Run all of a plugin's hooks. Whatever goes wrong is raised, so none of it is half loaded."""
    manager = pluggy.PluginManager("mswp")
    manager.add_hookspecs(hooks)
    manager.register(plugin, name)
    implemented = [caller.name for caller in manager.get_hookcallers(plugin) or ()]
    try:
        manager.check_pending()
    except pluggy.PluginValidationError:
        raise unknown_name(
            "hook", min({*implemented} - {*HOOKS.values()}), HOOKS.values()
        ) from None
    if not implemented:
        raise Error("it has no hooks: put @mswp.hookimpl on its register_* functions")
    found: dict[tuple[Kind, str], Entry] = {}
    reserved = getattr(plugin, "RESERVED", "").split() if built_in else ()

    def register(kind: Kind, label: str, function: Callable[..., Any], /, **keywords: Any) -> None:
        _check(kind, label, function, keywords)
        if (kind, label) in found:
            raise Error(f"it registers the {kind} {label!r} twice")
        suffixes = _several(keywords.pop("suffixes", ()))
        keywords["suffixes"] = tuple("." + suffix.lower().lstrip(".") for suffix in suffixes)
        keywords["accepts"] = _several(keywords.get("accepts", object))
        if not all(isinstance(accepted, type) for accepted in keywords["accepts"]):
            raise Error(f"`accepts` of {label!r} must hold types, such as mswp.Board")
        # A rule never yields, since files and pickles name it.
        yields = built_in and kind not in ("clue", "law") and label not in reserved
        found[kind, label] = Entry(kind, label, function, name, built_in, yields, **keywords)

    for kind, hook in HOOKS.items():
        getattr(manager.hook, hook)(register=partial(register, kind))
    return list(found.values())


def _check(kind: Kind, name: object, function: object, keywords: dict[str, Any]) -> None:
    if not (isinstance(name, str) and re.fullmatch(r"[^\W\d][\w.-]*", name)):
        raise Error(f"{name!r} cannot name a {kind}: use a letter, then letters, digits or hyphens")
    if not callable(function):
        raise Error(f"the {kind} {name!r} must be a function, not {type(function).__name__}")
    if strange := keywords.keys() - _KEYWORDS[kind]:
        raise unknown_name(f"{kind} keyword", min(strange), _KEYWORDS[kind])


def _several(value: Any) -> tuple[Any, ...]:
    one = isinstance(value, str | type) or not isinstance(value, Iterable)
    return (value,) if one else tuple(value)
