"""Boards as graphs: our typed form, and the formats of graph programs."""
