"""Self-play: many games, by one strategy or several on the same boards."""

from mswp.simulation.running import Interrupted, simulate

__all__ = ["Interrupted", "simulate"]
