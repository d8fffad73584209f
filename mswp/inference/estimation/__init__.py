"""Chances in floating point, for positions that cannot be counted in one go."""
