"""Building the module _selfplay, and gathering its games."""

import subprocess
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from boards import Kind


def build(folder: Path) -> ModuleType:
    source = Path(__file__).parent
    for arguments in (
        ["-S", source, "-B", folder, f"-DPython_EXECUTABLE={sys.executable}"],
        ["--build", folder, "--parallel", "2"],
    ):
        done = subprocess.run(["cmake", *arguments], stdout=subprocess.PIPE, text=True)
        if done.returncode:  # Ninja prints the compiler's errors there
            sys.exit(f"{done.stdout}the build failed")
    sys.path.insert(0, str(folder))
    return import_module("_selfplay")


@dataclass(frozen=True)
class Guesses:
    """Positions of one kind, the cells tried in each (padded with -1), and a result for each cell.

    A result is the estimated chance to win, followed by the luck that went into it.
    """

    kind: Kind
    file: Path
    shown: NDArray[np.int8]
    cells: NDArray[np.int32]
    results: NDArray[np.float32]


@dataclass(frozen=True)
class Round:
    """One round of play. Its games come in blocks that hold every kind.

    At each guess it tries the `tries` best cells that score within `margin` of the first, but at
    the first few guesses only in `early_share` of 100 games.
    `effort` is that of the play-outs: the layouts and work of an endgame, then the candidates and
    their margin in the screening. `steps` is the length of the fit that follows.
    """

    blocks: int
    tries: int
    margin: float
    early_share: int
    effort: tuple[int, int, int, float]
    steps: int
    block_games: int = 20_000


def gather(
    module: ModuleType, kind: Kind, weights: bytes, plan: Round, seed: int, file: Path
) -> Guesses:
    """Play one block's games of a kind, unless an earlier run left them in the file."""
    if not file.exists():
        selfplay = module.SelfPlay(kind.neighbours, kind.mines, kind.opening, weights)
        selfplay.set_effort(*plan.effort)
        games = plan.block_games * kind.share // 100
        shown, cells, results = selfplay.collect(
            seed, games, plan.tries, plan.margin, plan.early_share
        )
        cells = cells.reshape(-1, module.WIDTH)
        partial = file.with_name(f"partial-{file.name}")
        np.savez(
            partial,
            shown=shown.reshape(-1, len(kind.neighbours)),
            cells=cells,
            results=results.reshape(-1, module.RESULTS)[cells.ravel() >= 0],
        )
        partial.replace(file)
    with np.load(file) as saved:
        return Guesses(kind, file, saved["shown"], saved["cells"], saved["results"])


def describe(
    module: ModuleType,
    batch: Guesses,
    weights: bytes,
    at_random: bool = False,
    with_tiebreak: bool = False,
) -> NDArray[np.float32]:
    """The features of each position's cells, which are all zero where there is no candidate."""
    selfplay = module.SelfPlay(batch.kind.neighbours, batch.kind.mines, batch.kind.opening, weights)
    features = selfplay.describe(batch.shown.copy(), batch.cells.copy(), at_random, with_tiebreak)
    return features.reshape(*batch.cells.shape, module.FEATURES)
