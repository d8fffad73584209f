"""One game or one position: the solver, the analysis, and their results."""
