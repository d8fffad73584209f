from functools import partial

import networkx as nx
import pytest

import enumeration
import mswp
from mswp.explain import guess_remarks
from mswp.inference.deduction import Deduction
from mswp.inference.model import ConstraintModel
from mswp.limits import NEVER
from mswp.play import coach
from mswp.solver.analyser import lazy_analysis
from mswp.solver.hints import steps_to

WALL = b"? ? ? ? ?\n1 1 2 1 1\n0 0 0 0 0\n"


def test_a_hint_is_safe_wherever_a_cell_is(classic, mixed):
    for position, _ in classic[::3] + mixed[::3]:
        analysis = mswp.analyse(position)
        if analysis.safe:
            assert analysis.hint.cell in analysis.safe & set(analysis.hint.steps[-1].safe)
            assert analysis.best.why == analysis.hint.why
        else:
            assert analysis.hint == analysis.best


def test_a_hint_waits_neither_for_chances_nor_for_all_forced_cells(without_kernel, monkeypatch):
    for part in ("forced", "chances"):
        monkeypatch.setattr(Deduction, part, property(lambda _: pytest.fail("it waited")))
    assert mswp.render(lazy_analysis(mswp.load(WALL), NEVER), "hint").startswith("reveal 2 0  # ")


def test_mines_that_are_flagged_and_proved_are_no_news():
    plain, flagged = (mswp.load(b"0 1 %s ?\n0 1 1 ?" % sign) for sign in (b"?", b"F"))
    position = mswp.Position(nx.Graph(["na", "ma", "mb"]), {"n": 1, "m": 1})
    assert [step.mines for step in mswp.analyse(position).hint.steps] == [("a",), ()]
    position = mswp.Position(position.graph, position.numbers, marks="a")
    assert [step.safe for step in mswp.analyse(position).hint.steps] == [("b",)]
    old, new = (mswp.render(mswp.analyse(one, explain=True), "text") for one in (flagged, plain))
    assert "Flagged and proved: 1 mine" in old and "is a mine" not in old
    assert "Mines: (2 0)" in new and "(2 0) is a mine" in new


def test_a_hint_comes_in_stages():
    one, two, three = (coach.hint(mswp.analyse(mswp.load(WALL)), stage) for stage in (1, 2, 3))
    assert one == coach.Message("There is a safe move.")
    assert (two.cell, two.numbers, "(2 0)" in two.text) == (None, ((0, 1), (1, 1)), False)
    assert (three.cell, three.numbers) == ((2, 0), two.numbers)


def test_one_cell_gets_only_the_steps_that_it_needs():
    needed = steps_to(mswp.load(WALL), (4, 0), NEVER)
    assert [(step.safe, step.mines) for step in needed] == [
        (((2, 0),), ()),
        ((), ((1, 0), (3, 0))),
        (((4, 0),), ()),
    ]


def test_the_advice_names_a_fifty_fifty_and_a_cell_that_can_tell_nothing():
    why = mswp.analyse(mswp.load(b"mines: 1\n? ?\n1 1\n0 0\n")).best.why
    assert "unavoidable 50/50 with" in why
    why = mswp.analyse(mswp.Position(nx.star_graph(3), {0: 1})).best.why
    assert why.endswith("It can tell nothing: if it is safe, it shows 0.")
    assert "unavoidable" not in mswp.analyse(mswp.load(b"mines: 2\n? ? ?\n? ? ?\n1 ? ?\n")).best.why


def test_what_is_said_of_guesses_is_true():
    flips = dead = 0
    for position in map(enumeration.random_position, range(500)):
        if not (layouts := enumeration.layouts(position)):
            continue
        graph, nodes, forced = position.graph, list(position.graph), enumeration.forced(position)

        model, found = ConstraintModel(position), [cell for cell in forced if forced[cell]]
        settled, near = partial(guess_remarks.open_counts, model, found), model.cells.neighbours
        for chain in guess_remarks.fifty_fifties(settled(), near):
            cells, flips = {nodes[i] for i in chain}, flips + 1
            for mines in layouts:
                assert (other := mines ^ cells) in layouts
                for cell in graph.nodes - mines - cells:
                    assert len(graph[cell].keys() & mines) == len(graph[cell].keys() & other)
        for cell in set(position.hidden) - forced.keys():
            number = guess_remarks.only_number(settled(), near, nodes.index(cell))
            if number is not None:
                assert {len(graph[cell].keys() & m) for m in layouts if cell not in m} == {number}
                dead += 1
    assert flips > 5 and dead > 20


def test_a_total_that_fits_with_the_flags_added_is_taken_for_the_counter():
    rows = b"mines: %d\nF 1 0 1 F\n1 1 0 1 1\n"
    assert "mines left" in str(reason := mswp.analyse(mswp.load(rows % 0)).conflict_reason)
    assert "--mines 2" in str(reason)
    assert "mines left" not in str(mswp.analyse(mswp.load(rows % 1)).conflict_reason)
