"""The plugin that registers the built-in strategies."""

from collections.abc import Callable

from mswp.plugin.hooks import hookimpl
from mswp.solver.strategies.lookahead import best, deep
from mswp.solver.strategies.simple import random, safest

RESERVED = "best safest random"
"""The names that no other plugin can take. The list never grows: later built-ins yield."""


@hookimpl
def register_strategies(register: Callable[..., None]) -> None:
    register("best", best)
    register("deep", deep)
    register("safest", safest)
    register("random", random)
