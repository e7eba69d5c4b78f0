import json
from math import inf
from pathlib import Path
from random import Random

import pytest

from bot.engine.board import read_board
from bot.engine.deals import deal
from bot.engine.rules import automatic_moves, replay
from bot.engine.variants import BELEAGUERED_CASTLE, STREETS_AND_ALLEYS, VARIANTS
from bot.model.findings import Solution, Verdict
from bot.solver import proof, search
from bot.solver.shorten import shorten
from bot.solver.workspace import Workspace
from tests.solver.exhaustive import random_position

# Verdicts of Freecell Solver and Solvitaire, and counts from an exhaustive search.
KNOWN = list(
    map(json.loads, Path(__file__).with_name("known_deals.jsonl").read_text().splitlines())
)
HARD_LOSS = deal(STREETS_AND_ALLEYS, 100101)


def assert_fit_for_hints(position, moves):
    """The line wins, makes auto-play's moves as auto-play would, and never circles."""
    seen = {position}
    for move in moves:
        assert automatic_moves(position)[:1] in ((), (move,))
        position = replay(position, [move])
        assert position not in seen
        seen.add(position)
    assert position.won


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: f"{known['variant']}-{known['deal']}")
def test_agrees_with_other_solvers(known):
    position = deal(VARIANTS[known["variant"]], int(known["deal"]))
    assert search.solve(position, inf).verdict == known["verdict"]
    if "best" in known:
        found = search.best(position, inf)
        assert (found.cards_home, found.proven) == (known["best"], True)


@pytest.mark.parametrize(
    ("variant", "number", "verdict"),
    [
        (BELEAGUERED_CASTLE, 67, Verdict.WINNABLE),  # Freecell Solver's default search misses it.
        (STREETS_AND_ALLEYS, 100048, Verdict.WINNABLE),
        (STREETS_AND_ALLEYS, 100101, Verdict.UNWINNABLE),  # A cheat wins until sixes are sharp.
        (STREETS_AND_ALLEYS, 103819, Verdict.WINNABLE),  # The win can turn on a loose card's suit.
    ],
)
def test_hard_deals(variant, number, verdict):
    assert search.solve(deal(variant, number), inf).verdict is verdict


@pytest.mark.parametrize(("number", "stuck"), [(25, True), (21, True), (2, False), (7, False)])
def test_no_useful_move(workspace, number, stuck):
    assert proof.is_dead_end(workspace, deal(STREETS_AND_ALLEYS, number), inf) is stuck


def test_out_of_time_is_unknown_and_proves_nothing():
    assert search.solve(HARD_LOSS, 1e-9) == Solution(Verdict.UNKNOWN)
    found = search.best(HARD_LOSS, 1e-9)
    assert not found.proven
    assert replay(HARD_LOSS, found.moves).cards_home == found.cards_home


def test_out_of_memory_is_unknown():
    cramped = Workspace(search.kernel(), megabytes=0.5)
    assert proof.decide(cramped, HARD_LOSS, inf).verdict is Verdict.UNKNOWN
    assert proof.decide(cramped, deal(STREETS_AND_ALLEYS, 21), inf).verdict is Verdict.UNWINNABLE


def test_a_won_position_needs_no_moves(variant):
    won = random_position(variant, Random(0), cards=0)
    assert search.solve(won, short=True) == Solution(Verdict.WINNABLE, (), shortest=True)


def test_all_cards_in_one_row(variant):
    position = random_position(variant, Random(0), cards=52, rows=1)
    found = search.best(position, 0.05)
    assert replay(position, found.moves).cards_home == found.cards_home


def test_a_card_that_is_still_needed_stays_out():
    """The only way on puts 4♣ on 5♥, which could go home."""
    position = read_board(
        STREETS_AND_ALLEYS,
        """Foundations: H-4 C-2 D-4 S-4
        : KH QH JH TH 9H 8H 7H 6H 5H
        : 5C 3C 4C
        : 5D 6C 6D 6S KC
        : 5S 7C 7D 7S KD
        : 8C 8D 8S KS
        : 9C 9D 9S QC
        : TC TD TS QD
        : JC JD JS QS""",
    )
    assert automatic_moves(position) == ()
    assert str(search.best(position, inf).moves[0]) == "2 1"


def test_short_lines_are_shorter_and_fit_for_hints(variant):
    cramped, saved = Workspace(search.kernel(), megabytes=2), 0
    for number in range(1, 16):
        position = deal(variant, number)
        first = search.solve(position, inf)
        if first.verdict is Verdict.WINNABLE:
            short = shorten(cramped, position, first, inf)
            assert_fit_for_hints(position, short.moves)
            assert len(short.moves) <= len(first.moves)
            saved += len(first.moves) - len(short.moves)
    assert saved > 20


def test_a_line_that_there_was_no_time_to_shorten_is_fit_for_hints(variant, workspace):
    for number in range(1, 40):
        position = deal(variant, number)
        found = shorten(workspace, position, search.solve(position, inf), deadline=0)
        if found.verdict is Verdict.WINNABLE:
            assert_fit_for_hints(position, found.moves)
            assert not found.shortest
