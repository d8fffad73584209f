"""The C++ kernel. Cells are the integers 0 to n - 1; a hidden cell shows -1.

Every search heeds Ctrl-C. One that is stopped gives what it has finished, or else None.
"""

from collections.abc import Sequence

class Graph:
    """An undirected graph without loops. Immutable, so threads may share it."""

    def __init__(self, neighbours: Sequence[Sequence[int]]) -> None: ...
    def __len__(self) -> int: ...

class Stop:
    """A flag by which one thread stops the calls that run in others."""

    def __init__(self) -> None: ...
    def set(self) -> None: ...

class Count:
    """What the clues imply. The lists are empty unless the status is "exact"."""

    @property
    def status(self) -> str:
        """One of "exact", "inconsistent" and "too wide"."""
    @property
    def chances(self) -> Sequence[float]:
        """Of a mine in each cell, or NaN where it is revealed."""
    @property
    def log2_layouts(self) -> float:
        """The logarithm of the number of layouts, if the total is known."""
    @property
    def safe(self) -> list[int]: ...
    @property
    def mines(self) -> list[int]: ...

class Advice:
    """The guess of `best` or `deep`."""

    @property
    def cell(self) -> int:
        """The cell to reveal, or -1 if there is no advice, or no time."""
    @property
    def win(self) -> float | None:
        """The chance to win under perfect play, if it was searched out."""
    @property
    def why(self) -> str:
        """The rule that chose: "safe", "endgame", "region", "rough", "first", "fifty-fifty",
        "lookahead" or "safest".
        """
    @property
    def ranking(self) -> list[tuple[int, float, float]]:
        """Candidates, best first: cell, safety of the next move, chance of a new safe cell.

        Both figures suppose that the cell is safe, and leave out up to 1% of what it may show.
        """
    @property
    def then(self) -> list[int]:
        """The guesses that follow it, where no number can tell anything. None forces a cell
        before the last is revealed.
        """

class Results:
    """One entry for each game that was finished."""

    @property
    def outcomes(self) -> bytes:
        """0 for lost, 1 for won, 2 for a position too wide to count."""
    @property
    def guesses(self) -> list[int]: ...
    @property
    def firsts(self) -> list[int]: ...
    @property
    def shown(self) -> list[int]:
        """How many cells were revealed when a game was lost."""

class Prover:
    """Plays layouts without a guess. It remembers counts, so threads may not share it."""

    def __init__(self, graph: Graph) -> None: ...
    def play(
        self, mines: Sequence[int], first: int, seconds: float = ...
    ) -> tuple[int, bool, list[int], bytes] | None:
        """The fields of the generator's `Attempt`, or None if the seconds ran out."""

class TooWide(Exception):
    """A sampler or a play-out met a position that it cannot count."""

class Sampler:
    """Draws the layouts of a consistent position uniformly. Threads may not share it."""

    def __init__(self, graph: Graph, shown: Sequence[int], total: int) -> None: ...
    def draw(self, seed: int, index: int, seconds: float = ...) -> list[int] | None: ...

class WinChances:
    """The chance to win a consistent position after each of some cells. For one thread."""

    def __init__(self, graph: Graph, shown: Sequence[int], total: int, strategy: str) -> None: ...
    def search(self, cells: Sequence[int], stop: Stop | None = None) -> list[float] | None:
        """Under perfect play. The list is empty if the search does not reach."""
    def play(
        self, cells: Sequence[int], seed: int, first: int, layouts: int, stop: Stop | None = None
    ) -> list[float] | None:
        """A row for each layout from `first` on, with each cell's play-out. The rows are joined."""

def packed(rows: object) -> bytes:
    """Lists of plain ints, all of one length, as C ints. Anything else gives no bytes."""

def count(
    graph: Graph,
    shown: Sequence[int] | bytes,
    total: int | None,
    density: float = 0.2,
    seconds: float = ...,
    budget: int = ...,
) -> Count | None:
    """Bytes hold a C int for each cell, and any negative one is hidden."""

class Table:
    """A constraint as `rows[i][state][value]`: the state after its variable i, or -1 if it fails.

    It starts and ends in state 0. Immutable, so threads may share it.
    """

    def __init__(self, rows: Sequence[Sequence[tuple[int, int]]]) -> None: ...

