"""Finding plugins: installed ones by entry point, and the caller's own."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from zlib import crc32

from mswp.errors import Error, note
from mswp.plugin.entries import Entry, entries_of

DISTRIBUTION = "mswp-solver"


@dataclass(frozen=True)
class Plugin:
    """A plugin with its entries, or with the reason why it has none."""

    name: str
    entries: tuple[Entry, ...] = ()
    broken: str | None = None


def installed() -> tuple[Plugin, ...]:
    """The built-in plugins and, unless MSWP_NO_PLUGINS is set, all others that are installed."""
    return _installed(outsiders=os.environ.get("MSWP_NO_PLUGINS", "") in ("", "0"))


@cache
def _installed(outsiders: bool) -> tuple[Plugin, ...]:
    # pluggy's own loader stops at the first bad import and skips a repeated name in silence.
    plugins = []
    for point in entry_points(group="mswp"):
        owner = point.dist.name.replace("_", "-") if point.dist else point.module
        if owner == DISTRIBUTION or outsiders:
            plugins.append(_load(f"{owner}:{point.name}", point.load, owner == DISTRIBUTION))
    return tuple(sorted(plugins, key=lambda p: (not p.name.startswith(DISTRIBUTION), p.name)))


def given(plugin: object) -> Plugin:
    """A plugin from the caller: a module, a class or object with hooks, or the path of a file."""
    if isinstance(plugin, str | os.PathLike):
        try:
            return _file(os.fspath(plugin), Path(plugin).read_bytes())
        except OSError as error:
            raise Error(f"cannot read the plugin {plugin}: {error.strerror}") from None
    name = getattr(plugin, "__name__", type(plugin).__name__)
    return _load(name, lambda: plugin)


@cache  # by content, so that a file runs once, and again after it was edited
def _file(path: str, code: bytes) -> Plugin:
    return _load(path, partial(_run, path, code))


def _run(path: str, code: bytes) -> ModuleType:
    import cloudpickle

    module = ModuleType(f"mswp_plugin_{crc32(os.fsencode(path) + code):08x}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    exec(compile(code, path, "exec", dont_inherit=True), vars(module))
    # Workers, on this machine or others, cannot import it, so its functions travel whole.
    cloudpickle.register_pickle_by_value(module)
    return module


def _load(name: str, find: Callable[[], object], built_in: bool = False) -> Plugin:
    try:
        plugin = find()
        hooks = plugin() if isinstance(plugin, type) else plugin
        return Plugin(name, tuple(entries_of(hooks, name, built_in)))
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
        cause = " ".join(cause.split())
        note(f"plugin {name} is broken and left out: {cause}")
        return Plugin(name, broken=cause)
