"""A sweep, a simulation or many reviews as a plot, for the outputs `svg` and `png`."""

from __future__ import annotations

import io
import warnings
from collections import defaultdict
from datetime import datetime
from itertools import cycle
from typing import TYPE_CHECKING, Any, TypeAlias

import mswp

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    Plotted: TypeAlias = mswp.Simulation | mswp.Sweep | mswp.ReviewTable

Row: TypeAlias = dict[str, Any]

# Okabe and Ito's colours, which the colour-blind can tell apart. The markers serve in grey.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^DvP"
_SETTINGS: Any = {
    "text.parse_math": False,  # a $ in a name stays one
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "mswp",  # the same figures give the same file
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def svg(report: Plotted) -> str:
    with warnings.catch_warnings():  # the text stays text, and the viewer finds a font for it
        warnings.filterwarnings("ignore", "Glyph .* missing")
        return _plot(report, format="svg", metadata={"Date": None, "Creator": None}).decode()


def png(report: Plotted) -> bytes:
    return _plot(report, format="png", dpi=150)


def _plot(report: Plotted, **saving: Any) -> bytes:
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError:
        raise mswp.Error("a plot needs Matplotlib: install mswp with the extra [plots]") from None
    with rc_context(_SETTINGS):
        figure, stream = Figure(), io.BytesIO()
        draw = _games_by_date if isinstance(report, mswp.ReviewTable) else _win_rates
        draw(figure, report.rows())
        figure.savefig(stream, bbox_inches="tight", **saving)
    return stream.getvalue()


def _games_by_date(figure: Figure, games: list[Row]) -> None:
    """The time of each win, and each game's mistakes. Without any dates, games go in order."""
    from matplotlib.dates import ConciseDateFormatter
    from matplotlib.ticker import FormatStrFormatter, LogLocator, MaxNLocator, NullFormatter

    if not games:
        raise mswp.Error("no game was reviewed, so there is nothing to plot")
    numbered: list[Row] = [{**row, "x": number} for number, row in enumerate(games, 1)]
    dated: list[Row] = [
        {**row, "x": datetime.fromisoformat(row["date"])} for row in games if row["date"]
    ]
    sizes: dict[str, list[Row]] = defaultdict(list)
    for row in dated or numbered:
        sizes[row["size"]].append(row)
    figure.set_size_inches(7, 5.5)
    times, mistakes = figure.subplots(2, sharex=True)
    for (size, rows), colour, marker in zip(sizes.items(), cycle(_COLOURS), cycle(_MARKERS)):
        style = {"color": colour, "marker": marker, "s": 20, "alpha": 0.8, "clip_on": False}
        won = [row for row in rows if row["outcome"] == "won" and row["seconds"]]
        times.scatter([row["x"] for row in won], [row["seconds"] for row in won], **style)
        judged = [row for row in rows if row["blunders"] is not None]
        counts = [row["needless_guesses"] + row["blunders"] for row in judged]
        mistakes.scatter([row["x"] for row in judged], counts, label=size, **style)
    title = mswp.counted(len(dated or games), "game")
    if dated and len(dated) < len(games):
        title += f", without {len(games) - len(dated):,} whose date is not known"
    times.set_title(title, loc="left", fontsize=10)
    if not any(row["outcome"] == "won" and row["seconds"] for row in dated or numbered):
        times.set_ylim(1, 100)  # a logarithmic axis cannot find its own range without a point
    times.set(ylabel="Time of a win (s)", yscale="log")  # one size takes 2 s, and another 200
    times.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    times.yaxis.set_major_formatter(FormatStrFormatter("%g"))
    times.yaxis.set_minor_formatter(NullFormatter())
    mistakes.set(xlabel="Date" if dated else "Game", ylabel="Needless guesses and blunders")
    mistakes.set_ylim(0, max(1, mistakes.get_ylim()[1]))
    mistakes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    if dated:
        days = mistakes.xaxis.get_major_locator()
        mistakes.xaxis.set_major_formatter(ConciseDateFormatter(days))  # type: ignore[no-untyped-call]
    else:
        mistakes.xaxis.set_major_locator(MaxNLocator(integer=True))
    mistakes.legend(frameon=False, loc="upper left", bbox_to_anchor=(0, -0.25), ncols=4)
    for axes in (times, mistakes):
        axes.grid(color="0.9")
        axes.set_axisbelow(True)


def _win_rates(figure: Figure, runs: list[Row]) -> None:
    """Rates against density if a board was played at several, and otherwise side by side."""
    if not (rows := [row for row in runs if row["games"]]):
        raise mswp.Error("no game was finished, so there is nothing to plot")
    names = [key for key in ("board", "strategy") if len({row[key] for row in rows}) > 1]
    curves = defaultdict(list)
    for row in rows:
        curves[_printable(", ".join(row[key] for key in names or ["board"]))].append(row)
    densities = [{row["density"] for row in curve} for curve in curves.values()]
    curved = max(map(len, densities)) > 1 and not any(None in own for own in densities)
    figure.set_size_inches(7, 4.2 if curved else 0.8 + 0.3 * min(len(rows), 600))
    axes = figure.subplots()
    (_curves if curved else _bars)(axes, curves)
    axes.set_title(_title(rows, names), loc="left", fontsize=10)
    axes.set_axisbelow(True)


def _curves(axes: Axes, curves: dict[str, list[Row]]) -> None:
    lines = []
    for curve, colour, marker in zip(curves.values(), cycle(_COLOURS), cycle(_MARKERS)):
        rows = sorted(curve, key=lambda row: row["density"])
        x, rate, low, high = (_percents(rows, key) for key in ("density", "rate", "low", "high"))
        lines += axes.plot(x, rate, color=colour, marker=marker, markersize=4, clip_on=False)
        axes.fill_between(x, low, high, color=colour, alpha=0.18, linewidth=0)
        axes.vlines(x, low, high, color=colour, linewidth=0.8)
    axes.legend(lines, curves, frameon=False, loc="upper left", bbox_to_anchor=(0, -0.14), ncols=3)
    axes.set(xlabel="Density of mines (%)", ylabel="Games won (%)", ylim=(0, 100))
    axes.grid(color="0.9")


def _bars(axes: Axes, curves: dict[str, list[Row]]) -> None:
    rows = [row for curve in curves.values() for row in curve]
    several = len({row["mines"] for row in rows}) > 1
    labels = [
        name + _mines(row) if several else name for name, curve in curves.items() for row in curve
    ]
    places = range(len(rows))
    axes.barh(places, _percents(rows, "rate"), height=0.6, color=_COLOURS[5])
    axes.hlines(places, _percents(rows, "low"), _percents(rows, "high"), color="black")
    axes.set_yticks(places, labels)
    axes.set(xlabel="Games won (%)", xlim=(0, 100), ylim=(len(rows) - 0.4, -0.6))
    axes.grid(color="0.9", axis="x")


def _title(rows: list[Row], named: list[str]) -> str:
    """What all the rows have in common, and the labels do not say."""
    same = {key: value for key, value in rows[0].items() if all(r[key] == value for r in rows)}
    parts = [
        same.get("board") if named else None,
        "strategy" in same and f"played by {same['strategy']}",
        same.get("variant"),
        same.get("mines") is not None and mswp.counted(same["mines"], "mine"),
        same.get("start") and f"{same['start']} start",
        same["engine"] != "auto" and f"{same['engine']} engine",
        not same["guess"] and "no guess",
        "games" in same and f"{mswp.counted(same['games'], 'game')} each",
        "95% intervals",
    ]
    return _printable(", ".join(part for part in parts if part))


def _mines(row: Row) -> str:
    return "" if row["mines"] is None else f", {mswp.counted(row['mines'], 'mine')}"


def _percents(rows: list[Row], key: str) -> list[float]:
    return [100 * row[key] for row in rows]


def _printable(name: str) -> str:
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in name)
