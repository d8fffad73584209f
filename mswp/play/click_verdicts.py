"""Which clicks were guesses, what they risked, and what they cost."""

from dataclasses import replace
from typing import NamedTuple

from mswp import kernel
from mswp.cells import Cell
from mswp.errors import Error, Undecided
from mswp.explain.bbbv import count_clicks
from mswp.explain.text.words import counted, mention
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.limits import Deadline
from mswp.moves import Move
from mswp.play.click_replay import ClickReplay
from mswp.play.review_report import JudgedClick, Review, Verdict
from mswp.plugin.recording import Click, Recording
from mswp.position import Position, copy_unchecked
from mswp.solver.advice import Advice
from mswp.solver.analysis import Analysis
from mswp.solver.assumptions import with_assumptions
from mswp.solver.hints import describe_steps, steps_to
from mswp.solver.strategies.playouts import WinChance, gap

# The play-outs of a whole game, each weighed by its hidden cells. It takes under a second, and
# unlike a clock it gives the same review on every machine.
_WORK = 60_000
_FEWEST, _MOST = 16, 400


def judge(
    game: Recording, deadline: Deadline, playouts: int | None = None, seed: int = 0
) -> Review:
    """Once the deadline has passed, clicks that one clue does not prove are `undecided`."""
    return _Judge(game, deadline).review(playouts, seed)


class _Risk(NamedTuple):
    chance: float | None
    exact: bool = True
    doomed: bool = False  # which is proved, and not read off a rounded chance


