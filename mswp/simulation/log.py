"""The log of a run: a CSV row for each game and player. It is all that `resume` needs."""

import csv
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path
from typing import BinaryIO

from mswp.errors import Error, printable
from mswp.plugin import file_guard
from mswp.plugin.atomic_write import is_stream, open_to_append
from mswp.simulation.batches import Batch
from mswp.simulation.results import OUTCOMES, ProgramRecord, Results

_HEADER = b"game,strategy,start,outcome,guesses,seed,cleared,board,mines,faults,kinds,seconds,run\n"


@dataclass
class LoggedGames:
    """What a log holds of one run: each player's outcomes, and any checksums of the boards."""

    results: list[Results]
    checksums: list[str] = field(default_factory=list)


class Log:
    """Rows are written as their games end, so that a run that is killed keeps them.

    A file that is to be overwritten is left alone until the first row is there. `seed` is what
    `mswp solve --seed` needs in order to make the same guesses. `run` is a digest of the options,
    followed by a dot and the board's checksum if it comes from a deck that is not a file.
    """

    def __init__(self, file: file_guard.File, may_exist: bool) -> None:
        file_guard.add_output(file)
        self._file = os.fspath(file)
        if Path(file).exists() and not (may_exist or is_stream(file)):
            cure = "choose another name, or give --overwrite to replace it"
            if self._starts_as_a_log():
                cure = "give --overwrite to replace it, or repeat its own command with --resume"
            raise Error(f"{self._file} exists: {cure}")
        self._kept = 0
        """The bytes of the file that hold whole games."""
        self._stream: BinaryIO | None = None
        self._begun = False

    def _starts_as_a_log(self) -> bool:
        with self._file_errors("read"), Path(self._file).open("rb") as stream:
            return _HEADER.startswith(stream.read(len(_HEADER)))

    def mismatch(self) -> Error:
        return Error(
            f"{self._file} is the log of a run with other boards, mines, seed, players, plugins or "
            "options: to start again, give --overwrite instead of --resume"
        )

    def seed(self) -> int | None:
        """The seed of the run in the file, if it holds any."""
        for line, _, row in self._rows():
            with self._reading(line):
                return int(row[5]) - int(row[0])
        return None

    def resume(
        self, runs: Mapping[str, int], limits: Sequence[int | None], players: int
    ) -> list[LoggedGames]:
        """The logged games of each run, up to its limit. `runs` maps a digest to a run's index."""
        found = [LoggedGames([Results.undecided(0) for _ in range(players)]) for _ in limits]
        games, rows = defaultdict[int, int](int), []
        for line, end, row in self._rows():
            with self._reading(line):
                game, _, _, outcome, *_, kinds, seconds, last = row
                digest, _, checksum = last.partition(".")
                if (run := runs.get(digest)) is None:
                    raise self.mismatch()
                if int(game) != games[run]:
                    raise ValueError
                records = [ProgramRecord(_faults(kinds), float(seconds))] if seconds else []
                rows.append((OUTCOMES.index(outcome), records))
            if len(rows) == players:
                if (limit := limits[run]) is None or games[run] < limit:
                    for results, (code, records) in zip(found[run].results, rows, strict=True):
                        results.outcomes.append(code)
                        results.records.extend(records)
                    found[run].checksums.append(checksum)
                games[run], rows, self._kept = games[run] + 1, [], end
        return found

    def _rows(self) -> Iterator[tuple[int, int, list[str]]]:
        """Each row with its line and its end. A last one that was cut off is left out."""
        if is_stream(self._file):
            raise Error(f"cannot resume from {self._file}, which is not a regular file")
        if not Path(self._file).exists():
            return
        if not self._starts_as_a_log():
            raise Error(f"{self._file} is not a log that can be resumed: choose another name")
        with self._file_errors("read"), Path(self._file).open("rb") as stream:
            header = stream.readline()
            end = len(header)
            for line, data in enumerate(stream, 2):
                if data.endswith(b"\n"):
                    end += len(data)
                    with self._reading(line):
                        [row] = csv.reader([data.decode()])
                        if len(row) != _HEADER.count(b",") + 1:
                            raise ValueError
                    yield line, end, row

    @contextmanager
    def _reading(self, line: int) -> Iterator[None]:
        try:
            yield
        except (ValueError, csv.Error):
            raise Error(f"{self._file}:{line}: this row is damaged or out of order") from None

    @contextmanager
    def _file_errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Error(f"cannot {verb} {self._file}: {error.strerror or error}") from None

    @contextmanager
    def opened(self) -> Iterator[None]:
        is_new = not os.path.lexists(self._file)
        with self._file_errors("write"):
            self._stream = open_to_append(self._file)
        try:
            with self._stream:
                yield
                self._write(b"")
        finally:
            if is_new and not self._begun:
                Path(self._file).unlink(missing_ok=True)

    def add(
        self,
        batch: Batch,
        board: str,
        runs: Sequence[str],
        names: Sequence[str],
        played: Sequence[Results],
    ) -> None:
        """Write the rows of a batch. `runs` has the last column for each game."""
        # Joined by hand, since a CSV writer takes longer over a row than the kernel over a game.
        board, columns = _field(board), []
        for name, results in zip(map(_field, names), played, strict=True):
            starts = {start: f"{name},{_field(start)}" for start in set(results.starts)}
            shares = {share: f"{share:.6g},{board}" for share in set(results.cleared)}
            records = map(_program_columns, results.records) if results.records else repeat(",,")
            games = zip(batch.games, batch.totals, *results[:4], records, runs, strict=False)
            columns.append(
                [
                    f"{game},{starts[start]},{OUTCOMES[end]},{guesses},{batch.seed + game},"
                    f"{shares[share]},{total},{judged},{run}\n"
                    for game, total, end, guesses, start, share, judged, run in games
                ]
            )
        self._write("".join(chain.from_iterable(zip(*columns, strict=True))).encode())

    def _write(self, data: bytes) -> None:
        assert self._stream
        with self._file_errors("write"):
            if not self._begun:
                if not is_stream(self._file):
                    self._stream.truncate(self._kept)
                self._begun, data = True, data if self._kept else _HEADER + data
            while data:
                data = data[self._stream.write(data) :]


def _program_columns(record: ProgramRecord) -> str:
    kinds = " ".join(f"{kind}:{count}" for kind, count in record.faults.items())
    return f"{sum(record.faults.values())},{kinds},{record.seconds:.4f}"


def _faults(kinds: str) -> dict[str, int]:
    return {kind: int(count) for kind, count in (one.split(":") for one in kinds.split())}


def _field(text: str) -> str:
    """One line. A spreadsheet would run a field that starts like a formula."""
    text = printable(text)
    if text.startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text
