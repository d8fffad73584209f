"""The bounded model checker: the real game and engines, on every small board."""
