from math import inf
from random import Random

from bot.engine.deals import deal
from bot.engine.position import Move
from bot.engine.rules import accepts, legal_moves, replay
from bot.engine.variants import STREETS_AND_ALLEYS
from bot.model.findings import TurningPoint, Verdict
from bot.solver import search
from bot.solver.turning import Bisection
from bot.solver.workspace import Workspace
from tests import fallible

DEAL_7 = deal(STREETS_AND_ALLEYS, 7)


def test_finds_the_first_lost_position_of_fallible_games(variant, workspace):
    random, turned = Random(variant.key), 0
    for number in range(1, 25):
        start = deal(variant, number)
        moves = fallible.play(start, random, sight=1)
        point = Bisection(start, moves).narrow(workspace, inf)
        verdicts = [
            search.solve(start.after(*moves[:made]), inf).verdict for made in range(len(moves) + 1)
        ]
        winnable = verdicts.count(Verdict.WINNABLE)
        assert verdicts[winnable:] == [Verdict.UNWINNABLE] * (len(verdicts) - winnable)
        assert point.last_winnable == (winnable - 1 if winnable else None)
        assert point.first_lost == (winnable if winnable < len(verdicts) else None)
        if winnable:
            assert replay(start, moves[: winnable - 1] + point.line).won
        turned += point.exact
        if turned == 3:
            return
    raise AssertionError("Too few games were thrown away.")


def test_a_won_game_is_winnable_to_its_end(workspace):
    moves = search.solve(DEAL_7, inf).moves
    assert Bisection(DEAL_7, moves).narrow(workspace, inf) == TurningPoint(len(moves), None)


def test_ten_thousand_moves_to_and_fro(workspace):
    line = search.solve(DEAL_7, inf).moves
    positions = [DEAL_7.after(*line[:made]) for made in range(len(line))]
    made, there = next(
        (made, move)
        for made, position in enumerate(positions)
        for move in legal_moves(position)
        if move.target.kind == "row" and accepts(position.after(move), move.source, move.card)
    )
    moves = line[:made] + (there, Move(there.card, there.target, there.source)) * 5000
    point = Bisection(DEAL_7, moves).narrow(workspace, inf)
    assert (point.last_winnable, point.first_lost) == (len(moves), None)


def test_what_is_undecided_stays_open_for_a_larger_search(workspace):
    bisection = Bisection(deal(STREETS_AND_ALLEYS, 100101), ())
    cramped = Workspace(search.kernel(), megabytes=0.5)
    assert bisection.narrow(cramped, inf) == TurningPoint(None, None)
    assert not bisection.settled
    assert bisection.narrow(workspace, inf) == TurningPoint(None, 0)
    assert bisection.settled
