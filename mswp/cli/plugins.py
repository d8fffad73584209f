"""`mswp plugins`."""

from typing import TYPE_CHECKING

import click

import mswp
from mswp.cli import options

if TYPE_CHECKING:
    from mswp.plugin.entries import Entry


@click.command("plugins")
@options.plugin
def command(plugins: tuple[str, ...]) -> None:
    """List the topologies, parsers, outputs, strategies, clues and laws."""
    from mswp.errors import printable
    from mswp.plugin.entries import BUILT_IN
    from mswp.plugin.registry import registry

    registered, page = registry(plugins), click.HelpFormatter(max_width=100)
    for plugin in registered.plugins:
        with page.section(printable(plugin.name)):
            if plugin.broken:
                page.write_text(f"broken: {printable(plugin.broken)}")
            rows = []
            for entry in plugin.entries:
                name = entry.name
                try:
                    used = registered.get(entry.kind, BUILT_IN + name if entry.built_in else name)
                    if used.plugin == plugin.name:
                        name, about = used.name, _about(used)
                    else:
                        about = f"left out: that of {used.plugin} is used"
                except mswp.Error as error:
                    about = f"left out: {error}"
                rows.append((f"{entry.kind} {name}", printable(about)))
            if rows:
                page.write_dl(rows)
    click.echo(page.getvalue(), nl=False)


def _about(entry: "Entry") -> str:
    """Its description, with a format's suffixes or a rule's ids and options."""
    from mswp.rules import options_of

    if entry.kind not in ("clue", "law"):
        return " ".join([entry.help, *entry.suffixes])
    text, defaults = entry.help, options_of(entry.function, is_law=entry.kind == "law")
    for option, value in defaults.items():
        text = text.replace(f"{{{option}}}", str(value))
    if entry.aliases:
        text += f" Id: {', '.join(entry.aliases)}."
    if defaults:
        text += f" Options: {', '.join(f'{key}={value}' for key, value in defaults.items())}."
    return text.strip()
