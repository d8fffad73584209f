"""The constraints of a position, for other solvers."""
