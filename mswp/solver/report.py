"""The result of many moves or games, in the two shapes that outputs need."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any


class Report(ABC):
    """The base class of `Rating`, `Replay`, `Review` and so on. `str(report)` is its text."""

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """Return the report as JSON values, with cells by name."""

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """Yield the lines of the report's text, without line endings."""

    def __str__(self) -> str:
        return "\n".join(self.lines())
