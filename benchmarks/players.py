"""What `simulate --player` costs beside the players' own time: 20 of them, 50 beginner games each.

Each player is the solver's own transcript, printed by the shell, so that every game is played
out and judged in full while the player takes next to no time.
"""

import resource
import shlex
import tempfile
from pathlib import Path

import mswp
from measuring import report

PLAYERS, GAMES = 20, 50
TERMS = {"games": GAMES, "seed": 1, "first": "0 0"}


def main() -> None:
    own = mswp.simulate("beginner", strategy="safest", **TERMS)
    with tempfile.TemporaryDirectory() as folder:
        for game in range(GAMES):
            mswp.save(mswp.solve(own.board(game), strategy="safest"), Path(folder, f"{game}.txt"))
        # With one job the games come in order, so a count in a file tells a player its game.
        script = 'read n < "$1"; echo $((n + 1)) > "$1"; exec cat $n.txt'
        Path(folder, "player.sh").write_text(script)
        for player in range(PLAYERS):
            Path(folder, f"count{player}").write_text("0\n")
        players = [f"cd {shlex.quote(folder)}; sh player.sh count{n}" for n in range(PLAYERS)]
        before = cpu()
        run = mswp.simulate("beginner", player=players, jobs=1, **TERMS)
        used = cpu() - before
    assert {(s.wins, s.faults) for s in run.strategies} == {(own.strategies[0].wins, 0)}
    waited = sum(score.seconds or 0 for score in run.strategies)
    report("elapsed, less the players' time, one job", run.seconds - waited, "s", 60)
    report("CPU, with that of the players", used, "s")


def cpu() -> float:
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(one.ru_utime + one.ru_stime for one in used)


if __name__ == "__main__":
    main()
