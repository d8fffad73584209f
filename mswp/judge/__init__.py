"""The referee: it judges any solver's moves by what that solver could see.

Nothing is imported here: outputs name the report, and every command loads the outputs.
"""
