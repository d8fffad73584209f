"""Sentences: how steps, reasons and conflicts are put into words."""
