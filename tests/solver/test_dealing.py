import time
from itertools import count
from math import inf
from random import Random

import pytest

from bot.engine.deals import deal
from bot.engine.variants import STREETS_AND_ALLEYS
from bot.model.findings import Difficulty, Verdict
from bot.model.levels import LADDER
from bot.solver.levels import BANDS, band_of, starts_well
from bot.solver.proof import decide
from bot.solver.shipped import SHORT_NUMBERS, shipped_deals
from bot.solver.shorten import daily_par
from tests import fallible
from tests.solver.grading import is_of_level

SAMPLE = 40


def test_each_level_has_500_short_numbers_of_its_own(variant):
    levels = [shipped_deals(variant, level) for level in LADDER]
    numbers = {number for level in levels for number in level}
    assert (list(map(len, levels)), len(numbers)) == ([500] * 5, 2500)
    assert all(number in SHORT_NUMBERS for number in numbers)


@pytest.mark.parametrize("level", LADDER)
def test_shipped_deals_are_winnable_and_of_their_level(variant, level, workspace):
    """After a change to the measure, run `tools.make_variant` again."""
    count = 500 if level is Difficulty.GENTLE else 20  # the others take longer to solve
    numbers = Random(0).sample(shipped_deals(variant, level), count)
    starts = [deal(variant, number) for number in numbers]
    assert {decide(workspace, start, inf).verdict for start in starts} == {Verdict.WINNABLE}
    assert all(is_of_level(workspace, start, level) for start in starts[:4])


def test_a_lost_deal_has_no_level(workspace):
    assert band_of(workspace, deal(STREETS_AND_ALLEYS, 21), BANDS) is None


@pytest.mark.parametrize("level", BANDS)
def test_the_first_games_keep_most_deals_of_a_level_and_few_of_any_other(workspace, level):
    of_level, as_they_come = (
        sum(starts_well(workspace, deal(STREETS_AND_ALLEYS, number), level) for number in numbers)
        for numbers in (shipped_deals(STREETS_AND_ALLEYS, level)[:100], range(100_000, 100_100))
    )
    assert of_level >= 70
    assert as_they_come <= 2 or level is Difficulty.HARD  # whose deals may lose every one of them


def test_a_daily_has_the_same_par_however_slow_the_machine(workspace, monkeypatch):
    start = deal(STREETS_AND_ALLEYS, 7)
    win = decide(workspace, start, inf)
    par = daily_par(workspace, start, win)
    assert len(par.moves) < len(win.moves)
    monkeypatch.setattr(time, "monotonic", count(step=60).__next__)
    assert daily_par(workspace, start, win) == par


@pytest.mark.parametrize(("level", "percent"), list(zip(BANDS, (87, 70, 45, 20), strict=True)))
def test_a_player_with_no_part_in_choosing_them_wins_each_levels_share(level, percent):
    numbers = shipped_deals(STREETS_AND_ALLEYS, level)[:SAMPLE]
    games = ((deal(STREETS_AND_ALLEYS, number), Random(number)) for number in numbers)
    won = sum(start.after(*fallible.play(start, random, 100)).won for start, random in games)
    assert 100 * won / SAMPLE == pytest.approx(percent, abs=10)
