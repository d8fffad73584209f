"""The result of many moves or games, in the two shapes that outputs need."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any


class Report(ABC):
    """What `simulate` and `replay` return. `str(report)` is its text."""

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """The report as JSON values, with cells by name."""

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """The report for people to read, without line ends."""

    def __str__(self) -> str:
        return "\n".join(self.lines())
