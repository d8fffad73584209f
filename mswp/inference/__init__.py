"""What follows from the numbers. This package sees positions, and never a board or a game."""
