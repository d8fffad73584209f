"""Solutions, analyses and reports, for people and for programs."""

from collections.abc import Callable
from functools import partial

import mswp
from mswp_plugins.results import as_csv, as_json, moves, text


def register_outputs(register: Callable[..., None]) -> None:
    plain = partial(register, default=True, comment="#", variants=True)
    plain("moves", moves.write, accepts=[mswp.Solution], suffixes=[".moves", ".txt"])
    plain("text", text.write, accepts=[mswp.Analysis, mswp.Report], suffixes=[".txt"])
    register("hint", text.hint, accepts=[mswp.Analysis], variants=True)
    tables = [mswp.Simulation, mswp.Sweep, mswp.Replay]
    register("csv", as_csv.write, accepts=tables, suffixes=[".csv"])
    everything = [mswp.Board, mswp.Position, mswp.Solution, mswp.Analysis, mswp.Report, list]
    register("json", as_json.write, accepts=everything, suffixes=[".json", ".jsonl"], variants=True)
