"""How much work each search may do before it gives up or hands over to another method.

Work is counted in steps and not in seconds, so that results are the same on every machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Budgets:
    """The defaults are what users get. A test applies smaller ones to reach the fallbacks."""

    # Explanations, in layouts and sets of clues visited.
    step_search: int = 30_000
    """For the smallest next step: about half a second."""

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Use these budgets within the block."""
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)


_DEFAULTS = Budgets()
_CURRENT = ContextVar("budgets", default=_DEFAULTS)


def budgets() -> Budgets:
    """The budgets in force."""
    return _CURRENT.get()
