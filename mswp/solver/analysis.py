"""What can be known about one position."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from math import nan
from typing import TYPE_CHECKING, TypeVar

from mswp.arrays import to_rows
from mswp.cells import Cell
from mswp.errors import Undecided
from mswp.explain.reasons import ReasonFinder
from mswp.explain.text.words import mention
from mswp.forms import Value
from mswp.forms.secrets import facts_about
from mswp.inference.constraints import Forced
from mswp.inference.counting import DENSITY
from mswp.inference.deduction import Deduction
from mswp.inference.engines import AUTO, Engine
from mswp.inference.outlook import Outlook, OutlookCounter, Unknowable, why_unknowable
from mswp.inference.probabilities import SETTLED, Chances
from mswp.limits import Deadline, Overrun
from mswp.moves import Reason, Step
from mswp.notebook import SvgRepr
from mswp.position import Position
from mswp.solver.advice import Advice, advise_guess, advise_safe
from mswp.solver.hints import advise_mark, all_steps, easiest_mine, easiest_safe_cell
from mswp.solver.playout_advice import PlayoutOptions, advice_from_playouts
from mswp.solver.strategies.playouts import WinChance, race

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mswp.kernel._native import Count

T = TypeVar("T")

_NOT_PICKLED = ("_reasons", "_outlook_counter")


class Analysis(SvgRepr):
    """The result of `analyse`. Its parts are computed when they are first used.

    Attributes:
        position: The position that was analysed.
        density: The prior chance of a mine, or None if the total is known.
        engine: The name of the engine.
        explain: Whether outputs include the steps.
        source: The name of the position, if it is one of several.
        stopped: Which budget ran out, or None. The affected parts hold only what was proved.
    """

    def __init__(
        self,
        position: Position,
        deadline: Deadline,
        *,
        density: float = DENSITY,
        layouts: bool = False,
        explain: bool = False,
        engine: Engine = AUTO,
        playouts: PlayoutOptions | None = None,
        candidates: tuple[Cell, ...] = (),
        on_screen: Position | None = None,
        in_play: bool = False,
        forced: Forced | None = None,
    ) -> None:
        self.position = position
        self.density = density if position.total is None else None
        self.explain = explain
        self.engine = engine.name
        self.stopped: str | None = None
        self.source: str | None = None
        self.candidates = candidates
        # Without what is assumed: a cell that is only assumed safe does not show ?.
        self._on_screen = position if on_screen is None else on_screen
        self._no_shows: str | None = None
        self._outlooks: dict[Cell, Outlook] = {}
        self._deadline = deadline
        self._count_layouts = layouts
        # A game's position is consistent, and a budget that runs out there ends the game.
        self._in_play = in_play
        self._density = density
        self._engine = engine
        self._forced = forced
        self._playouts = playouts
        self._interrupted = False

    @cached_property
    def _deduction(self) -> Deduction:
        return Deduction(self.position, self._density, self._deadline, self._engine, self._forced)

    def _attempt(self, part: Callable[[], T], otherwise: T) -> T:
        if self._interrupted:
            return otherwise
        try:
            return part()
        except (Undecided, Overrun) as error:
            if self._in_play:
                raise
            self._interrupted = isinstance(error, Overrun)
            self.stopped = self.stopped or str(error)
            return otherwise

    @property
    def _count(self) -> "Count | None":
        return self._attempt(self._deduction.exact_count, None)

    @cached_property
    def consistent(self) -> bool | None:
        """Whether a layout fits, or None if that is undecided."""
        return self._in_play or self._attempt(lambda: self._deduction.consistent, None)

    @cached_property
    def layout(self) -> frozenset[Cell] | None:
        """The mines of one layout that fits."""
        mines = self._attempt(lambda: self._deduction.layout, None) if self.consistent else None
        nodes = self._deduction.cells.nodes
        return None if mines is None else frozenset(nodes[i] for i in mines if i < len(nodes))

    @cached_property
    def _complete(self) -> bool:
        """Whether every forced cell was found."""
        if self._count:
            return True
        found = self._attempt(lambda: self._deduction.forced, None) if self.consistent else None
        return found is not None

    @cached_property
    def _proved(self) -> dict[Cell, bool]:
        if not self._complete and self.consistent is False:
            return {}
        nodes = self._deduction.cells.nodes
        return {nodes[i]: mine for i, mine in self._deduction.proved.items() if i < len(nodes)}

    @cached_property
    def secrets(self) -> Mapping[str, Value]:
        """The value of each secret that is proved, by its name."""
        if self._count or not (self._complete or self.consistent):
            return {}
        return self._deduction.model.secrets.values(self._deduction.proved)

    @property
    def secret_facts(self) -> tuple[str, ...]:
        """The proved secrets in words, such as `B stands for 4`, except for `usual` values."""
        if not self.secrets:
            return ()
        return facts_about(self._deduction.model.secrets.by_name, self.secrets)

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """The hidden cells that are safe in every layout."""
        return self._forced_to_be(False)

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """The hidden cells that are mines in every layout."""
        return self._forced_to_be(True)

    def _forced_to_be(self, mine: bool) -> frozenset[Cell]:
        if count := self._count:
            nodes = self._deduction.cells.nodes
            return frozenset(map(nodes.__getitem__, count.mines if mine else count.safe))
        return frozenset(cell for cell, proved in self._proved.items() if proved == mine)

    @cached_property
    def undecided(self) -> frozenset[Cell]:
        """The hidden cells that may or may not be forced, because a budget ran out."""
        if self._complete or self.consistent is False:
            return frozenset()
        return frozenset(self.position.hidden).difference(self._proved)

    @property
    def wrong_marks(self) -> frozenset[Cell]:
        """The marked cells that are safe."""
        return self.position.marks & self.safe

    @property
    def unproved_marks(self) -> frozenset[Cell]:
        """The marked cells that are not proved either way."""
        return self.position.marks - self.safe - self.mines

    @cached_property
    def _chances(self) -> Chances:
        nothing = Chances({}, {})
        if self._in_play or self._complete:
            return self._attempt(lambda: self._deduction.chances, nothing)
        return nothing

    @cached_property
    def probabilities(self) -> Mapping[Cell, float]:
        """Each hidden cell's chance of a mine, in node order."""
        nodes = self._deduction.cells.nodes
        return {nodes[i]: chance for i, chance in self._chances.of.items()}

    def to_array(self) -> "NDArray[np.float64]":
        """Return a lattice's probabilities by row and column, with NaN where there is none."""
        if count := self._count:
            chances = count.chances
        else:
            chances = [self.probabilities.get(cell, nan) for cell in self.position.graph]
        return to_rows(self.position.graph, chances, nan)

    @property
    def exact(self) -> bool:
        """False if some probabilities are estimates, or a budget ran out before there were any."""
        missing = self.consistent is not False and not self._chances.of and self.position.hidden
        return not (self._chances.errors or missing)

    @cached_property
    def errors(self) -> Mapping[Cell, float]:
        """The standard error of each probability that is an estimate."""
        nodes = self._deduction.cells.nodes
        return {nodes[i]: error for i, error in sorted(self._chances.errors.items())}

    @property
    def unsettled(self) -> frozenset[Cell]:
        """The cells whose estimates are too rough to be quoted."""
        return frozenset(cell for cell, error in self.errors.items() if error > SETTLED)

    @cached_property
    def layouts(self) -> int | None:
        """How many layouts fit, if that was asked for."""
        if not self._count_layouts or self.consistent is None:
            return None
        return self._attempt(lambda: self._deduction.layouts, None) if self.consistent else 0

    @cached_property
    def best(self) -> Advice | None:
        """The cell to reveal next, if there is one."""
        advice = self._advice
        if advice and self.wins and advice.win is None and not self.safe:
            advice = advice_from_playouts(advice, self.wins, self)
        if advice and not self.safe and (mine := self._to_mark) is not None:
            first = f"But mark {mention(mine)} first: it is a mine, and may show a clue."
            advice = replace(advice, why=f"{advice.why} {first}")
        return _unflagging(advice, self.position)

    @property
    def _to_mark(self) -> Cell | None:
        """A proved mine whose mark would be checked, and so may spare a guess."""
        if not self.position.variant.checks_marks:
            return None
        unmarked = self.mines - self.position.marks
        return next((c for c in self._proved if c in unmarked), None)

    @cached_property
    def shows(self) -> Mapping[Cell, Mapping[Value, float]]:
        """For each candidate, the chance that it is safe and shows each value. All are exact."""
        found = {cell: self.outlook(cell) for cell in self.candidates}
        return {cell: outlook.shows for cell, outlook in found.items() if outlook}

    @property
    def progress(self) -> Mapping[Cell, float]:
        """For each candidate, the chance that it is safe and then a move is, or the game won."""
        return {cell: self._outlooks[cell].progress for cell in self.shows}

    @property
    def no_shows(self) -> str | None:
        """Why some candidates are left out of `shows` and `progress`, if any are."""
        if len(self.shows) == len(self.candidates):
            return None
        return self._unknowable or self._no_shows or self.stopped or "no layout fits"

    @cached_property
    def _unknowable(self) -> str | None:
        return why_unknowable(self._on_screen)

    def outlook(self, cell: Cell) -> Outlook | None:
        """What a hidden `cell` may show, or None if that is not known."""
        if cell not in self._outlooks and not self._unknowable and cell in self.probabilities:
            self._attempt(lambda: self._count_outlook(cell), None)
        return self._outlooks.get(cell)

    def _count_outlook(self, cell: Cell) -> None:
        try:
            if self.errors:
                raise Undecided
            self._outlooks[cell] = self._outlook_counter.of(cell, 1 - self.probabilities[cell])
        except Unknowable as error:
            self._no_shows = str(error)
        except Undecided:
            self._deadline.check()
            self._no_shows = "the position is too wide to count"

    @cached_property
    def _outlook_counter(self) -> OutlookCounter:
        index = self._deduction.cells.index
        forced = {index[cell]: cell in self.mines for cell in self.safe | self.mines}
        return OutlookCounter(self.position, self._density, self._deadline, forced)

    @cached_property
    def wins(self) -> Mapping[Cell, WinChance]:
        """Each candidate's chance to win, the highest first, if play-outs were asked for."""
        found: dict[Cell, WinChance] = {}
        if (asked := self._playouts) and self.consistent:
            advice = self._advice
            # `best` goes on to reveal every safe cell, so one of them stands for all.
            cells = [advice.cell, *(() if self.safe else advice.runners_up)] if advice else []
            rounds = race(
                self.position,
                cells,
                asked.most,
                self._deadline,
                keep=self.candidates,
                seed=asked.seed,
                jobs=asked.jobs,
            )
            while sharper := self._attempt(lambda: next(rounds, None), None):
                found = sharper
        return found

    @cached_property
    def _advice(self) -> Advice | None:
        if not self.consistent:
            return None
        if self.safe:
            unread = self.position.unread
            safe = [cell for cell in self._proved if cell in self.safe]
            safe.sort(key=unread.__contains__)
            ending = ", if it is still hidden." if safe[0] in unread else "."
            why = f"{mention(safe[0])} is safe{ending}"
            hint = self._easiest if self._easiest and self._easiest.cell in self.safe else None
            hint = hint or Advice(safe[0], None, why, {}, proved=True)
            return advise_safe(self.position, hint, safe, self._deadline)
        barred = self.mines | self.position.unread
        if cells := [cell for cell in self.probabilities if cell not in barred]:
            return self._attempt(
                lambda: advise_guess(self._deduction.model, self, cells, self._deadline), None
            )
        return None

    @cached_property
    def hint(self) -> Advice | None:
        """The easiest safe move, with no `win` and no runners-up, or else the best guess.

        Where marks are checked and no cell is safe, its `action` is to mark a proved mine.
        """
        if self._easiest:
            return _unflagging(self._easiest, self.position)
        if not self.safe and (mine := self._to_mark) is not None:
            forced = self._deduction.proved
            easiest = self._attempt(
                lambda: easiest_mine(self._deduction.model, forced, self._deadline), None
            )
            return easiest or advise_mark(mine)
        return self.best

    @cached_property
    def _easiest(self) -> Advice | None:
        if not self.consistent or ((self._count or not self._engine.complete) and not self.safe):
            return None
        return self._attempt(
            lambda: easiest_safe_cell(
                self._deduction.model, lambda: self._deduction.forced, self._deadline
            ),
            None,
        )

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The steps that prove every forced cell, in order."""
        found: list[Step] = []
        if self.consistent and (self._proved or self.secrets):
            steps = all_steps(self._deduction.model, self._deduction.proved, self._deadline)
            self._attempt(lambda: found.extend(steps), None)
        return tuple(found)

    @cached_property
    def _reasons(self) -> ReasonFinder:
        return ReasonFinder(self._deduction.model, self._deadline)

    @cached_property
    def reasons(self) -> Mapping[Cell, Reason]:
        """Why each forced cell is forced, easiest first."""
        found: dict[Cell, Reason] = {}
        if self.consistent:
            each = ((c, self._reasons.of(c, mine=mine)) for c, mine in self._proved.items())
            self._attempt(lambda: found.update(each), None)
        return dict(sorted(found.items(), key=lambda item: _hardness(item[1])))

    @cached_property
    def conflict_reason(self) -> Reason | None:
        """Why the position is inconsistent, if it is."""
        return (
            self._attempt(lambda: self._reasons.conflict(), None)
            if self.consistent is False
            else None
        )

    @property
    def conflict(self) -> tuple[Cell, ...]:
        """The cells whose clues are in `conflict_reason`: a minimal set that cannot all hold."""
        return self.conflict_reason.numbers if self.conflict_reason else ()

    @property
    def conflict_total(self) -> bool | None:
        """Whether the total takes part in the conflict."""
        return self.conflict_reason.total if self.conflict_reason else None

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key not in _NOT_PICKLED}

    def __repr__(self) -> str:
        if not self.consistent:
            return f"<Analysis: {'undecided' if self.consistent is None else 'inconsistent'}>"
        return f"<Analysis: {len(self.safe)} safe, {len(self.mines)} mines>"


def _unflagging(advice: Advice | None, position: Position) -> Advice | None:
    if advice and advice.cell in position.marks:
        return replace(advice, why=f"{advice.why} Take its flag away first.")
    return advice


def _hardness(reason: Reason) -> tuple[bool, int]:
    return reason.total, len(reason.numbers) + len(reason.groups)
