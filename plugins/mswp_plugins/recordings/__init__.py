"""People's games: a board with the clicks that were made on it."""

from collections.abc import Callable

import mswp
from mswp_plugins.recordings import saved


def register_parsers(register: Callable[..., None]) -> None:
    register("saved", saved.parse, sniff=saved.sniff, suffixes=[".mswp"])


def register_outputs(register: Callable[..., None]) -> None:
    games = [mswp.Recording]
    register("saved", saved.write, accepts=games, suffixes=[".mswp"], default=True, variants=True)
