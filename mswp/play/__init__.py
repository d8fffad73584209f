"""A game with a person or a program: dealing at the first click, chords and hints.

Every front end builds on this, and decides nothing itself.
"""

from mswp.play.rounds import Deal, Round
from mswp.play.starting import first_round

__all__ = ["Deal", "Round", "first_round"]
