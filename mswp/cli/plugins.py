"""`mswp plugins`."""

import click

from mswp.cli import options


@click.command("plugins")
@options.plugin
def command(plugins: tuple[str, ...]) -> None:
    """List the topologies, parsers, outputs, strategies, clues and laws."""
    from mswp.errors import printable
    from mswp.plugin.entries import HOOKS
    from mswp.plugin.registry import registry

    registered, page = registry(plugins), click.HelpFormatter(max_width=100)
    for plugin in registered.plugins:
        with page.section(printable(plugin.name)):
            if plugin.broken:
                page.write_text(f"broken: {printable(plugin.broken)}")
            rows = []
            for kind in HOOKS:
                usable = {(entry.plugin, entry.name) for entry in registered.all(kind)}
                for entry in (entry for entry in plugin.entries if entry.kind == kind):
                    about = " ".join([entry.help, *entry.suffixes])
                    about = (
                        about
                        if (plugin.name, entry.name) in usable
                        else "left out: its name clashes"
                    )
                    rows.append((f"{kind} {entry.name}", printable(about)))
            if rows:
                page.write_dl(rows)
    click.echo(page.getvalue(), nl=False)
