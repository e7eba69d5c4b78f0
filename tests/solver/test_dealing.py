import time
from itertools import count
from math import inf
from random import Random

import pytest

from bot.engine.deals import deal
from bot.engine.variants import CITADEL, STREETS_AND_ALLEYS
from bot.model.findings import Difficulty
from bot.solver.dealer import appraise
from bot.solver.difficulty import LEVELS, level_of
from bot.solver.shorten import daily_par
from bot.solver.starter import starter_deals
from tests import fallible
from tools.deals.starter import survey


@pytest.mark.parametrize("level", LEVELS)
def test_shipped_deals_are_winnable_and_of_their_level(variant, level, workspace):
    """After a change to the rating, run `tools.make_variant` again."""
    shipped = starter_deals(variant, level)
    assert len(set(shipped)) >= 300
    for number in Random(0).sample(shipped, 15):
        assert level_of(appraise(workspace, variant, number, inf).hardness) is level


def test_a_lost_deal_has_no_rating(workspace):
    assert appraise(workspace, STREETS_AND_ALLEYS, 21, inf) is None


def test_a_daily_has_the_same_par_however_slow_the_machine(workspace, monkeypatch):
    _, start, win, _ = appraise(workspace, STREETS_AND_ALLEYS, 7, inf)
    par = daily_par(workspace, start, win)
    assert len(par.moves) < len(win.moves)
    monkeypatch.setattr(time, "monotonic", count(step=60).__next__)
    assert daily_par(workspace, start, win) == par


def test_another_player_wins_more_easy_deals_than_hard_ones():
    def wins(level):
        starts = [deal(CITADEL, number) for number in starter_deals(CITADEL, level)[:15]]
        return sum(start.after(*fallible.play(start, Random(0))).won for start in starts)

    assert wins(Difficulty.EASY) >= wins(Difficulty.HARD) + 6


def test_a_survey_sorts_deals_into_distinct_levels():
    found = survey(CITADEL, sample=100)
    assert found["scale"] == sorted(found["scale"])
    numbers = [number for level in LEVELS for number in found[level]]
    assert len(set(numbers)) == len(numbers)
    assert all(10 <= len(found[level]) <= 35 for level in LEVELS)
