"""Which clicks were guesses, what they risked, and what they cost."""

from contextlib import suppress
from dataclasses import replace

from mswp.budgets import budgets
from mswp.cells import Cell
from mswp.errors import Error, Undecided
from mswp.explain.bbbv import count_clicks
from mswp.explain.text.words import counted, mention
from mswp.judge.classifier import MoveClassifier
from mswp.limits import Deadline
from mswp.moves import Move
from mswp.play.click_replay import ClickReplay
from mswp.play.coach import blunder_proof
from mswp.play.review_report import JudgedClick, Outcome, Review
from mswp.plugin.recording import Click, Recording
from mswp.position import Position
from mswp.solver.strategies.playouts import WinChance, check_playable, gap

_FEWEST_PLAYOUTS, _MOST_PLAYOUTS = 16, 400


def judge(
    game: Recording, deadline: Deadline, playouts: int | None = None, seed: int = 0
) -> Review:
    """Review a game. After the deadline, clicks that one clue does not prove are `undecided`."""
    return _Reviewer(game, deadline).review(playouts, seed)


class _Reviewer:
    def __init__(self, game: Recording, deadline: Deadline) -> None:
        self._game, self._deadline = game, deadline
        self._replay = ClickReplay(game.board)
        self._classifier = MoveClassifier(self._replay.start, deadline)
        self._moves: list[JudgedClick] = []
        # By the index of a guess: the position before it, and its riskiest cell.
        self._to_cost: dict[int, tuple[Position, Cell]] = {}
        self._stopped: str | None = None

    def review(self, playouts: int | None, seed: int) -> Review:
        game, replay = self._game, self._replay
        for click in game.clicks:
            if replay.hit is not None:
                if game.foreign:
                    break
                more = counted(len(game.clicks) - len(self._moves), "more click")
                lost = f"click {len(self._moves)} loses the game on {mention(replay.hit)}"
                raise Error(f"{lost}, with {more} to come: are these the moves of this board?")
            self._moves.append(self._judge_and_play(click))
        no_costs = _why_no_costs(replay.position, playouts)
        if self._to_cost and not no_costs:
            self._add_costs(playouts, seed)
        # By mswp's own rules a program wins once it has marked every mine.
        all_marked = not game.foreign and replay.flags == game.board.mines
        won = all_marked or (replay.cleared and not game.unfinished)
        outcome: Outcome = "lost" if replay.hit is not None else "won" if won else "unfinished"
        counts = count_clicks(game.board)
        at_start = counts.bbbv
        if not any(move.verdict == "first" for move in self._moves):
            at_start = count_clicks(game.board, [*replay.start.numbers, *replay.start.clues]).bbbv
        left = count_clicks(game.board, [*replay.numbers, *replay.clues]).bbbv
        # The 3BV figures depend on the hidden safe cells, so they too would give the total away.
        secret = game.board.total_hidden and outcome == "unfinished"
        return Review(
            game.board,
            replay.start,
            tuple(self._moves),
            outcome,
            mines=None if secret else game.board.total,
            bbbv=None if secret else counts.bbbv,
            openings=None if secret else counts.openings,
            islands=None if secret else counts.islands,
            bbbv_solved=None if secret else at_start - left,
            seconds=game.seconds,
            undone=game.undone,
            no_costs=no_costs,
            stopped=self._stopped,
        )

    def _judge_and_play(self, click: Click) -> JudgedClick:
        replay, board, cells = self._replay, self._game.board, self._replay.cells(click)
        judged = JudgedClick(len(self._moves) + 1, click, "wasted", Move("reveal", click.cell))
        if not self._moves and click.action == "reveal" and click.cell in board.revealed:
            return replace(judged, verdict="first")  # the board was dealt for it
        if not (cells or click.opened):
            return judged
        revealing = click.action in ("reveal", "chord")
        blank = not (replay.numbers or replay.clues or board.groups)
        if not (revealing or board.variant.checks_marks):
            judged = replace(judged, verdict="flag")
        elif revealing and blank and board.mines.isdisjoint(cells):
            judged = replace(judged, verdict="first")
        else:
            try:
                judged = self._classify(judged, cells, mine=not revealing)
            except Undecided as error:
                judged, self._stopped = replace(judged, verdict="undecided"), str(error)
        move = replay.play(click, cells)
        if replay.hit is None:
            self._classifier.see(move)
        return replace(judged, move=replace(move, guess=judged.guess), lost=replay.hit is not None)

    def _classify(self, judged: JudgedClick, cells: list[Cell], mine: bool) -> JudgedClick:
        if not self._classifier.unproved(cells, mine=mine):  # which needs no position
            return replace(judged, verdict="proved")
        found = self._classifier.classify(self._replay.position, cells, mine=mine)
        judged = replace(
            judged,
            verdict=found.verdict,
            unproved=found.unproved,
            risk=found.risk.chance,
            exact=found.risk.exact,
            advice=found.analysis.hint,
        )
        self._stopped = self._stopped or found.risk.stopped or found.analysis.stopped
        if found.verdict == "blunder":
            with suppress(Undecided):
                judged = replace(judged, proof=blunder_proof(found, self._deadline))
        if judged.advised:
            return replace(judged, cost=WinChance(0.0, 0.0, 0))
        if judged.advice and (chances := found.analysis.probabilities):
            riskiest = max(found.unproved, key=chances.__getitem__)
            self._to_cost[len(self._moves)] = found.analysis.position, riskiest
        return judged

    def _add_costs(self, playouts: int | None, seed: int) -> None:
        hidden = sum(len(position.hidden) for position, _ in self._to_cost.values())
        affordable = budgets().review_playouts // hidden
        playouts = playouts or min(max(affordable, _FEWEST_PLAYOUTS), _MOST_PLAYOUTS)
        for i, (position, cell) in self._to_cost.items():
            move = self._moves[i]
            assert move.advice
            # A seed for each guess, so that the errors are independent and may be added.
            own_seed = (seed * len(self._moves) + i) % 2**63
            try:
                cost = gap(position, move.advice.cell, cell, playouts, self._deadline, own_seed)
                self._moves[i] = replace(move, cost=cost)
            except Undecided as error:
                self._stopped = self._stopped or str(error)


def _why_no_costs(last: Position, playouts: int | None) -> str | None:
    """If the last position can be played out, so can every earlier one."""
    try:
        check_playable(last)
    except Error as error:
        cause, _, _remedy = str(error).partition(":")
        return cause
    return "no play-outs were asked for" if playouts == 0 else None
