"""The `csv` output."""

import csv
import io

import mswp


def write(
    report: mswp.Simulation | mswp.Sweep | mswp.Replay | mswp.Review | mswp.ReviewTable,
) -> str:
    """A table for spreadsheets: a row for each board and player, transcript or game."""
    rows, text = report.rows(), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([*map(list, rows[:1]), *(map(_escaped, row.values()) for row in rows)])
    return text.getvalue()


def _escaped(value: object) -> object:
    """Escape control characters, and text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
