"""The scripts and style sheets that the workbench shares with the pages that outputs write."""

import re
from importlib.resources import files

from mswp.errors import unknown_name


def page_asset(name: str) -> str:
    """Return the text of a script or style sheet, such as `picture.js`, to put into a page.

    A script comes without its `import` lines: put it into one module after those that it imports.
    Raises `Error` for a name that is not one of them.
    """
    assets = {file.name: file for file in files("mswp").joinpath("web/shared").iterdir()}
    if name not in assets:
        raise unknown_name("page asset", name, assets)
    return re.sub(r"(?m)^import .*\n", "", assets[name].read_text(encoding="utf-8"))
