"""The boards, levels and puzzles of other games and solvers."""
