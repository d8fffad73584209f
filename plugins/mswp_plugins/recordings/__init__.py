"""People's games: a board with the clicks that were made on it."""

import mswp

_SAVED, _VIDEOS = "mswp_plugins.recordings.saved", "mswp_plugins.recordings.videos"
_RAWVF = "mswp_plugins.recordings.rawvf"
_RECORDERS = {
    "avf": "Minesweeper Arbiter",
    "rmv": "Vienna MineSweeper",
    "mvf": "Minesweeper Clone 0.97",
    "evf": "Meta Minesweeper",
}


@mswp.hookimpl
def register_parsers(register: mswp.RegisterParser) -> None:
    register(
        "saved",
        f"{_SAVED}:parse",
        sniff=f"{_SAVED}:sniff",
        suffixes=[".mswp"],
        help="A game that `mswp play` saved: its board, and the clicks so far.",
    )
    register(
        "rawvf",
        f"{_RAWVF}:parse",
        sniff=f"{_RAWVF}:sniff",
        suffixes=[".rawvf"],
        help="A recorded game in RAWVF, the text format that many programs export.",
    )
    for name, program in _RECORDERS.items():
        register(
            name,
            f"{_VIDEOS}:{name}",
            sniff=None if name == "evf" else f"{_VIDEOS}:is_{name}",  # evf has no signature
            suffixes=[f".{name}"],
            help=f"A recording of {program}. It needs the extra `recordings`.",
        )


@mswp.hookimpl
def register_outputs(register: mswp.RegisterOutput) -> None:
    register(
        "saved",
        f"{_SAVED}:write",
        accepts=["mswp:Recording"],
        suffixes=[".mswp"],
        default=True,
        variants=True,
        help="A game to resume with `mswp play`, or to judge with `mswp review`. It has the mines.",
    )
