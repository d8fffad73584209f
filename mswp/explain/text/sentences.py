"""An argument as a teacher would put it: from one clue, by bounds, or else by contradiction."""

from collections.abc import Iterable

from mswp.clues import Clue
from mswp.explain.bounds import BoundsArgument, find_bounds_argument
from mswp.explain.text.bounds import Argument, ConstraintsByKey, describe_bounds
from mswp.explain.text.contradiction import describe_contradiction
from mswp.explain.text.references import References, bracketed, capital, is_count, state
from mswp.explain.text.words import counted, listed
from mswp.inference.constraints import Connectivity, Constraint, ExactCount, Forced, WeightedSum
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL
from mswp.inference.problem import cells_in
from mswp.inference.propagation import Propagator, reduced
from mswp.inference.regions import RegionConstraint
from mswp.inference.secret_variables import cells_only, has_secrets

_LONG = 110  # characters of a premise, after which the conclusion gets a sentence of its own
_FEW_CELLS = 8


class SentenceWriter:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._names = References(evidence)

    def step(
        self,
        parts: ConstraintsByKey,
        found: Forced,
        by: BoundsArgument | None,
        pattern: str | None,
        smallest: bool,
    ) -> str:
        """Premise first."""
        premise, first, sequel = self._argue(parts, found, by)
        early = {cell: mine for cell, mine in found.items() if mine == first} if sequel else found
        named = ""
        if pattern:
            named = f"A {pattern}: " if "corner" in pattern else f"A {pattern} pattern: "
        link = ". So" if len(premise) > _LONG or premise.startswith("if ") else ", so"
        text = f"{capital(named + premise)}{link} {self._names.facts(early)}."
        if len(early) < len(found):
            late = {cell: mine for cell, mine in found.items() if mine != first}
            text += f" That {sequel}, so {self._names.facts(late)}."
        return text if smallest else f"{text} A smaller step may exist."

    def notes(self, keys: Iterable[int]) -> tuple[str, ...]:
        """What the rules of these constraints say, to follow the sentence of a step."""
        return self._names.notes(keys)

    def reason(self, parts: ConstraintsByKey, cell: int, mine: bool) -> str:
        """Verdict first. What single clues show on the way is taken as known, and named last."""
        names, propagator = self._names, Propagator(parts)
        rest, known = dict(parts), dict[int, bool]()
        for key, found in propagator.single_points():
            if cell in found:
                rest = {key: reduced(parts[key], known)}
                break
            known |= found
        else:
            rest = propagator.remaining()
        by = find_bounds_argument(rest, [cell]) if len(rest) > 1 else None
        premise, first, sequel = self._argue(rest, {cell: mine}, by, known)
        if by and sequel and mine != first:
            early = {other: first for other, value in by.forced.items() if value == first}
            premise += f", so {names.facts(early)}, and that {sequel}"
        used = {c: known[c] for c in cells_in(parts[key] for key in rest) if c in known}
        if used and (support := [key for key in parts if key not in rest]):
            premise += f"; {names.facts(used)} because of {names.clues(support)}"
        return f"{names.cells([cell])} is {state(mine)}: {premise}.{bracketed(names.notes(parts))}"

    def conflict(self, parts: ConstraintsByKey) -> str:
        names, others = self._names, [key for key in parts if key != TOTAL]
        clues, sources = names.clues(others), len(self._evidence.model.sources_of(others))
        if TOTAL in parts or not parts:
            mines = counted(self._evidence.model.total or 0, "mine")
            if others:
                text = f"no layout of {mines} fits {clues}{self._held(parts)}"
            elif parts and parts[TOTAL].bounds[0] < 0:
                text = f"more mines are known than the {mines} on the board"
            else:
                text = f"there is no room for {mines} in the hidden cells"
        elif sources > 1:
            text = f"{clues} cannot {'both' if sources == 2 else 'all'} be right"
        elif not isinstance(part := parts[others[0]], ExactCount) or names.needs_place(others[0]):
            text = f"{clues} cannot be met, given the cells that are known"
        elif isinstance(self._evidence.model.sources.get(others[0]), Clue) and not (
            self._evidence.model.constraint(others[0]).cells
        ):
            text = f"no layout at all would show {clues}"
        elif part.mines < 0:
            text = f"{clues} has too many known mines, at {names.cells(names.has(others[0], part))}"
        elif part.mines <= len(part.cells):
            text = f"{clues} cannot be met, given the cells that are known"
        else:
            room = counted(len(part.cells), self._noun(others[0]))
            if known := names.has(others[0], part):
                room = f"{counted(len(known), 'known mine')} and {room}"
            text = f"{clues} has {room}, which is too few"
        return f"{capital(text)}.{bracketed(names.notes(parts))}"

    def _held(self, parts: ConstraintsByKey) -> str:
        """What counts with no cell in common add up to, where that is the whole conflict."""
        others = [part for key, part in parts.items() if key != TOTAL]
        apart = sum(len(part.cells) for part in others) == len(cells_in(others))
        if not (apart and TOTAL in parts and all(map(is_count, others))):
            return ""
        left, held = parts[TOTAL].bounds[0], sum(part.bounds[0] for part in others)
        known = (self._evidence.model.total or 0) - left
        if held > left:
            return f": that takes at least {known + held:,}"
        room = len(parts[TOTAL].cells) - len(cells_in(others))
        return f": that leaves room for at most {known + held + room:,}"

    def _argue(
        self,
        parts: ConstraintsByKey,
        found: Forced,
        by: BoundsArgument | None,
        known: Forced | None = None,
    ) -> Argument:
        if len(parts) == 1:
            ((key, part),) = parts.items()
            if found.items() <= part.forced().items():
                return Argument(self._by_one(key, part, found, known or {}))
        if by and by.needing and by.limiting:
            return describe_bounds(self._names, parts, by)
        cell, mine = next(iter(found.items()))
        consequence = describe_contradiction(self._names, parts, {cell: not mine})
        if has_secrets([cell]):
            return Argument(f"if {self._names.facts({cell: not mine})}, {consequence}")
        if len(found) > 1:
            others = self._names.cells(found.keys() - {cell})
            consequence += f". The same goes for {others}"
        return Argument(f"if {self._names.cells([cell])} were {state(not mine)}, {consequence}")

    def _may_show_mines(self, mines: list[int]) -> bool:
        """Whether the screen may show some of these as known mines, and so not as hidden cells."""
        model = self._evidence.model
        checked = model.position.variant.checks_marks
        return any(checked or cell in model.start.cells for cell in mines)

    def _noun(self, key: int) -> str:
        near = self._evidence.cells.neighbours
        own = 0 <= key < len(near) and self._evidence.model.constraint(key).cells == near[key]
        return "hidden neighbour" if own else "hidden cell"

    def _by_one(self, key: int, part: Constraint, found: Forced, known: Forced) -> str:
        names, said = self._names, self._evidence.model.constraint(key)
        name, room = names.clue(key), len(part.cells)
        if key == TOTAL:
            if part.bounds[0]:
                cells = f"{counted(room, 'cell')} to hold {'them' if room > 1 else 'it'}"
                return f"{names.needs(key, part)}, and only {cells}"
            total = self._evidence.model.total or 0
            return "the board has no mine" if not total else f"no mine is left of the {total:,}"
        has = names.has(key, part) + [cell for cell in said.cells if known.get(cell)]
        if not is_count(said) or self._evidence.model.is_law(key):
            return self._by_condition(key, said, part, found, has)
        if part.bounds[0] == 0:
            mines = "its mine" if said.mines == 1 else f"its {said.mines} mines"
            where = f" at {names.cells(has)}" if len(has) <= 4 else ""
            verb = "touches" if self._noun(key) == "hidden neighbour" else "has"
            return f"{name} already has {mines}{where}" if has else f"{name} {verb} no mine"
        hidden = [cell for cell in said.cells if cell not in self._evidence.revealed]
        if len(hidden) == said.mines and not self._may_show_mines(has):
            return f"{name} has only {counted(said.mines, self._noun(key))}"
        return f"{names.needs(key, part)} and has only {counted(room, 'cell')} left"

    def _by_elimination(self, key: int, said: Constraint, part: Constraint, found: Forced) -> str:
        """For a constraint that cannot be put as a count. It recalls the secrets and the mines."""
        names, settled = self._names, self._evidence.propagator.settled
        earlier = {c: settled[c] for c in said.cells if c in settled and c not in part.cells}
        secrets = {c: value for c, value in earlier.items() if has_secrets([c])}
        if isinstance(said, RegionConstraint):
            return _by_regions(names.clue(key), {mine == said.rule.mine for mine in found.values()})
        recalled = self._evidence.model.secrets.statements(secrets)
        if len(cells := cells_only(earlier)) > _FEW_CELLS:
            recalled.append(f"{len(cells)} of its cells are known")
        elif cells:
            recalled.append(names.facts({cell: earlier[cell] for cell in cells}))
        lead = f"as {listed(recalled, 'facts')}, " if recalled else ""
        return f"{lead}{names.clue(key)} leaves no other choice"

    def _by_condition(
        self, key: int, said: Constraint, part: Constraint, found: Forced, has: list[int]
    ) -> str:
        names, name = self._names, self._names.clue(key)
        if isinstance(said, Connectivity):
            kind = "mines" if said.graph.mine else "safe cells"
            ways = [cell for cell, mine in found.items() if mine == said.graph.mine]
            clauses = [f"some {kind} can join the rest only through {names.cells(ways)}"]
            if cut := found.keys() - ways:
                clauses = [
                    *clauses[: len(ways)],
                    f"{names.cells(cut)} cannot be joined to the {kind}",
                ]
            return f"under {name}, {', and '.join(clauses)}"
        if has_secrets(said.cells) or isinstance(said, RegionConstraint):
            return self._by_elimination(key, said, part, found)
        shows = self._evidence.model.sources[self._evidence.model.source_of(key)]
        if isinstance(said, WeightedSum) and set(said.weights) == {1} and isinstance(shows, Clue):
            room = counted(len(part.cells), "cell")
            so_far = counted(len(has), "mine") if has else "none"
            return f"{name} has {so_far} so far, with {room} left"
        settled = self._evidence.propagator.settled
        safe = [c for c in said.cells if c not in part.cells and settled.get(c) is False]
        given = dict.fromkeys(has, True)
        if self._evidence.model.is_law(key) and (not has or all(found.values())):
            given |= dict.fromkeys(safe, False)
        lead = f"with {names.facts(given, verb=False)}, " if given else ""
        if len(found) == len(part.cells):
            return f"{lead}{name} can be met in only one way"
        claims = [
            f"{verb} at {names.cells(cells, last)}"
            for mine, verb, last in ((False, "allows no mine", "or"), (True, "needs a mine", "and"))
            if (cells := [cell for cell in found if found[cell] == mine])
        ]
        return f"{lead}{name} {', and '.join(claims)}"


def _by_regions(name: str, growing: set[bool]) -> str:
    clauses = []
    if False in growing:
        clauses.append(f"{name} lets a region grow no further")
    if True in growing:
        clauses.append(f"{name} needs a region to grow, which it can in only one way")
    return ", and ".join(clauses)
