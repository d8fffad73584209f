"""A perfect Minesweeper solver for any graph.

The public names are listed in __init__.pyi. Each is imported on first use, so that a command loads
only what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
