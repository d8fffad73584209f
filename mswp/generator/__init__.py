"""Random boards, and boards that need no guess."""

from mswp.generator.boards import Boards, generate
from mswp.generator.request import Impossible

__all__ = ["Boards", "Impossible", "generate"]
