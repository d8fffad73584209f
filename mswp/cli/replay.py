"""`mswp replay`."""

from typing import Any

import click

from mswp.cli import console, options, progress
from mswp.errors import Error


@click.command("replay")
@click.argument("board", type=options.FILE)
@click.argument("files", metavar="MOVES...", nargs=-1, required=True, type=options.FILE)
@options.mines
@options.variant
@options.shared
def command(
    board: str,
    files: tuple[str, ...],
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: tuple[str, ...],
    **reading: Any,
) -> int:
    """Judge any solver's moves on a board.

    Each MOVES is a transcript such as `mswp solve` prints, or - for standard input. Every fault
    and every guess gets a line, and every file a summary. The status is 1 on a fault. A time limit
    holds for each game. With -o FILE.csv, the result is a gradebook with a row for each file.
    """
    from mswp.cli.output import Output
    from mswp.judge.report import Replay, Transcript
    from mswp.judge.transcript_replay import Replayer
    from mswp.limits import Deadline

    results = Output(Replay, format, output, plugins)
    replayer = Replayer(board, time_limit, plugins=plugins, **reading)
    judged = []
    advance = progress.counter("transcripts", len(files))
    for done, file in enumerate(files, 1):
        try:
            judged.append(replayer.judge(file))
        except Error as error:
            if len(files) == 1:
                raise
            console.say("error", error)
            judged.append(Transcript(file, (), str(error)))
        advance(done)
    with results, Deadline(time_limit).enforced():
        results.write(Replay(tuple(judged)))
    return max(transcript.status for transcript in judged)
