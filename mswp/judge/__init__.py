"""Verdicts on moves, from what their player could see, and the referee of solvers' transcripts.

Nothing is imported here: outputs name the report, and every command loads the outputs.
"""
