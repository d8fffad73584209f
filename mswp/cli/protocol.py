"""The game for a program, on standard input and output."""

import sys

from mswp.cli import console
from mswp.errors import Error, Undecided
from mswp.play.protocol import LineProtocol, decoded, needs_answer
from mswp.play.session import GameSession


def serve_protocol(session: GameSession) -> int:
    """Answer moves until the game or the input ends. Returns the exit status."""
    dialogue = LineProtocol(session)
    print(dialogue.first_line(), flush=True)
    status = console.DONE
    lines = enumerate(sys.stdin.buffer if sys.stdin else (), 1)
    while not session.outcome:
        line_number, line = next(lines, (0, b""))
        if not line_number:
            console.say("note", "the moves ended before the game did")
            return status or console.NO
        if not needs_answer(text := decoded(line)):
            continue
        try:
            print(dialogue.answer(text), flush=True)
        except Error as error:
            print(dialogue.refusal(error), flush=True)
            if isinstance(error, Undecided):
                raise
            console.say("error", f"standard input:{line_number}: {error}")
            status = console.BAD_INPUT
    return status
