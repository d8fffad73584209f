"""From a recording, or a board and its moves, to a review."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from mswp.board import Board
from mswp.errors import Error, ParseError
from mswp.judge import transcript
from mswp.judge.transcript_replay import open_moves
from mswp.limits import Deadline, time_limited
from mswp.moves import Move
from mswp.notation import GAP, CellParser
from mswp.play.click_verdicts import judge
from mswp.play.review_report import Review
from mswp.plugin import rule_lookup, source
from mswp.plugin.loader import File, load_played, name_of
from mswp.plugin.recording import Click, Recording
from mswp.plugin.registry import Plugins
from mswp.position import require_non_negative
from mswp.rules import RuleNames
from mswp.solver.puzzles import playable

Moves: TypeAlias = File | Iterable[Move | str]

_CHORD = re.compile(rf"""^({GAP}*(?:guess{GAP}+)?)chord(?={GAP}|[(\[:])""", re.IGNORECASE)


@time_limited
def review(
    game: Recording | Board | File,
    moves: Moves | None = None,
    *,
    playouts: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    parser: str | None = None,
    topology: str | None = None,
    symbols: str | None = None,
    variant: RuleNames = None,
    plugins: Plugins = (),
) -> Review:
    """Judge each click of a person's game, and return the `Review`.

    `parser`, `topology`, `symbols`, `variant` and `plugins` are passed to `load_all`.

    Args:
        game: A recording or saved game, or a board.
        moves: For a board, a transcript as for `replay`, which can also have `chord CELL`.
        playouts: The play-outs for each guess's cost. By default all take under a second.
        seed: The seed of the play-outs.
        time_limit: The seconds after which the remaining clicks are `undecided`.

    Raises:
        Error: If the game cannot be read, or the moves do not fit the board.
    """
    deadline = Deadline(time_limit)
    playouts = (
        None if playouts is None else require_non_negative(playouts, "the number of play-outs")
    )
    seed = require_non_negative(seed, "the seed")
    name = name_of(game)
    if isinstance(game, Recording | Board):
        rules = rule_lookup.variant(variant, plugins=plugins)
        own = game.board if isinstance(game, Recording) else game
        board = playable(rule_lookup.with_variant(own, rules), name)
        found = replace(game, board=board) if isinstance(game, Recording) else board
    else:
        loaded = load_played(game, parser, topology, plugins, symbols, variant)
        found = loaded if isinstance(loaded, Recording) else playable(loaded, name, deadline)
    if moves is not None:
        board = found.board if isinstance(found, Recording) else found
        found = Recording(board, _clicks(open_moves(moves), CellParser(board.graph)))
    if not isinstance(found, Recording):
        raise Error(f"{name} is a board, with no moves in it: give the moves after it")
    return replace(
        judge(found, deadline, playouts, seed),
        source=None if isinstance(game, Recording | Board | bytes) else name,
        player=found.player,
        date=found.date,
        zini=found.zini,
    )


def _clicks(file: source.Source, names: CellParser) -> list[Click]:
    """A solver's transcript has no chords, so its reader is given them as reveals."""
    try:
        lines = file.text.split("\n")
    except ParseError:
        raise Error(f"{file.name}: this is binary data: a recording is reviewed alone") from None
    chords = {number for number, line in enumerate(lines, 1) if _CHORD.match(line)}
    text = "\n".join(_CHORD.sub(r"\1reveal", line) for line in lines)
    sections = transcript.read(
        source.Source(file.name, text.encode()), pairs=names.pairs, deck=False
    )
    first, *more = (section.statements for section in sections if section.statements)
    if more or any(one.action is None for one in first[:-1]):
        raise Error(f"{file.name}: it holds several games, where one is needed")
    clicks = []
    for one in first:
        if one.action is not None:
            name, cell = names.find(one.text)
            if cell is None:
                raise Error(f"{file.name}:{one.line}: there is no cell {name!r:.60}")
            clicks.append(Click("chord" if one.line in chords else one.action, cell))
    return clicks
