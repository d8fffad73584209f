"""The referee: it judges any solver's moves by what that solver could see."""

from mswp.referee.replaying import replay
from mswp.referee.report import Replay

__all__ = ["Replay", "replay"]
