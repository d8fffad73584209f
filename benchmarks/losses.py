"""Where `best` loses expert games: what its guesses give away against the play-outs' choice.

For a sample of the guesses in each phase, the five leading cells race. The winner's lead in that
race flatters it, so on average it bounds the loss from above. Its lead on fresh layouts is what
following the play-outs truly gains. It prints the table so far after each round.
"""

import argparse
import math
import time
from collections import defaultdict
from random import Random
from statistics import fmean, stdev

import mswp
from measuring import expert_boards
from mswp import kernel
from mswp.cells import cells_of
from mswp.limits import NEVER
from mswp.position import numbers_by_index
from mswp.solver.strategies.playouts import race

SEED = 1004
GAMES = 4000
PLAYOUTS = 1500
CANDIDATES = 5
PROVED = "searched, exactly or roughly, or an unavoidable 50/50"
# The fewest unknown cells of each phase, and the guesses to sample from it in each round.
PHASES = {
    "465 or more": (465, 1),
    "240 to 464": (240, 2),
    "60 to 239": (60, 3),
    "fewer than 60": (0, 8),
}


def guesses(games: int):
    """Each guess of `best` after the safe start: its phase, the position and the cell's index."""
    for _, board in zip(range(games), expert_boards(SEED), strict=False):
        cells = cells_of(board.graph)
        mines = {cells.index[cell] for cell in board.mines}
        shown = numbers_by_index(mswp.Game(board).position)
        while shown.count(-1) > len(mines):
            count = kernel.count(cells, shown, len(mines), 0.2, NEVER)
            if not (moves := count.safe):
                advice = kernel.advise(cells, shown, len(mines), NEVER)
                unknown = shown.count(-1) - len(count.mines)
                phase = next(name for name, (fewest, _) in PHASES.items() if unknown >= fewest)
                numbers = {cells.nodes[i]: n for i, n in enumerate(shown) if n >= 0}
                seen = board.graph, numbers, len(mines)
                yield phase if advice.why == "lookahead" else PROVED, seen, advice.cell
                if advice.cell in mines:
                    break
                moves = [advice.cell]
            for i in moves:
                shown[i] = len(mines.intersection(cells.neighbours[i]))


def leads(position: mswp.Position, guess: int, seed: int) -> tuple[float, float]:
    """In points, of the play-outs' choice over the guess: in the race, and on fresh layouts."""
    cells, shown = cells_of(position.graph), numbers_by_index(position)
    advice = mswp.analyse(position).best
    own = cells.nodes[guess]
    rivals = list(dict.fromkeys([own, advice.cell, *advice.runners_up]))[:CANDIDATES]
    for wins in race(position, rivals, PLAYOUTS, NEVER, seed=seed, jobs=1, search=False):
        if sum(win.playouts == max(w.playouts for w in wins.values()) for win in wins.values()) < 2:
            break
    if (choice := next(iter(wins))) == own:
        return 0, 0
    games = kernel.Playouts(cells, shown, position.total)
    fresh = games.play([cells.index[choice], guess], seed, range(PLAYOUTS, 2 * PLAYOUTS))
    lead = wins[choice].chance - wins[own].chance
    return 100 * lead, 100 * (fmean(fresh[::2]) - fmean(fresh[1::2]))


def figure(values: tuple[float, ...], weight: float) -> str:
    return f"{weight * fmean(values):.3f} ± {weight * stdev(values) / math.sqrt(len(values)):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=27, choices=range(2, 101), metavar="2..100")
    rounds = parser.parse_args().rounds
    made, found = defaultdict(list), defaultdict(list)
    for phase, seen, guess in guesses(GAMES):
        made[phase].append((seen, guess))
    for listed in made.values():
        Random(SEED).shuffle(listed)
    for done in range(1, rounds + 1):
        for phase, (_, size) in PHASES.items():
            for i in range(len(found[phase]), done * size):
                seen, guess = made[phase][i]
                found[phase].append(leads(mswp.Position(*seen), guess, SEED + i))
        if done == 1:
            continue
        print(
            f"\nAfter {done} rounds and {time.process_time() / 60:.1f} minutes, in points ± 1 SE:"
        )
        print("Unknown cells | Guesses a game | Sampled | Overruled | Gain a game | At most")
        for phase in PHASES:
            raced, fresh = zip(*found[phase], strict=True)
            often, overruled = len(made[phase]) / GAMES, fmean(lead > 0 for lead in raced)
            row = phase, f"{often:.2f}", len(raced), f"{overruled:.0%}"
            print(*row, figure(fresh, often), figure(raced, often), sep=" | ")
        print(PROVED, f"{len(made[PROVED]) / GAMES:.2f}", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
