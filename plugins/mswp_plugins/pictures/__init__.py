"""Pictures and pages."""

from collections.abc import Callable


def register_outputs(register: Callable[..., None]) -> None:
    pass
