"""Matching the rows of a log with the runs of a simulation or a sweep."""

import os
from collections.abc import Sequence
from pathlib import Path

from mswp.cells import cell_name
from mswp.plugin.registry import registry
from mswp.simulation.batches import Batch, DeckBatch
from mswp.simulation.board_sources import BoardSource
from mswp.simulation.digests import code_of, contents_of, digest, scripts_of
from mswp.simulation.log import Log, LoggedGames
from mswp.simulation.options import SimulationOptions
from mswp.simulation.players import Player

_SKIPPED_AT_ONCE = 100_000


class LoggedRun:
    """The games on one source of boards. `origin` is the SPEC, file or value that gave them."""

    def __init__(
        self,
        boards: BoardSource,
        origin: object,
        players: Sequence[Player],
        options: SimulationOptions,
        seed: int,
    ) -> None:
        self.boards, self.origin, self.players = boards, origin, players
        self.options, self.seed = options, seed
        self.digest = self._digest()

    def _description(self, engine: str) -> tuple[object, ...]:
        boards, names = self.boards, [player.name for player in self.players]
        start = boards.start, boards.first is None or cell_name(boards.first)
        rules = [*map(str, boards.variant)], engine, bool(self.options.guess)
        return boards.name, boards.identity(), start, rules, names, self.seed

    def _digest(self) -> str:
        """Of the options, and of the contents of the files and the code that decide the games."""
        boards, options = self.boards, self.options
        scripts = [file for command in options.commands for file in scripts_of(command)]
        names = {name.partition("(")[0] for name in (*boards.variant, boards.name.split(":")[0])}
        plugins = registry(options.plugins).plugins
        used = [entry for plugin in plugins for entry in plugin.entries if entry.name in names]
        used += [player.strategy for player in self.players if player.strategy]
        contents = contents_of([self.origin, *options.plugin_files, *scripts])
        contents |= code_of(entry for entry in used if not entry.built_in)
        return digest(self._description(options.engine), sorted(contents))

    @property
    def version_2_digest(self) -> str:
        """Logs of that version have a digest of the options alone, and call `auto` `cpsat`."""
        engine = "cpsat" if self.options.engine == "auto" else self.options.engine
        return digest(*self._description(engine))

    def run_column(self, batch: Batch) -> list[str]:
        """The log's last column, for each game of a batch."""
        with_checksums = [f"{self.digest}.{checksum}" for checksum in self._checksums(batch)]
        return with_checksums or [self.digest] * len(batch.games)

    def _checksums(self, batch: Batch) -> list[str]:
        """A deck that is not a file cannot be hashed in advance, so each of its boards is."""
        is_file = isinstance(self.origin, str | os.PathLike) and Path(self.origin).is_file()
        return batch.checksums() if isinstance(batch, DeckBatch) and not is_file else []

    def skip(self, logged: LoggedGames) -> bool:
        """Pass over the logged games. Returns whether the boards are still those of the log."""
        done, count = 0, len(logged.checksums)
        while done < count:
            if (batch := self.boards.take(min(count - done, _SKIPPED_AT_ONCE))) is None:
                return False
            pairs = zip(logged.checksums[done:], self._checksums(batch), strict=False)
            if any(old and old != new for old, new in pairs):
                return False
            done += len(batch.games)
        return True


def resume(log: Log, runs: Sequence[LoggedRun]) -> list[LoggedGames]:
    """The logged games of each run, whose boards are passed over. Another run's log is refused."""
    numbers = {one: i for i, run in enumerate(runs) for one in (run.digest, run.version_2_digest)}
    found = log.resume(numbers, [run.boards.games for run in runs], len(runs[0].players))
    if not all(run.skip(logged) for run, logged in zip(runs, found, strict=True)):
        raise log.mismatch()
    return found
