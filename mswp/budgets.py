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
    quick_count: int = 100_000
    """For the forced cells of a small position, before cheaper but weaker methods are tried."""
    counted_cells: int = 150
    """Open cells, up to which that is tried."""
    deal: int = 10_000_000
    """For counting a law's layouts, to deal one uniformly."""
    quick_deal: int = 1_200_000
    """The same, where the deal is only the start of a search."""
    sparse_deal: int = 30_000_000
    """The same, for laws that leave a Markov chain no room to move."""
    secret_deal: int = 300_000
    """For counting the secrets that fit a board's mines, to deal them uniformly."""
    chain_window: int = 100_000
    """For drawing one window of a layout afresh."""
    plain_deals: int = 10_000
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
    rating_search: int = 600_000
    """The same in a rating, which must find the smallest step to be exact."""
    repair_nodes: int = 300
    """For repairing a layout, after which CP-SAT is the quicker."""
    conflict_count: int = 200_000
    """For counting one component of a conflict: about the cost of one call to CP-SAT."""

    # Engines. CP-SAT's work is in its deterministic time.
    auto_count: int = 1_000_000
    """For a count of the engine `auto`, after which CP-SAT is the quicker."""
    auto_count_each: int = 3000
    """So much more for each constraint."""
    cpsat_quick: float = 0.02
    """For a first try without presolve."""
    cpsat_retry: float = 0.3
    """For a second such try, on a small model."""
    cpsat: float = 120.0
    cut_rounds: int = 2000
    """How often CP-SAT may find a layout that breaks a lazy constraint."""
    probed_cells: int = 400
    """Up to so many open cells, each is probed before the engine is asked."""

    review_playouts: int = 60_000
    """For the play-outs of one review, each weighed by its hidden cells: under a second."""

    # Generation.
    prover_count: int = 20_000
    """For one count while a layout is tried without the kernel: another layout is cheaper."""
    listed_layouts: int = 60_000
    """Up to so many layouts are all tried, to prove a request impossible."""
    search_rounds: int = 6
    """Of dealing and repairing, unless a time limit says when to give up."""
    cells_dealt: int = 1_000_000
    """In one such round: about 2,000 expert boards."""
    graded_cells: int = 400_000
    """In all the classic boards that are tried for one difficulty."""
    puzzle_search: int = 4_000_000_000
    """For the kernel's searches for one puzzle, unless there is a time limit."""
    searched_total: int = 64
    """Cells, beyond which those searches leave the total to a count of the cells that vary."""
    puzzle_counts: int = 10_000_000
    """For those counts, in cells of the board."""
    replayed_cells: int = 20_000
    """In the games that find which revealed cells of a dealt board can be hidden again."""
    variant_cells: int = 15_000
    """In all the layouts that are tried for one puzzle, or for one board under a variant."""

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
