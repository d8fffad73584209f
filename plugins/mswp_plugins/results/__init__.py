"""Solutions, analyses and reports, for people and for programs."""

from functools import partial

import mswp

_GAMES = ["mswp:Board", "mswp:Position", "mswp:Solution"]


@mswp.hookimpl
def register_outputs(register: mswp.RegisterOutput) -> None:
    plain = partial(register, default=True, comment="#", variants=True)
    plain(
        "moves",
        "mswp_plugins.results.moves:write",
        accepts=["mswp:Solution"],
        suffixes=[".moves", ".txt"],
        help="A solution's moves, one a line, and how the game ended.",
    )
    plain(
        "text",
        "mswp_plugins.results.text:write",
        accepts=["mswp:Analysis", "mswp:Report"],
        suffixes=[".txt"],
        help="An analysis or a report, for people.",
    )
    register(
        "hint",
        "mswp_plugins.results.text:hint",
        accepts=["mswp:Analysis"],
        comment="#",
        variants=True,
        help="The advised move and its reason, in one line that starts as a move.",
    )
    register(
        "csv",
        "mswp_plugins.results.as_csv:write",
        accepts=["mswp:Simulation", "mswp:Sweep", "mswp:Replay", "mswp:Review", "mswp:ReviewTable"],
        suffixes=[".csv"],
        help="A table for spreadsheets: a row for each board and player, transcript or game.",
    )
    register(
        "json",
        "mswp_plugins.results.as_json:write",
        accepts=[
            "mswp:Board",
            "mswp:Position",
            "mswp:Solution",
            "mswp:Analysis",
            "mswp:Report",
            list,
        ],
        suffixes=[".json", ".jsonl"],
        variants=True,
        help="JSON for programs, one object a line. A board or position is networkx node-link.",
    )
