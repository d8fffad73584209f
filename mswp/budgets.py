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

    # Counting and estimating, in edges and weights of a layered graph.
    count: int = 20_000_000
    """For one exact count in Python: a few seconds."""
    kernel_count: int = 2**25
    """For one exact count in the kernel: about a second, and some 500 MB."""
    joint_count: int = 500_000
    """For the chances of all components at once, before each gets a count of its own."""
    deal: int = 10_000_000
    """For counting a law's layouts, to deal one uniformly."""
    quick_deal: int = 1_200_000
    """The same, where the deal is only the start of a search."""
    sparse_deal: int = 30_000_000
    """The same, for laws that leave a Markov chain no room to move."""
    chain_window: int = 100_000
    """For drawing one window of a layout afresh."""
    plain_deals: int = 3000
    """How many layouts are dealt without regard to the laws, in the hope that one obeys them."""
    whole_draws: int = 40
    """How many lawful layouts are drawn, before those that spare the start are counted apart."""
    beam_work: int = 10_000_000
    """About the states of all runs of an estimate: a larger problem gets a narrower beam."""
    beam_width: int = 256
    """The most states that one run of an estimate keeps in a layer."""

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
