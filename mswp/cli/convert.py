"""`mswp convert`."""

from typing import Any

import click

import mswp
from mswp.cli import options
from mswp.errors import note
from mswp.plugin import file_guard


@click.command("convert")
@click.argument("file", metavar="FILE", type=options.FILE)
@click.option("--hide", is_flag=True, help="Hide a board's revealed cells, and keep its mines.")
@click.option(
    "--player-view", is_flag=True, help="Write a board as its player first sees it, with no mines."
)
@options.before_click
@options.mines
@options.variant
@options.cut
@options.topology
@options.parser
@options.format
@options.output
@options.plugin
def command(
    file: str,
    hide: bool,
    player_view: bool,
    before_click: int | None,
    format: str | None,
    output: str | None,
    plugins: tuple[str, ...],
    **reading: Any,
) -> None:
    """Write boards or positions in another format.

    FILE may also be a board link, a game ID, or - for standard input. A format that cannot hold
    all of a board is refused. With {n} in the name after -o, each board gets its own file.
    With -o NAME.html, boards become a page on which a person plays them.
    FILE itself is replaced only if nothing in it is lost.
    """
    from mswp.cli.in_place import check_nothing_is_lost
    from mswp.cli.output import Output
    from mswp.game import as_board, loaded_board

    file_guard.allow_replacing(file)
    results = Output(None, format, output, plugins, hold=True)
    items: list[mswp.Board | mswp.Position]
    if before_click is None:
        items = list(mswp.load_all(file, plugins=plugins, **reading))
    elif hide:
        raise click.UsageError("--before-click gives a position, which has no mines for --hide")
    else:
        recording = mswp.load_recording(file, plugins=plugins, **reading)
        items = [mswp.position_before(recording, before_click)]
    if hide:
        boards = [as_board(item, file) for item in items]
        items = [board.__replace__(revealed=()) for board in boards]
    if player_view:
        seen = [_first_position(item) for item in items]
        # A playable page starts as the player's view, and cannot be played without the mines.
        if format == "sheet" or results.format_for(seen[0]).name not in ("sheet", "playable"):
            items = [*seen]
    for item in items:
        has_hidden_mines = isinstance(item, mswp.Position) and item.marks and loaded_board(item)
        if has_hidden_mines and results.format_for(item).name != "mine":  # which keeps them
            note("unflagged mines are written as hidden cells; --hide writes the board")
    with results:
        results.write_boards(items)
        for name in list(results.held):
            if file_guard.same_file(name, file):
                check_nothing_is_lost(file, results.held, plugins, **reading)
                # It goes last, so that it survives if another file cannot be written.
                results.held[name] = results.held.pop(name)


def _first_position(item: "mswp.Board | mswp.Position") -> "mswp.Position":
    """A position whose mines are not known is already what its player sees."""
    if isinstance(item, mswp.Board):
        return mswp.Game(item).position
    try:
        return mswp.Game(item).position
    except mswp.Error:
        return item
