"""A perfect Minesweeper solver for any graph.

Names are imported on first use, so that `mswp --help` does not wait for networkx.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mswp.board import Board
    from mswp.cells import cell_name
    from mswp.clues import Clue, Group
    from mswp.display.assets import page_asset
    from mswp.display.cell_view import CellView
    from mswp.display.frames import Frame, Walkthrough, walkthrough
    from mswp.display.results import answer, view
    from mswp.display.view import View
    from mswp.errors import Error, IllegalMove, ParseError
    from mswp.explain.text.words import counted, percent
    from mswp.forms import Connected, Function, Scan, Sum
    from mswp.game import Game, loaded_board
    from mswp.generator import generate
    from mswp.judge.report import Replay
    from mswp.judge.transcript_replay import replay
    from mswp.limits import check_size
    from mswp.moves import Move, Reason, Step
    from mswp.play.deferred_game import new_game
    from mswp.play.game_review import review
    from mswp.play.review_report import Review
    from mswp.plugin.cuts import cut
    from mswp.plugin.encoding import Encoding, encode
    from mswp.plugin.hooks import (
        RegisterClue,
        RegisterLaw,
        RegisterOutput,
        RegisterParser,
        RegisterStrategy,
        RegisterTopology,
        hookimpl,
    )
    from mswp.plugin.loader import load, load_all
    from mswp.plugin.recording import Click, Recording
    from mswp.plugin.rule_lookup import variant
    from mswp.plugin.source import Source
    from mswp.plugin.topologies import lattice, topology
    from mswp.plugin.writer import render, save
    from mswp.position import Position
    from mswp.rules import Rule, Variant
    from mswp.simulation.runner import simulate, sweep
    from mswp.simulation.statistics import Simulation, Sweep
    from mswp.solver.advice import Advice
    from mswp.solver.analyser import analyse
    from mswp.solver.analysis import Analysis
    from mswp.solver.layout_list import layouts
    from mswp.solver.player import solve
    from mswp.solver.rating import Rating, rate
    from mswp.solver.report import Report
    from mswp.solver.solution import Solution
    from mswp.solver.strategies.playouts import WinChance

__all__ = [
    "Advice",
    "Analysis",
    "Board",
    "CellView",
    "Click",
    "Clue",
    "Connected",
    "Encoding",
    "Error",
    "Frame",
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
    "RegisterClue",
    "RegisterLaw",
    "RegisterOutput",
    "RegisterParser",
    "RegisterStrategy",
    "RegisterTopology",
    "Replay",
    "Report",
    "Review",
    "Rule",
    "Scan",
    "Simulation",
    "Solution",
    "Source",
    "Step",
    "Sum",
    "Sweep",
    "Variant",
    "View",
    "Walkthrough",
    "WinChance",
    "analyse",
    "answer",
    "cell_name",
    "check_size",
    "counted",
    "cut",
    "encode",
    "generate",
    "hookimpl",
    "lattice",
    "layouts",
    "load",
    "load_all",
    "loaded_board",
    "new_game",
    "page_asset",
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
    "view",
    "walkthrough",
]

_HOMES = {
    "solver.analyser": ("analyse",),
    "solver.analysis": ("Analysis",),
    "board": ("Board",),
    "cells": ("cell_name",),
    "clues": ("Clue", "Group"),
    "display.assets": ("page_asset",),
    "display.cell_view": ("CellView",),
    "display.frames": ("Frame", "Walkthrough", "walkthrough"),
    "display.results": ("answer", "view"),
    "display.view": ("View",),
    "forms": ("Connected", "Function", "Scan", "Sum"),
    "plugin.rule_lookup": ("variant",),
    "errors": ("Error", "IllegalMove", "ParseError"),
    "game": ("Game", "loaded_board"),
    "solver.advice": ("Advice",),
    "explain.text.words": ("counted", "percent"),
    "generator": ("generate",),
    "plugin.cuts": ("cut",),
    "plugin.hooks": (
        "RegisterClue",
        "RegisterLaw",
        "RegisterOutput",
        "RegisterParser",
        "RegisterStrategy",
        "RegisterTopology",
        "hookimpl",
    ),
    "plugin.encoding": ("Encoding", "encode"),
    "plugin.loader": ("load", "load_all"),
    "plugin.recording": ("Click", "Recording"),
    "plugin.writer": ("render", "save"),
    "plugin.topologies": ("lattice", "topology"),
    "plugin.source": ("Source",),
    "limits": ("check_size",),
    "moves": ("Move", "Reason", "Step"),
    "play.game_review": ("review",),
    "play.review_report": ("Review",),
    "rules": ("Rule", "Variant"),
    "position": ("Position",),
    "play.deferred_game": ("new_game",),
    "judge.transcript_replay": ("replay",),
    "judge.report": ("Replay",),
    "solver.strategies.playouts": ("WinChance",),
    "solver.layout_list": ("layouts",),
    "solver.rating": ("Rating", "rate"),
    "solver.report": ("Report",),
    "simulation.runner": ("simulate", "sweep"),
    "simulation.statistics": ("Simulation", "Sweep"),
    "solver.solution": ("Solution",),
    "solver.player": ("solve",),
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
