"""A game with a person or a program: dealing at the first click, chords and hints.

Every front end builds on this, and decides nothing itself.
"""

from mswp.play.first_session import first_round
from mswp.play.session import Deal, Round

__all__ = ["Deal", "Round", "first_round"]
