"""The scripts and style sheets that the workbench shares with the pages that outputs write."""

import re
from importlib.resources import files

from mswp.errors import unknown_name


def page_asset(name: str) -> str:
    """Return the script or style sheet called `name`, such as `picture.js`, to embed in a page.

    A script's `import` lines are removed, so put it in one module after the scripts that it
    imports. Raises `Error` for an unknown name.
    """
    assets = {file.name: file for file in files("mswp").joinpath("web/shared").iterdir()}
    if name not in assets:
        raise unknown_name("page asset", name, assets)
    return re.sub(r"(?m)^import .*\n", "", assets[name].read_text(encoding="utf-8"))
