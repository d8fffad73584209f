"""The referee: it judges any solver's moves by what that solver could see."""

from mswp.referee.replaying import replay

__all__ = ["replay"]
