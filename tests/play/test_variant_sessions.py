"""Rounds on boards that are not classic: deals, chords, checked marks, and the line protocol."""

import json

import networkx as nx
import pytest

import mswp
from mswp.play import GameSession, first_session

PATH = nx.path_graph(5)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("variant", ["liar", "quad wall"])
def test_the_first_click_deals_a_board_that_needs_no_guess(variant):
    session = first_session("5x5/8", variant=variant, no_guess=True, seed=1)
    assert session.position.variant == mswp.variant(variant)
    session.dig((2, 2))
    assert (2, 2) in session.moves[0].clues
    while not session.outcome:
        session.dig(min(mswp.analyse(session.position).safe))
    assert session.outcome == "won"


def test_a_chord_takes_a_lie_for_a_lie():
    session = GameSession(mswp.Board(PATH, {0, 4}, {1}, clues={1: 2}, variant="liar"))
    session.flag(0)
    session.dig(1)  # a true 2 would not have its flags
    assert 2 in session.position.clues
    doubtful = GameSession(mswp.Board(PATH, {0, 2}, {1}, clues={1: 1}, variant="liar"))
    doubtful.flag(0)
    with pytest.raises(mswp.IllegalMove, match="make no cell safe"):
        doubtful.dig(1)


def test_a_cell_with_no_number_has_no_chord():
    with pytest.raises(mswp.IllegalMove, match="no number"):
        GameSession(mswp.Board(PATH, {0}, {1}, clues={1: None})).dig(1)


def test_a_checked_mark_stays_if_right_and_loses_if_wrong():
    session = GameSession(mswp.Board(PATH, {0, 4}, {1}, variant="checked"))
    session.flag(0)
    with pytest.raises(mswp.IllegalMove, match="known mine"):
        session.flag(0)
    session.flag(2)
    assert (session.outcome, session.hit) == ("lost", 2)


def test_the_protocol_never_gives_a_lie_as_a_number(run):
    result = run("play", "4x4/5", "--variant", "liar", "--seed", 1, input="reveal 1 1\nnonsense\n")
    first, second, refused = answers(result)
    [board] = mswp.generate("4x4/5", variant="liar", first=(1, 1), seed=1)
    assert (first["variant"], first["known"], first["groups"]) == (["liar"], [], [])
    assert second["opened"] == refused["clues"] == {}
    assert second["clues"] == {"1 1": {"kind": "liar", "value": board.clues[1, 1].value}}


def test_the_protocol_gives_groups_and_known_mines(run, monkeypatch):
    board = mswp.Board(PATH, {0, 4}, known={0}, groups=[mswp.Group("end", [3, 4], one_run=True)])
    monkeypatch.setattr("mswp.play.startup.load_played", lambda *_: board)
    group = {"name": "end", "cells": ["3", "4"], "mines": 1, "one_run": True}
    [first] = answers(run("play", "level.txt", input=""))
    assert (first["known"], first["groups"]) == (["0"], [group])
    first, dealt = answers(run("play", "level.txt", "--mines", 4, input="reveal 0\n"))
    assert (first["groups"], dealt["groups"]) == ([], [group | {"mines": 2}])


def test_a_puzzle_shows_only_its_given_clues_and_no_total(run, tmp_path):
    (tmp_path / "p.txt").write_text("H 2 H 1 H")
    moves = "reveal 4 0\nmark 0 0\nmark 2 0\n"
    first, safe, _, last = answers(run("play", tmp_path / "p.txt", input=moves))
    assert (first["total"], first["opened"]) == (None, {"1 0": 2, "3 0": 1})
    assert (safe["opened"], safe["clues"]) == ({}, {"4 0": {"kind": "none", "value": "?"}})
    assert last["outcome"] == "won"
