"""The rules of the game as predicates, and the contracts that hold a game to them."""
