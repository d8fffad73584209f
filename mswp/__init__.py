"""A perfect Minesweeper solver for any graph.

Names are imported on first use, so that `mswp --help` does not wait for networkx.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mswp.board import Board
    from mswp.cells import cell_name
    from mswp.clues import Clue, Group
    from mswp.errors import Error, IllegalMove, ParseError
    from mswp.explain.advice import Advice
    from mswp.explain.words import counted, percent
    from mswp.forms import Connected, Function, Scan, Sum
    from mswp.game import Game
    from mswp.generator import generate
    from mswp.guess.playouts import WinChance
    from mswp.host.cutting import cut
    from mswp.host.hooks import hookimpl
    from mswp.host.loading import load, load_all
    from mswp.host.recording import Click, Recording
    from mswp.host.saving import render, save
    from mswp.host.shapes import lattice, topology
    from mswp.host.source import Source
    from mswp.host.variants import variant
    from mswp.limits import check_size
    from mswp.moves import Move, Reason, Step
    from mswp.play.dealt import new_game
    from mswp.play.reviewing import review
    from mswp.play.verdicts import Review
    from mswp.position import Position
    from mswp.referee.replaying import replay
    from mswp.referee.report import Replay
    from mswp.simulation.running import simulate, sweep
    from mswp.simulation.tally import Simulation, Sweep
    from mswp.solving.analysing import analyse
    from mswp.solving.analysis import Analysis
    from mswp.solving.listing import layouts
    from mswp.solving.rating import Rating, rate
    from mswp.solving.report import Report
    from mswp.solving.solution import Solution
    from mswp.solving.solver import solve

__all__ = [
    "Advice",
    "Analysis",
    "Board",
    "Click",
    "Clue",
    "Connected",
    "Error",
    "Function",
    "Game",
    "Group",
    "IllegalMove",
    "Move",
    "ParseError",
    "Position",
    "Rating",
    "Reason",
    "Recording",
    "Replay",
    "Report",
    "Review",
    "Scan",
    "Simulation",
    "Solution",
    "Source",
    "Step",
    "Sum",
    "Sweep",
    "WinChance",
    "analyse",
    "cell_name",
    "check_size",
    "counted",
    "cut",
    "generate",
    "hookimpl",
    "lattice",
    "layouts",
    "load",
    "load_all",
    "new_game",
    "percent",
    "rate",
    "render",
    "replay",
    "review",
    "save",
    "simulate",
    "solve",
    "sweep",
    "topology",
    "variant",
]

_HOMES = {
    "solving.analysing": ("analyse",),
    "solving.analysis": ("Analysis",),
    "board": ("Board",),
    "cells": ("cell_name",),
    "clues": ("Clue", "Group"),
    "forms": ("Connected", "Function", "Scan", "Sum"),
    "host.variants": ("variant",),
    "errors": ("Error", "IllegalMove", "ParseError"),
    "game": ("Game",),
    "explain.advice": ("Advice",),
    "explain.words": ("counted", "percent"),
    "generator": ("generate",),
    "host.cutting": ("cut",),
    "host.hooks": ("hookimpl",),
    "host.loading": ("load", "load_all"),
    "host.recording": ("Click", "Recording"),
    "host.saving": ("render", "save"),
    "host.shapes": ("lattice", "topology"),
    "host.source": ("Source",),
    "limits": ("check_size",),
    "moves": ("Move", "Reason", "Step"),
    "play.reviewing": ("review",),
    "play.verdicts": ("Review",),
    "position": ("Position",),
    "play.dealt": ("new_game",),
    "referee.replaying": ("replay",),
    "referee.report": ("Replay",),
    "guess.playouts": ("WinChance",),
    "solving.listing": ("layouts",),
    "solving.rating": ("Rating", "rate"),
    "solving.report": ("Report",),
    "simulation.running": ("simulate", "sweep"),
    "simulation.tally": ("Simulation", "Sweep"),
    "solving.solution": ("Solution",),
    "solving.solver": ("solve",),
}

if not TYPE_CHECKING:  # a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"mswp.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'mswp' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
