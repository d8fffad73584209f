"""Many games, by strategies or outside programs, on the same boards.

Nothing is imported here: outputs name the reports, and every command loads the outputs.
"""
