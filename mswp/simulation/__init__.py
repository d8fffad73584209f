"""Many games or positions at once: played by strategies or programs, analysed or reviewed.

Nothing is imported here: outputs name the reports, and every command loads the outputs.
"""
