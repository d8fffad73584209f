"""Self-play: many games, by one strategy or several on the same boards."""

from mswp.simulation.running import Interrupted, simulate
from mswp.simulation.tally import Simulation

__all__ = ["Interrupted", "Simulation", "simulate"]
