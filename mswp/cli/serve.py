"""`mswp serve`."""

import os
from typing import TYPE_CHECKING, Any

import click

from mswp.cli import console, options, progress

if TYPE_CHECKING:
    from mswp.web.workbench import Workbench


@click.command("serve")
@click.argument("file", metavar="[SPEC|FILE]", type=options.FILE, required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port on 127.0.0.1; 0 is any free one.  [default: 8421, or else any free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.mines
@options.variant
@options.topology
@options.parser
@options.plugin
def command(
    file: str | None, port: int | None, no_browser: bool, plugins: tuple[str, ...], **reading: Any
) -> int:
    """Analyse, play and step through games in the browser.

    A position opens under Analyse, a board, a level or a SPEC under Play, and a recorded game under
    Step through. Only this machine can connect, and only with the secret in the printed address.
    """
    import webbrowser

    from mswp.web.events import in_thread
    from mswp.web.server import Server
    from mswp.web.workbench import Workbench

    bench = Workbench(plugins)
    if file is not None:
        _open(bench, file, **reading)
    elif any(value not in (None, ()) for value in reading.values()):
        raise click.UsageError("these options say how to read a SPEC or FILE, so give one")
    server = Server(bench, port)
    progress.stop()
    print(server.address, flush=True)
    console.say("note", "the workbench is at this address until you press Ctrl-C")
    if not no_browser:
        in_thread(lambda: webbrowser.open(server.address))  # some browsers do not return
    server.run()
    return console.DONE


def _open(
    bench: "Workbench", file: str, total: int | None, variant: tuple[str, ...], **given: str | None
) -> None:
    """As if the page had sent it."""
    from mswp.generator.template import names_a_shape
    from mswp.plugin.loader import load_all
    from mswp.plugin.source import read
    from mswp.web.arguments import Arguments

    given |= {"mines": None if total is None else str(total), "variant": " ".join(variant)}
    data = b""
    if names_a_shape(file):
        given["spec"] = file
    elif file == "-" or os.path.lexists(file):
        name, data = read(file)
        given["name"] = os.path.basename(name)  # noqa: PTH119
    else:
        with bench.registry.active():
            next(load_all(file))  # says what is wrong, unless it is a link or a game ID
        data = file.encode()
    bench.start(Arguments({name: value for name, value in given.items() if value}, data))
