"""The built-in strategies: what to reveal when nothing is forced."""
