"""The plugin that registers the built-in strategies."""

from collections.abc import Callable

from mswp.guess.lookahead import best
from mswp.guess.plain import random, safest
from mswp.host.hooks import hookimpl


@hookimpl
def register_strategies(register: Callable[..., None]) -> None:
    register("best", best)
    register("safest", safest)
    register("random", random)
