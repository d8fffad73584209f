"""Train the networks of the strategy `best` by self-play, and write the kernel's weights.

Each round plays with the weights of the last, tries several cells at every guess, and fits new
weights to the results so far. The last round fits the tiebreak, which builds on the screening
and the rank, so those two stay as they are. The weights depend on the seed, not on the jobs.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # threads would change the order of sums

import argparse
import tempfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import lessons
import numpy as np
from fitting import Floats, Network, fit, fit_decorrelated
from selfplay import Guesses, Round, build, describe, gather

from boards import kinds

WEIGHTS = Path(__file__).parent.parent / "mswp" / "kernel" / "guess" / "weights.inc"
QUICK = (300, 200_000, 3, 0.015)
ROUNDS = [
    Round(4, tries=7, margin=0.04, early_share=100, effort=(500, 300_000, 8, 0.05), steps=1500),
    Round(16, tries=4, margin=0.02, early_share=100, effort=QUICK, steps=5000),
    Round(57, tries=4, margin=0.02, early_share=30, effort=QUICK, steps=25_000),
]
TINY_ROUNDS = [replace(plan, blocks=1, block_games=100, steps=20) for plan in ROUNDS]
POSITIONS_FOR_GLANCE = 150_000


class Training:
    def __init__(self, module: ModuleType, seed: int, folder: Path, jobs: int) -> None:
        self.module, self.seed, self.folder = module, seed, folder
        self.pool = ThreadPoolExecutor(jobs)
        self.weights: bytes = module.first_weights()
        self.batches: list[Guesses] = []

    def play(self, number: int, plan: Round) -> None:
        def one(block: int, index: int) -> Guesses:
            # Far from the small seeds that people give to `mswp simulate`.
            seed = (self.seed + 1) * 10**9 + number * 10**6 + block * 100 + index
            file = self.folder / f"{number}-{block}-{every[index].name}.npz"
            return gather(self.module, every[index], self.weights, plan, seed, file)

        every = kinds(self.seed)
        jobs = [(block, index) for block in range(plan.blocks) for index in range(len(every))]
        self.batches += self.pool.map(one, *zip(*jobs, strict=True))

    def learn(self, number: int, plan: Round) -> None:
        """Fit the screening and the rank."""
        file = self.folder / f"weights-{number}.bin"
        if not file.exists():
            rng = np.random.default_rng([self.seed, number])
            rank = self._fit_rank(rng, plan.steps)
            file.write_bytes(self._fit_screening(rank, rng, plan.steps).packed() + rank.packed())
        self.weights = file.read_bytes()

    def learn_tiebreak(self, number: int, plan: Round) -> None:
        # The first round tried many cells that never come up in a tiebreak.
        batches = [batch for batch in self.batches if not batch.file.name.startswith("1-")]
        described = self.pool.map(self._tiebreak, batches)
        taught = lessons.from_results(batches, described, self.module.POSITION_FEATURES)
        rng = np.random.default_rng([self.seed, number])
        tiebreak = fit_decorrelated(
            taught, self.module.TIEBREAK_UNITS, rng, plan.steps, 0.005, 0.07
        )
        self.weights += tiebreak.packed()

    def _fit_rank(self, rng: np.random.Generator, steps: int) -> Network:
        described = self.pool.map(lambda b: self._describe(b)[b.cells >= 0], self.batches)
        taught = lessons.from_results(self.batches, described, self.module.POSITION_FEATURES)
        return fit(taught, self.module.RANK_UNITS, rng, steps, rate=0.005, decay=0.3)

    def _fit_screening(self, rank: Network, rng: np.random.Generator, steps: int) -> Network:
        stride = 1 + sum(len(batch.cells) for batch in self.batches) // POSITIONS_FOR_GLANCE
        sample = [
            replace(b, shown=b.shown[::stride], cells=b.cells[::stride]) for b in self.batches
        ]
        described = np.concatenate(list(self.pool.map(lambda b: self._describe(b, True), sample)))
        taught = lessons.from_teacher(rank, described, self.module.SCREENING_FEATURES)
        return fit(taught, self.module.SCREENING_UNITS, rng, 2 * steps, rate=0.01, decay=0.01)

    def _describe(self, batch: Guesses, at_random: bool = False) -> Floats:
        features = describe(self.module, batch, self.weights, at_random=at_random)
        return features[:, :, : self.module.RANK_FEATURES].copy()

    def _tiebreak(self, batch: Guesses) -> Floats:
        file = batch.file.with_suffix(".npy")
        if not file.exists():
            features = describe(self.module, batch, self.weights, with_tiebreak=True)
            np.save(partial := file.with_name(f"partial-{file.name}"), features[batch.cells >= 0])
            partial.replace(file)
        return np.load(file)


def write(weights: bytes, seed: int, file: Path) -> None:
    if not np.isfinite(np.frombuffer(weights, np.float32)).all():
        raise ArithmeticError("the fit diverged")
    numbers = " ".join(f"{number:.8e}f," for number in np.frombuffer(weights, np.float32))
    heading = f"// Written by training/train.py from the seed {seed}. Do not edit."
    file.write_text("\n".join([heading, *textwrap.wrap(numbers, 1000, break_on_hyphens=False), ""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--work", type=Path, help="keep the games here, and resume from them")
    parser.add_argument("--tiny", action="store_true", help="a few games, to check that it runs")
    arguments = parser.parse_args()
    if arguments.tiny and arguments.output == WEIGHTS:
        parser.error("--tiny gives useless weights, so it needs another --output")
    rounds = TINY_ROUNDS if arguments.tiny else ROUNDS
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.work or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        training = Training(build(folder / "build"), arguments.seed, folder, arguments.jobs)
        for number, plan in enumerate(rounds, 1):
            training.play(number, plan)
            learn = training.learn if number < len(rounds) else training.learn_tiebreak
            learn(number, plan)
            guesses = sum(len(batch.cells) for batch in training.batches)
            print(f"round {number} of {len(rounds)}: learned from {guesses:,} guesses", flush=True)
    write(training.weights, arguments.seed, arguments.output)


if __name__ == "__main__":
    main()
