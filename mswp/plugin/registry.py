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
from mswp.plugin.entries import BUILT_IN, Entry, Kind

Plugins: TypeAlias = Iterable[object]


class Registry:
    """The entries of some plugins. Their order never decides what a name means.

    A plugin that the caller has `given` wins a name over an installed one, and either wins over a
    built-in, which remains as `builtin.NAME`. A name that two equals claim is refused.
    """

    def __init__(self, installed: Iterable[Plugin], given: Sequence[Plugin] = ()) -> None:
        self.plugins = tuple(dict.fromkeys([*installed, *given]))
        self._claims: dict[Kind, dict[str, list[Entry]]] = defaultdict(dict)
        for plugin in self.plugins:
            for entry in plugin.entries:
                self._claims[entry.kind].setdefault(entry.name, []).append(entry)
        given_entries = [entry for plugin in given for entry in plugin.entries]
        for names in self._claims.values():
            for name in [name for name, claims in names.items() if len(claims) > 1]:
                names.update(_settle(names[name], given_entries))

    def get(self, kind: Kind, name: str) -> Entry:
        """The entry of a name. An unknown name, or one that two plugins claim, raises `Error`."""
        names = self._claims[kind]
        if isinstance(name, str) and name not in names:
            claims = names.get(name.removeprefix(BUILT_IN))
            if claims and claims[0].built_in:
                return claims[0]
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


def plugins_first(entries: list[Entry]) -> list[Entry]:
    """Of the entries that fit a suffix or a file, those of the user's plugins, if there are any."""
    outside = [entry for entry in entries if not entry.built_in]
    built_in = [entry.name for entry in entries if entry.built_in]
    if len(outside) == 1 and built_in:
        used = f"the {outside[0].kind} {outside[0].name!r} of plugin {outside[0].plugin} is used"
        _note_once(f"{used} instead of the built-in {' or '.join(built_in)}")
    return outside or entries


def _settle(claims: list[Entry], given: list[Entry]) -> dict[str, list[Entry]]:
    """The entries to keep, by name, when several plugins register one name."""
    name = claims[0].name
    outside = [entry for entry in claims if not entry.built_in]
    winners = [entry for entry in claims if entry in given] or outside or claims
    kept = {name: winners}
    outcome = f"that of {winners[0].plugin} is used" if len(winners) == 1 else "it is left out"
    for entry in claims:
        if entry.built_in and entry not in winners:
            kept[BUILT_IN + name] = [replace(entry, name=BUILT_IN + name)]
            outcome += f" (the built-in is {BUILT_IN}{name})"
    _note_once(f"{_clash(claims)}, so {outcome}")
    return kept


def _clash(claims: list[Entry]) -> str:
    owners = " and ".join(sorted(entry.plugin for entry in claims))
    return f"the {claims[0].kind} {claims[0].name!r} is registered by {owners}"


@cache
def _note_once(message: str) -> None:
    note(message)