class _Judge:
    def __init__(self, game: Recording, deadline: Deadline) -> None:
        self._game, self._deadline = game, deadline
        self._player = ClickReplay(game.board)
        self._knowledge = Deducer(self._player.start, AUTO, deadline)
        self._moves: list[JudgedClick] = []
        self._to_cost: dict[int, tuple[Position, Cell]] = {}
        self._stopped: str | None = None

    def review(self, playouts: int | None, seed: int) -> Review:
        game, player, start = self._game, self._player, self._player.start
        for click in game.clicks:
            if player.hit is not None:
                if game.foreign:
                    break
                more = counted(len(game.clicks) - len(self._moves), "more click")
                lost = f"click {len(self._moves)} loses the game on {mention(player.hit)}"
                raise Error(f"{lost}, with {more} to come: are these the moves of this board?")
            self._moves.append(self._follow(click))
        no_costs = _why_no_costs(start, playouts)
        if self._to_cost and not no_costs:
            self._add_costs(playouts, seed)
        # By mswp's own rules a program wins once it has marked every mine.
        won = player.cleared or (not game.foreign and player.flags == game.board.mines)
        size, dealt = count_clicks(game.board), any(move.verdict == "first" for move in self._moves)
        to_do = (
            size.bbbv if dealt else count_clicks(game.board, [*start.numbers, *start.clues]).bbbv
        )
        return Review(
            game.board,
            start,
            tuple(self._moves),
            "lost" if player.hit is not None else "won" if won else "unfinished",
            *size,
            bbbv_solved=to_do - count_clicks(game.board, [*player.numbers, *player.clues]).bbbv,
            seconds=game.seconds,
            undone=game.undone,
            no_costs=no_costs,
            stopped=self._stopped,
        )

    def _follow(self, click: Click) -> JudgedClick:
        player, cells = self._player, self._player.cells(click)
        judged = JudgedClick(len(self._moves) + 1, click, "wasted", Move("reveal", click.cell))
        revealing, board = click.action in ("reveal", "chord"), self._game.board
        if not self._moves and click.action == "reveal" and click.cell in board.revealed:
            return replace(judged, verdict="first")  # the board was dealt for it
        if not (cells or click.opened):
            return judged
        blank = not (player.numbers or player.clues or board.groups)
        if not (revealing or player.checked):
            judged = replace(judged, verdict="flag")
        elif revealing and blank and board.mines.isdisjoint(cells):
            judged = replace(judged, verdict="first")
        else:
            try:
                judged = self._weigh(judged, cells, mine=not revealing)
            except Undecided as error:
                judged, self._stopped = replace(judged, verdict="undecided"), str(error)
        move = player.play(click, cells)
        self._knowledge.see(move.opened, move.clues)
        if player.checked and not revealing and player.hit is None:
            self._knowledge.take({self._knowledge.cells.index[cell]: True for cell in cells})
        return replace(judged, move=replace(move, guess=judged.guess), lost=player.hit is not None)

    def _weigh(self, judged: JudgedClick, cells: list[Cell], mine: bool) -> JudgedClick:
        """The verdict on a click that stakes the game on these cells being mines, or safe."""
        index = self._knowledge.cells.index
        unproved = [cell for cell in cells if self._knowledge.is_mine(index[cell]) is not mine]
        if not unproved:
            return replace(judged, verdict="proved")
        position = self._player.position
        if len(position.marks) > self._game.board.total:
            position = copy_unchecked(position, marks=position.known)
        analysis = Analysis(position, self._deadline)
        risk, exact, doomed = self._risk(analysis, unproved, mine)
        advice, verdict = analysis.hint, "blunder" if doomed else self._verdict(analysis)
        self._stopped = self._stopped or analysis.stopped
        if verdict == "needless" and not analysis.safe:  # only a checked mark was sure
            advice = _sure_mark(analysis, self._deadline)
        judged = replace(judged, verdict=verdict, unproved=tuple(unproved), advice=advice)
        if judged.advised:
            judged = replace(judged, cost=WinChance(0.0, 0.0, 0))
        elif advice and (chances := analysis.probabilities):
            self._to_cost[len(self._moves)] = position, max(unproved, key=chances.__getitem__)
        return replace(judged, risk=risk, exact=exact)

    def _verdict(self, analysis: Analysis) -> Verdict:
        if analysis.safe or (self._player.checked and analysis.mines - analysis.position.known):
            return "needless"
        if analysis.undecided:
            raise Undecided(analysis.stopped)
        return "guess"

    def _risk(self, analysis: Analysis, cells: list[Cell], mine: bool) -> _Risk:
        """A chord loses if any of its cells does, so each is taken given the ones before it."""
        survival, exact = 1.0, True
        for i, cell in enumerate(cells):
            if i:
                given = with_assumptions(analysis.position, {cells[i - 1]: "safe"})
                analysis = Analysis(given, self._deadline)
            if not (analysis.safe if mine else analysis.mines).isdisjoint(cells[i:]):
                return _Risk(1.0, doomed=True)
            if (chance := analysis.probabilities.get(cell)) is None or cell in analysis.unsettled:
                self._stopped = self._stopped or analysis.stopped
                return _Risk(None, exact=False)
            survival *= chance if mine else 1 - chance
            exact = exact and cell not in analysis.errors
        return _Risk(1 - survival, exact)

    def _add_costs(self, playouts: int | None, seed: int) -> None:
        hidden = sum(len(position.hidden) for position, _ in self._to_cost.values())
        playouts = playouts or min(max(_WORK // hidden, _FEWEST), _MOST)
        for i, (position, cell) in self._to_cost.items():
            move = self._moves[i]
            assert move.advice
            try:  # a seed each, so that the errors are independent and may be added
                own = (seed * len(self._moves) + i) % 2**63
                cost = gap(position, move.advice.cell, cell, playouts, self._deadline, own)
                self._moves[i] = replace(move, cost=cost)
            except Undecided as error:
                self._stopped = self._stopped or str(error)


def _sure_mark(analysis: Analysis, deadline: Deadline) -> Advice:
    known = analysis.position.known
    cell = next(c for c in analysis.position.hidden if c in analysis.mines and c not in known)
    steps = steps_to(analysis.position, cell, deadline)
    return Advice(cell, None, describe_steps(steps), {}, steps)


def _why_no_costs(start: Position, playouts: int | None) -> str | None:
    if not start.classic:
        return "only a classic board can be played out"
    if not kernel.plays("best"):
        return "play-outs need the C++ kernel"
    return "no play-outs were asked for" if playouts == 0 else None
