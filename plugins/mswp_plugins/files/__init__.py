"""Files that hold boards and positions."""

from collections.abc import Callable


def register_parsers(register: Callable[..., None]) -> None:
    pass


def register_outputs(register: Callable[..., None]) -> None:
    pass
