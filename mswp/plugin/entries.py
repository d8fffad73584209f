"""The entries that one plugin registers."""

import errno
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pkgutil import resolve_name
from traceback import extract_tb
from typing import Any, Literal, TypeAlias

import pluggy

from mswp.errors import Error, unknown_name
from mswp.plugin import hooks

Kind: TypeAlias = Literal["topology", "parser", "output", "strategy", "clue", "law"]

HOOKS: dict[Kind, tuple[str, type]] = {
    "topology": ("register_topologies", hooks.RegisterTopology),
    "parser": ("register_parsers", hooks.RegisterParser),
    "output": ("register_outputs", hooks.RegisterOutput),
    "strategy": ("register_strategies", hooks.RegisterStrategy),
    "clue": ("register_clues", hooks.RegisterClue),
    "law": ("register_laws", hooks.RegisterLaw),
}
BUILT_IN = "builtin."
"""A name with this prefix means the built-in, even if a plugin has replaced it."""
NAME_PATTERN = r"[^\W\d][\w.-]*"
_ALIAS_PATTERN = r"[\w.'^-]+"
# A full disk or a closed pipe is not the fault of the plugin that happens to meet it.
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


class PluginFault(Error):
    """A plugin crashed or broke its contract, as opposed to refusing its input."""


@dataclass(frozen=True)
class Entry:
    """A named function from a plugin, with the keywords that it was registered with."""

    kind: Kind
    name: str
    target: Callable[..., Any] | str
    """The function, or a `module:name` reference to it."""
    plugin: str
    built_in: bool = False
    summary: str = ""
    suffixes: tuple[str, ...] = ()
    sniff: Callable[..., object] | str | None = None
    fallback: bool = False
    symbols: bool = False
    accepted: tuple[type | str, ...] = (object,)
    default: bool | Callable[[Any], bool] = False
    comment: str | None = None
    single: bool = False
    variants: bool = False
    aliases: tuple[str, ...] = ()
    laws: Callable[..., object] | None = None
    topology: str | None = None
    on_mine: bool = False
    checks_marks: bool = False
    shading: Callable[..., object] | None = None
    display: Callable[..., object] | None = None

    @cached_property
    def function(self) -> Callable[..., Any]:
        function: Callable[..., Any] = self.resolve(self.target)
        return function

    @property
    def help(self) -> str:
        """The `help` keyword, or else the first paragraph of the function's docstring."""
        text = self.summary or inspect.getdoc(self.function) or ""
        return " ".join(text.split("\n\n")[0].split())

    @property
    def accepts(self) -> tuple[type, ...]:
        """The types that this output writes. This imports them all, and `writes` does not."""
        return tuple(map(self.resolve, self.accepted))

    def resolve(self, target: object) -> Any:
        """Import what a `module:name` reference names. Any other value is returned as it is."""
        if not isinstance(target, str):
            return target
        with self.wrap_errors():
            return resolve_name(target)

    def writes(self, kind: type) -> bool:
        """Whether this output accepts the type. Unrelated types that it names are not imported."""
        names = {base.__name__ for base in kind.__mro__}
        return any(
            issubclass(kind, self.resolve(accepted))
            for accepted in self.accepted
            if isinstance(accepted, type) or accepted.partition(":")[2] in names
        )

    def fault(self, what: str) -> Error:
        """An error that names this entry and its plugin."""
        return PluginFault(f"the {self.kind} {self.name!r} of plugin {self.plugin} {what}")

    def crash(self, error: BaseException) -> Error:
        """The error for an exception, with the last line of the plugin's file in its traceback."""
        if isinstance(self.target, str):
            module = sys.modules.get(self.target.partition(":")[0])
            own = getattr(module, "__file__", None)
        else:
            own = getattr(getattr(self.target, "__code__", None), "co_filename", None)
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename == own]
        place = f" at {own}:{frames[-1].lineno}" if frames else ""
        return self.fault(f"failed{place}: {type(error).__name__}: {error}")

    @contextmanager
    def wrap_errors(self) -> Iterator[None]:
        """Turn an exception in this block into an `Error` that names the entry."""
        try:
            yield
        except Error:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
                raise
            raise self.crash(error) from error


def keywords_of(kind: Kind) -> set[str]:
    """The keywords that the `register` function of a kind takes."""
    _, protocol = HOOKS[kind]
    return set(protocol.__call__.__kwdefaults__ or ())


def entries_of(plugin: object, name: str, built_in: bool) -> list[Entry]:
    """Run all of a plugin's hooks. Any failure is raised, so that no plugin is half loaded."""
    manager = pluggy.PluginManager("mswp")
    manager.add_hookspecs(hooks)
    manager.register(plugin, name)
    implemented = {caller.name for caller in manager.get_hookcallers(plugin) or ()}
    known = {hook for hook, _ in HOOKS.values()}
    try:
        manager.check_pending()
    except pluggy.PluginValidationError:
        raise unknown_name("hook", min(implemented - known), known) from None
    if not implemented:
        raise Error("it has no hooks: put @mswp.hookimpl on its register_* functions")
    found: dict[tuple[Kind, str], Entry] = {}

    def register(kind: Kind, label: str, function: Any, /, **keywords: Any) -> None:
        _check(kind, label, function, keywords)
        if (kind, label) in found:
            raise Error(f"it registers the {kind} {label!r} twice")
        suffixes = _as_tuple(keywords.pop("suffixes", ()))
        keywords["suffixes"] = tuple("." + suffix.lower().lstrip(".") for suffix in suffixes)
        keywords["aliases"] = _as_tuple(keywords.pop("aliases", ()))
        if not all(re.fullmatch(_ALIAS_PATTERN, str(alias)) for alias in keywords["aliases"]):
            raise Error(f"an alias of {label!r} may hold only letters, digits and - . ' ^")
        keywords["summary"] = keywords.pop("help", "")
        keywords["accepted"] = _as_tuple(keywords.pop("accepts", object))
        if not all(isinstance(one, type) or _is_reference(one) for one in keywords["accepted"]):
            raise Error(f"`accepts` of {label!r} must hold types, such as mswp.Board")
        found[kind, label] = Entry(kind, label, function, name, built_in, **keywords)

    for kind, (hook, _) in HOOKS.items():
        getattr(manager.hook, hook)(register=partial(register, kind))
    return list(found.values())


def _check(kind: Kind, name: object, function: object, keywords: dict[str, Any]) -> None:
    if not (isinstance(name, str) and re.fullmatch(NAME_PATTERN, name)):
        raise Error(f"{name!r} cannot name a {kind}: use a letter, then letters, digits or hyphens")
    if name.startswith(BUILT_IN):
        raise Error(f"{name!r} cannot name a {kind}: the prefix {BUILT_IN!r} means a built-in")
    if not (callable(function) or _is_reference(function)):
        raise Error(f"the {kind} {name!r} must be a function, or a reference `module:name`")
    if unknown := keywords.keys() - keywords_of(kind):
        raise unknown_name(f"{kind} keyword", min(unknown), keywords_of(kind))


def _is_reference(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[\w.]+:\w+", value))


def _as_tuple(value: Any) -> tuple[Any, ...]:
    if isinstance(value, str | type) or not isinstance(value, Iterable):
        return (value,)
    return tuple(value)
