"""People's games: a board with the clicks that were made on it."""

from collections.abc import Callable

import mswp
from mswp_plugins.recordings import saved, videos


def register_parsers(register: Callable[..., None]) -> None:
    register("saved", saved.parse, sniff=saved.sniff, suffixes=[".mswp"])
    register("avf", videos.avf, sniff=videos.is_avf, suffixes=[".avf"])
    register("rmv", videos.rmv, sniff=videos.is_rmv, suffixes=[".rmv"])
    register("mvf", videos.mvf, sniff=videos.is_mvf, suffixes=[".mvf"])
    register("evf", videos.evf, suffixes=[".evf"])  # it has no signature


def register_outputs(register: Callable[..., None]) -> None:
    games = [mswp.Recording]
    register("saved", saved.write, accepts=games, suffixes=[".mswp"], default=True, variants=True)