def region_table(
    neighbours: Sequence[Sequence[int]],
    member: bool,
    sizes: Sequence[int],
    work: int,
    seconds: float = ...,
) -> Table | None:
    """The table by which each connected group of members has one of the sizes, or `TooWide`."""

class ProblemCounter:
    """The layered graph of some constraints. Threads may not share it."""

    @property
    def variables(self) -> list[int]:
        """In ascending order."""
    def count(
        self,
        total: int | None,
        free: int,
        density: float,
        held: Sequence[float],
        seconds: float = ...,
    ) -> tuple[bool, list[float], list[tuple[int, bool]]] | None:
        """Whether a layout fits, each variable's chance, and the index and value of each that is
        forced. The index after the last variable stands for each of the `free` cells.

        For one component that was counted before, `held` may replace the total and the density:
        it has the chance of the fewest mines, of one more, and so on.
        """
    def log_ways(self) -> tuple[int, list[float]]:
        """Of one component, after a count: its fewest mines, and the logarithm of the number of
        its layouts with those, with one more, and so on.
        """
    def draw(self, fractions: Sequence[float]) -> list[int]:
        """After a count with an order and a total: the variables that are 1 in a layout.

        Each in turn is 1 if its fraction is at least its chance to be 0, given those before it.
        """

def problem_counter(
    counts: Sequence[tuple[Sequence[int], int]],
    tables: Sequence[tuple[Sequence[int], Table]],
    connectivities: Sequence[
        tuple[Sequence[int], bool, Sequence[Sequence[int]], Sequence[Sequence[int]]]
    ],
    order: Sequence[int],
    first_secret: int,
    work: int,
    seconds: float = ...,
) -> ProblemCounter | None:
    """Build the graph, or raise `TooWide`. With no `order`, the kernel chooses one.

    A connectivity has its variables, the value of a member, the neighbours of each variable, and
    the variables beside each group of known members.
    """

class LayoutSearch:
    """Finds layouts that differ from a known one, by clause learning. Threads may not share it.

    `known` has the variables that are 1. Its calls raise `TooWide` once they have used up `work`.
    """

    def __init__(self, known: Sequence[int], work: int) -> None: ...
    def add(
        self,
        source: int,
        counts: Sequence[tuple[Sequence[int], int]],
        tables: Sequence[tuple[Sequence[int], Table]],
        connectivities: Sequence[
            tuple[Sequence[int], bool, Sequence[Sequence[int]], Sequence[Sequence[int]]]
        ],
        regions: Sequence[
            tuple[Sequence[int], bool, Sequence[Sequence[int]], Sequence[int] | None, Sequence[int]]
        ],
        seconds: float = ...,
    ) -> bool | None:
        """Add constraints that hold in each search that names their source.

        One on regions has its variables, the value of a member, the neighbours of each variable,
        the variables whose regions are added up (None to test each region), and the sizes allowed.
        """
    def add_clause(self, source: int, clause: Sequence[tuple[int, bool]]) -> None:
        """Some variable of the clause must have its value."""
    def find(
        self, sources: Sequence[int], changes: Sequence[Sequence[int]], seconds: float = ...
    ) -> tuple[bool, list[int]] | None:
        """Whether a layout changes a variable of each of `changes`, and all that it changes."""

def advise(
    graph: Graph,
    shown: Sequence[int],
    total: int,
    strategy: str,
    thorough: bool = False,
    seconds: float = ...,
) -> Advice: ...
def first_cell(
    graph: Graph, total: int, strategy: str, start: str, stop: Stop | None = None
) -> int | None: ...
def deal(graph: Graph, total: int, seed: int, game: int, start: str, first: int) -> list[int]: ...
def play_dealt(
    graph: Graph,
    total: int,
    strategy: str,
    start: str,
    seed: int,
    first_game: int,
    games: int,
    stop: Stop | None = None,
    guess: bool = True,
) -> Results: ...
def play_given(
    graph: Graph,
    layouts: bytes,
    starts: Sequence[int],
    strategy: str,
    seed: int,
    first_game: int,
    stop: Stop | None = None,
    guess: bool = True,
) -> Results: ...
def trace(
    graph: Graph,
    mines: Sequence[int],
    revealed: Sequence[int],
    strategy: str,
    seed: int,
    stop: Stop | None = None,
    guess: bool = True,
) -> tuple[int, list[int], int] | None: ...
