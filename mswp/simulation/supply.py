"""What a pickled `Simulation` of release 1.0 names, so that it loads and deals its games again."""

from typing import Any

from mswp.cells import frozen
from mswp.generator.blanks import Blank
from mswp.simulation import sources
from mswp.simulation.batches import DealtBatch


class Dealer(sources.Dealer):
    def __setstate__(self, state: dict[str, Any]) -> None:
        old = state["_everything"]
        blank = Blank(frozen(old.graph), old.total)
        super().__init__("a board", DealtBatch(blank, old.seed, old.games, old.start))

    def __reduce__(self) -> tuple[Any, ...]:
        return sources.Dealer, (self.name, self._everything)
