"""How much a request may bring, and how long its work may take. docs/workbench.md states them."""

UPLOAD_BYTES = 16 * 2**20
CELLS = 40_000
FIELD_CHARACTERS = 500
ANALYSIS_SECONDS = 30.0
"""For a position's chances, its advice and its play-outs together, or for a hint."""
PLAYOUTS = 2_000
STEPS_SECONDS = 10.0
DEAL_SECONDS = 15.0
SOLUTION_SECONDS = 60.0
TRIAL_SECONDS = 1.0
"""For trying whether an output can hold what is on screen, before Save offers it."""
RECENT_PER_TAB = 10
EARLIER_GAMES = 5
"""How many games that were replaced Undo can bring back."""
