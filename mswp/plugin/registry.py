"""What each name means, given a list of plugins."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import replace
from functools import cache, partial
from typing import TypeAlias

from mswp.errors import Error, note, unknown_name
from mswp.plugin import discovery
from mswp.plugin.discovery import Plugin
from mswp.plugin.entries import Entry, Kind

Plugins: TypeAlias = Iterable[object]


class Registry:
    """The entries of some plugins. Their order never decides what a name means.

    A built-in whose name is reserved keeps it against any other plugin. Any other built-in yields,
    so that a new one breaks no plugin. One that the caller has `given` keeps its name against an
    installed one. A name that two equals claim is refused.
    """

    def __init__(self, installed: Iterable[Plugin], given: Sequence[Plugin] = ()) -> None:
        self.plugins = tuple(dict.fromkeys([*installed, *given]))
        own = {entry for plugin in given for entry in plugin.entries}
        self._claims: dict[Kind, dict[str, list[Entry]]] = defaultdict(dict)
        entries = [entry for plugin in self.plugins for entry in plugin.entries]
        taken = {(e.kind, key) for e in entries if not e.built_in for key in (e.name, *e.suffixes)}
        for entry in entries:
            if taken and entry.yields:
                if (entry.kind, entry.name) in taken:
                    continue
                left = tuple(one for one in entry.suffixes if (entry.kind, one) not in taken)
                entry = replace(entry, suffixes=left)
            self._claims[entry.kind].setdefault(entry.name, []).append(entry)
        for names in self._claims.values():
            for name, claims in names.items():
                if len(claims) > 1:
                    built_in = [entry for entry in claims if entry.built_in]
                    kept = names[name] = built_in or [e for e in claims if e in own] or claims
                    result = (
                        f"that of {kept[0].plugin} is used" if not kept[1:] else "it is left out"
                    )
                    _note_once(f"{_clash(claims)}, so {result}")

    def get(self, kind: Kind, name: str) -> Entry:
        names = self._claims[kind]
        if not isinstance(name, str) or name not in names:
            raise Error(f"{unknown_name(kind, name, names)}, or load its plugin with --plugin")
        if len(names[name]) > 1:
            raise Error(f"{_clash(names[name])}: rename it in one, or remove one")
        return names[name][0]

    def all(self, kind: Kind) -> list[Entry]:
        """The usable entries of one kind, by name."""
        return [claims[0] for _, claims in sorted(self._claims[kind].items()) if len(claims) == 1]

    @contextmanager
    def active(self) -> Iterator[None]:
        """While a plugin's function runs, its own calls to mswp see the same plugins."""
        token = _ACTIVE.set(self)
        try:
            yield
        finally:
            _ACTIVE.reset(token)

    def drive(self, items: Iterable[object]) -> Iterator[object]:
        """Iterate over a plugin's generator, which is active only while it runs."""
        context = copy_context()
        context.run(_ACTIVE.set, self)
        end = object()
        return iter(partial(context.run, next, iter(items), end), end)


_ACTIVE: ContextVar[Registry | None] = ContextVar("registry", default=None)


def registry(plugins: Plugins = ()) -> Registry:
    """The registry of the installed plugins, and of the caller's own."""
    if isinstance(plugins, str | os.PathLike) or not isinstance(plugins, Iterable):
        plugins = [plugins]
    distinct = {
        os.path.realpath(p) if isinstance(p, str | os.PathLike) else id(p): p for p in plugins
    }
    if distinct:
        return Registry(discovery.installed(), [*map(discovery.given, distinct.values())])
    return _ACTIVE.get() or Registry(discovery.installed())


def _clash(claims: list[Entry]) -> str:
    owners = " and ".join(sorted(entry.plugin for entry in claims))
    return f"the {claims[0].kind} {claims[0].name!r} is registered by {owners}"


@cache
def _note_once(message: str) -> None:
    note(message)
