from itertools import pairwise
from math import inf
from random import Random

import pytest

from bot.engine.deals import deal
from bot.engine.position import HOME, Move
from bot.engine.rules import accepts, legal_moves, replay
from bot.engine.variants import CITADEL
from bot.solver import search
from bot.solver.detours import find_detours
from bot.solver.shorten import daily_par
from tests.solver.exhaustive import random_position


def par_of(start, workspace):
    return daily_par(workspace, start, search.solve(start, inf)).moves


def wander(position, count):
    """Random moves that can each be moved back."""
    random, moves = Random(0), []
    for _ in range(count):
        undoable = [
            move
            for move in legal_moves(position)
            if move.target != HOME and accepts(position.after(move), move.source, move.card)
        ]
        moves.append(random.choice(undoable))
        position = position.after(moves[-1])
    return moves


def circle(position, length):
    out = wander(position, length // 2)
    return (*out, *(Move(card, target, source) for card, source, target in reversed(out)))


def check(found, start, moves, par):
    shortest = found[0].first + len(found[0].line)
    assert sum(detour.extra for detour in found) == len(moves) - shortest >= len(moves) - len(par)
    assert all(one.last <= other.first for one, other in pairwise(found))
    for index, detour in enumerate(found):
        assert 0 <= detour.first < detour.last <= len(moves) and detour.extra > 0
        assert replay(start.after(*moves[: detour.first]), detour.line).won
        saved = len(moves) - detour.first - len(detour.line)
        assert saved >= sum(later.extra for later in found[index:])


def test_searching_narrows_the_detours_of_a_long_win(variant, workspace):
    start = deal(variant, 7)
    moves, par = search.solve(start, inf).moves, par_of(start, workspace)
    coarse, fine = (find_detours(workspace, start, moves, par, until) for until in (-inf, inf))
    check(coarse, start, moves, par)
    check(fine, start, moves, par)
    assert sum(d.last - d.first for d in fine) <= sum(d.last - d.first for d in coarse) / 2


def test_in_an_endgame_the_detours_are_exactly_the_moves_that_cost(workspace):
    checked = 0
    for seed in range(30):
        start = random_position(CITADEL, Random(seed), cards=16)
        moves = search.solve(start, inf).moves
        if not moves:
            continue
        wins = [search.solve(start.after(*moves[:n]), inf, short=True) for n in range(len(moves))]
        assert all(win.shortest for win in wins)
        costs = [1 + len(after.moves) - len(before.moves) for before, after in pairwise(wins)]
        found = find_detours(workspace, start, moves, wins[0].moves, inf)
        blamed = [made for detour in found for made in range(detour.first, detour.last)]
        assert blamed == [made for made, cost in enumerate(costs) if cost]
        checked += len(blamed)
    assert checked >= 5


@pytest.mark.parametrize("deadline", [-inf, inf])
def test_circles_in_a_game_of_ten_thousand_moves(workspace, deadline):
    start = deal(CITADEL, 7)
    par = par_of(start, workspace)
    early, late = circle(start.after(*par[:30]), 8), circle(start.after(*par[:50]), 9900)
    moves = par[:30] + early + par[30:50] + late + par[50:]
    found = find_detours(workspace, start, moves, par, deadline)
    check(found, start, moves, par)
    assert [(d.first, d.last, d.extra) for d in found] == [(30, 38, 8), (58, 9958, 9900)]


def test_detours_are_counted_from_a_win_that_beats_par(workspace):
    start = deal(CITADEL, 7)
    short = par_of(start, workspace)
    par = short[:30] + circle(start.after(*short[:30]), 40) + short[30:]
    win = search.solve(start, inf).moves
    moves = win[:30] + circle(start.after(*win[:30]), 100) + win[30:]
    check(found := find_detours(workspace, start, moves, par, inf), start, moves, par)
    assert found[0].first + len(found[0].line) < len(par)


def test_a_game_that_is_not_won_is_refused(workspace):
    start = deal(CITADEL, 7)
    par = par_of(start, workspace)
    with pytest.raises(ValueError, match="must be wins"):
        find_detours(workspace, start, par[:-1], par, inf)
