"""The optional C++ accelerator, `_native`. It knows cells by their numbers only."""

import os
from importlib import import_module


def _loads() -> bool:
    try:
        import_module("mswp.kernel._native")
    except ImportError:
        return False
    return True


AVAILABLE = os.environ.get("MSWP_NO_KERNEL", "") in ("", "0") and _loads()
