"""Random boards and positions, written as other people might write them."""

import json
import re
import shlex
from collections import Counter
from random import Random

import mswp

# Each role draws from what people use for it, and now and then from what nobody would expect.
USUAL = {
    "hidden": [*"#.xX??HH-_U*■□  ", "-1", "🟦"],
    "zero": [*"000.   _-", "⬜"],
    "flag": [*"F!Pf*", "🚩"],
    "mine": [*"**xX#M@B9", "-1", "💣"],
    "safe": [*".0-_oE "],
}
STRANGE = [*"%&+=$^qzZ§"]
FORMS = {
    "joined": lambda rows: ["".join(row) for row in rows],
    "spaces": lambda rows: [" ".join(row) for row in rows],
    "aligned": lambda rows: [" ".join(cell.rjust(2) for cell in row) for row in rows],
    "commas": lambda rows: [",".join(cell.strip() for cell in row) for row in rows],
    "commas and spaces": lambda rows: [", ".join(row) for row in rows],
    "semicolons": lambda rows: [";".join(cell.strip() for cell in row) for row in rows],
    "tabs": lambda rows: ["\t".join(cell.strip() for cell in row) for row in rows],
    "markdown": lambda rows: [f"| {' | '.join(row)} |" for row in rows],
    "boxed": lambda rows: [
        line for row in rows for line in ("+---" * len(row) + "+", f"| {' | '.join(row)} |")
    ],
    "bars": lambda rows: ["|".join(row) for row in rows],
    "dashed": lambda rows: [
        line for row in rows for line in ("--" * len(row) + "-", f"|{'|'.join(row)}|")
    ],
    "brackets": lambda rows: ["".join(f"[{cell}]" for cell in row) for row in rows],
    "json": lambda rows: [json.dumps(rows, ensure_ascii=False)],
    "python": lambda rows: ["board = [", *(f"    {row!r}," for row in rows), "]"],
    "labelled": lambda rows: [
        "    " + " ".join(chr(65 + x) for x in range(len(rows[0]))),
        *(f"{y} | {' '.join(row)}" for y, row in enumerate(rows, 1)),
    ],
    "labelled twice": lambda rows: [
        "    " + " ".join(chr(65 + x) for x in range(len(rows[0]))),
        *(f"{y} | {' '.join(row)} | {y}" for y, row in enumerate(rows)),
    ],
}
HEADERS = [
    *[""] * 4,
    "{h} {w}",
    "{w} {h} {m}",
    "{w}x{h}",
    "{h}\n{w}",
    "mines: {m}",
    "rows: {h}\ncolumns: {w}\nbombs: {m}",
    "# saved by my program",
    "Tuesday's game",
]


def _value(rng):
    """A board or a game in progress, and the role or the number of each cell."""
    width, height = rng.randint(4, 9), rng.randint(4, 7)
    graph = mswp.topology(f"{width}x{height}")
    mines = set(rng.sample(list(graph), max(2, round(len(graph) * rng.uniform(0.05, 0.22)))))
    board = mswp.Board(graph, mines)
    numbers = {cell: len(mines & {*graph[cell]}) for cell in graph if cell not in mines}
    if (kind := rng.choice(["layout", "solved", "position", "position"])) != "position":
        roles = dict.fromkeys(numbers, "safe") if kind == "layout" else numbers
        return board, roles | dict.fromkeys(mines, "mine")
    shown = mswp.Game(mswp.Board(graph, mines, rng.sample(list(numbers), 3))).position.numbers
    if len(shown) == len(numbers):  # the game is over
        if rng.random() < 0.7:
            return _value(rng)
        roles = dict.fromkeys(mines, "flag") | dict(shown)
        return mswp.Position(graph, shown, len(mines), mines), roles
    flags = {cell for cell in sorted(mines) if rng.random() < 0.3 and {*graph[cell]} & {*shown}}
    flags = flags if rng.random() < 0.5 else set()
    roles = dict.fromkeys(graph, "hidden") | dict.fromkeys(flags, "flag") | dict(shown)
    return mswp.Position(graph, shown, len(mines), flags), roles


def sample(rng):
    """A value, and a text that holds it."""
    value, roles = _value(rng)
    roles = {cell: role or "zero" for cell, role in roles.items()}
    form, header = rng.choice(list(FORMS)), rng.choice(HEADERS)
    alphabet = {}
    for role in (role for role in USUAL if role in roles.values()):
        choices = STRANGE if rng.random() < 0.1 else USUAL[role]
        unfit = {*alphabet.values(), *["-1"] * (form == "joined"), *[" "] * (form == "aligned")}
        unfit |= {" "} if "-1" in alphabet.values() else {"-1"} if " " in unfit else set()
        # Beside H a star is a known mine, and alone among numbers a mine of a solved board.
        unfit |= {"*"} if role == "flag" and alphabet.get("hidden", "H") == "H" else set()
        if role == "flag" and "hidden" not in alphabet:  # a strange symbol would be a mine
            choices = USUAL[role]
        unfit |= {"-"} if alphabet.get("hidden") in ("H", "?") else set()  # it is our hole
        alphabet[role] = rng.choice([symbol for symbol in choices if symbol not in unfit])
    if set(alphabet) == {"mine", "safe"} and rng.random() < 0.2:
        alphabet = {"mine": "1", "safe": "0"}
    _, width, height = mswp.lattice(value.graph)
    rows = [
        [alphabet.get(roles[x, y], str(roles[x, y])) for x in range(width)] for y in range(height)
    ]
    lines = FORMS[form](rows)
    if " " not in alphabet.values() and rng.random() < 0.2:
        margin = {"commas": ",", "semicolons": ";;", "tabs": "\t"}.get(form, "  ")
        lines = [margin + line for line in lines]
    if header:
        lines.insert(0, header.format(w=width, h=height, m=value.total))
    if isinstance(value, mswp.Position) and "{m}" not in header:
        value = mswp.Position(value.graph, value.numbers, None, value.marks)
    return value, "\n".join(lines) + "\n"


def offers(message):
    found = re.findall(r"""--symbols ("[^"]*"|'[^']*')""", message)
    return [shlex.split(offer)[0] for offer in found]


def outcome(value, text, notes):
    """`read`, `helped` by the --symbols that were printed, `spacing`, `lost` or `misread`.

    `notes` is a function that gives the notes since it was last called.
    """
    notes()
    try:
        found = mswp.load(text.encode())
    except mswp.Error as error:
        message = str(error)
    else:
        if found == value:
            return "read"
        # What is valid in our own letters stays what it is, and gets a note.
        if not re.search(
            "nothing is hidden|our own letters|every hidden cell is a mine", message := notes()
        ):
            return "misread"
    for symbols in offers(message):
        try:
            if mswp.load(text.encode(), symbols=symbols) == value:
                return "helped"
        except mswp.ParseError:
            pass
    # No --symbols can say whether spaces that are cells also stand between the cells.
    return "spacing" if "put commas between the cells" in message else "lost"


def survey(seeds, notes):
    """How often each outcome comes, and the texts that were lost or misread."""
    results = [(outcome(*case, notes), case[1]) for case in map(sample, map(Random, seeds))]
    failed = [(result, text) for result, text in results if result in ("lost", "misread")]
    return Counter(result for result, _ in results), failed
