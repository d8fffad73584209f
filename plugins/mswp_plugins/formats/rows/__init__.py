"""Boards as rows of symbols, in our letters or in those of other programs."""
