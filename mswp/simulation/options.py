"""The options that hold for every game of a simulation or a sweep."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from mswp.cells import Cell
from mswp.errors import Error
from mswp.inference.engines import find_engine
from mswp.plugin.registry import Plugins
from mswp.position import require_non_negative
from mswp.rules import RuleNames
from mswp.solver.strategy_lookup import Strategy

MOVE_LIMIT = 10.0


@dataclass(frozen=True, kw_only=True)
class SimulationOptions:
    """The keywords of `simulate`, checked."""

    variant: RuleNames = None
    games: int | None = None
    start: str | None = None
    first: Cell | None = None
    strategy: str | Strategy | Sequence[str | Strategy] | None = None
    engine: str = "auto"
    guess: bool = True
    player: str | Sequence[str] | None = None
    move_limit: float = MOVE_LIMIT
    seed: int | None = None
    jobs: int | None = None
    scheduler: str | None = None
    log: str | os.PathLike[str] | None = None
    resume: bool = False
    overwrite: bool = False
    time_limit: float | None = None
    topology: str | None = None
    parser: str | None = None
    symbols: str | None = None
    plugins: Plugins = ()
    progress: Callable[[int], object] | None = None

    def __post_init__(self) -> None:
        find_engine(self.engine)
        if self.progress is not None and not callable(self.progress):
            raise Error(f"progress must be a function, not {type(self.progress).__name__}")
        if (
            self.games is not None
            and require_non_negative(self.games, "the number of games") >= 2**62
        ):
            raise Error(f"{self.games} games are too many")
        if self.jobs is not None and not require_non_negative(self.jobs, "the number of jobs"):
            raise Error("the number of jobs must be at least 1")
        if not (isinstance(self.move_limit, float | Real) and self.move_limit > 0):
            raise Error(f"the move limit must be above 0 seconds, not {self.move_limit!r:.60}")
        if self.resume and self.log is None:
            raise Error("--resume continues the run in a log: name it with --log")
        if self.overwrite and self.log is None:
            raise Error("--overwrite replaces a log: name it with --log")
        if self.resume and self.overwrite:
            raise Error("--resume keeps the log and --overwrite replaces it: give only one")
        if self.commands and not self.guess:
            raise Error("--no-guess does not apply to an outside --player")
        if self.commands and self.engine != "auto" and not self.strategies:
            raise Error("an outside --player has no --engine: add a --strategy to play beside it")

    @property
    def commands(self) -> list[str]:
        return _listed(self.player)

    @property
    def strategies(self) -> list[str | Strategy | None]:
        """None stands for the default strategy, which plays only if nobody else does."""
        if self.commands:
            return _listed(self.strategy)
        return _listed(self.strategy) or [None]

    @property
    def plugin_files(self) -> list[object]:
        """The paths of the plugins that are given as files or as modules."""
        given = self.plugins if isinstance(self.plugins, set) else _listed(self.plugins)
        return [getattr(plugin, "__file__", plugin) for plugin in given]

    @property
    def reading(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("topology", "parser", "symbols", "plugins")}


def _listed(given: Any) -> list[Any]:
    if given is None:
        return []
    return [given] if isinstance(given, str) or not isinstance(given, Sequence) else list(given)
