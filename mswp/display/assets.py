"""The scripts and style sheets that the workbench shares with the pages that outputs write."""

from importlib.resources import files

from mswp.errors import unknown_name


def page_asset(name: str) -> str:
    """Return the text of a script or style sheet, such as `picture.js`, to put into a page.

    Raises `Error` for a name that is not one of them.
    """
    assets = {file.name: file for file in files("mswp").joinpath("web/shared").iterdir()}
    if name not in assets:
        raise unknown_name("page asset", name, assets)
    return assets[name].read_text(encoding="utf-8")
