"""A game with a person or a program: dealing at the first click, chords and hints.

Every front end builds on this, and decides nothing itself.
"""

from mswp.play.session import Deal, GameSession
from mswp.play.startup import first_session

__all__ = ["Deal", "GameSession", "first_session"]
