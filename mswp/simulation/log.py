"""The log of a run: a CSV row for each game and player. It is all that `resume` needs."""

import csv
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path
from typing import BinaryIO

from mswp.errors import Error, printable
from mswp.simulation.batches import Batch
from mswp.simulation.results import OUTCOMES, ProgramRecord, Results

_HEADER = b"game,strategy,start,outcome,guesses,seed,cleared,board,mines,faults,kinds,seconds,run\n"
_ANEW = "to start anew, leave out --resume"


class Log:
    """Rows are written as their games end, so that a run that is killed keeps them.

    An older file is left alone until the first of them is there. `seed` is what `mswp solve --seed`
    needs in order to make the same guesses, and `run` is a digest of the game's terms.
    """

    def __init__(self, file: str | os.PathLike[str]) -> None:
        if not isinstance(file, str | os.PathLike):
            raise Error(f"expected a path to write to, not {type(file).__name__}")
        self._file = os.fspath(file)
        self._kept = 0
        """The bytes of the file that hold whole games."""
        self._stream: BinaryIO | None = None
        self._begun = False

    def seed(self) -> int | None:
        """The seed of the run in the file, if it holds any."""
        for line, _, row in self._rows():
            with self._reading(line):
                return int(row[5]) - int(row[0])
        return None

    def resume(self, runs: Mapping[str, int | None], players: int) -> dict[str, list[Results]]:
        """The logged outcomes of each of the `runs`, up to its number of games."""
        found = {run: [Results.undecided(0) for _ in range(players)] for run in runs}
        games, rows = dict.fromkeys(runs, 0), []
        for line, end, row in self._rows():
            with self._reading(line):
                game, _, _, outcome, *_, kinds, seconds, run = row
                if run not in runs:
                    terms = "boards, mines, seed, players or options"
                    raise Error(f"{self._file} is the log of a run with other {terms}: {_ANEW}")
                if int(game) != games[run]:
                    raise ValueError
                conduct = [ProgramRecord(_faults(kinds), float(seconds))] if seconds else []
                rows.append((OUTCOMES.index(outcome), conduct))
            if len(rows) == players:
                if (wanted := runs[run]) is None or games[run] < wanted:
                    for results, (code, conduct) in zip(found[run], rows, strict=True):
                        results.outcomes.append(code)
                        results.conduct.extend(conduct)
                games[run], rows, self._kept = games[run] + 1, [], end
        return found

    def _rows(self) -> Iterator[tuple[int, int, list[str]]]:
        """Each row with its line and its end. A last one that was cut off is left out."""
        if not os.path.lexists(self._file):
            return
        if not Path(self._file).is_file():
            raise Error(f"cannot resume from {self._file}, which is no plain file")
        with self._blamed("read"), Path(self._file).open("rb") as stream:
            if not _HEADER.startswith(header := stream.readline()):
                raise Error(f"{self._file} is no log that can be resumed: {_ANEW}")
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
    def _blamed(self, verb: str) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Error(f"cannot {verb} {self._file}: {error.strerror or error}") from None

    @contextmanager
    def opened(self) -> Iterator[None]:
        is_new = not os.path.lexists(self._file)
        with self._blamed("write"):
            self._stream = open(self._file, "ab", buffering=0)  # noqa: PTH123, SIM115  (as spelt)
        try:
            with self._stream:
                yield
                self._write(b"")
        finally:
            if is_new and not self._begun:
                Path(self._file).unlink(missing_ok=True)

    def add(
        self, batch: Batch, board: str, run: str, names: Sequence[str], played: Sequence[Results]
    ) -> None:
        # Joined by hand, since a CSV writer takes longer over a row than the kernel over a game.
        board, columns = _field(board), []
        for name, results in zip(map(_field, names), played, strict=True):
            starts = {start: f"{name},{_field(start)}" for start in set(results.starts)}
            shares = {share: f"{share:.6g},{board}" for share in set(results.cleared)}
            conduct = map(_conduct, results.conduct) if results.conduct else repeat(",,")
            games = zip(batch.games, batch.totals, *results[:4], conduct, strict=False)
            columns.append(
                [
                    f"{game},{starts[start]},{OUTCOMES[end]},{guesses},{batch.seed + game},"
                    f"{shares[share]},{total},{judged},{run}\n"
                    for game, total, end, guesses, start, share, judged in games
                ]
            )
        self._write("".join(chain.from_iterable(zip(*columns, strict=True))).encode())

    def _write(self, data: bytes) -> None:
        assert self._stream
        with self._blamed("write"):
            if not self._begun:
                if Path(self._file).is_file():
                    self._stream.truncate(self._kept)
                self._begun, data = True, data if self._kept else _HEADER + data
            while data:
                data = data[self._stream.write(data) :]


def _conduct(conduct: ProgramRecord) -> str:
    kinds = " ".join(f"{kind}:{count}" for kind, count in conduct.faults.items())
    return f"{sum(conduct.faults.values())},{kinds},{conduct.seconds:.4f}"


def _faults(kinds: str) -> dict[str, int]:
    return {kind: int(count) for kind, count in (one.split(":") for one in kinds.split())}


def _field(text: str) -> str:
    """One line. A spreadsheet would run a field that starts like a formula."""
    text = "'" * text.startswith(("=", "+", "-", "@")) + printable(text)
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text
