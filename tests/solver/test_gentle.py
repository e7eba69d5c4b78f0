from random import Random
from statistics import fmean

from bot.engine.cards import RANK_LETTERS
from bot.engine.deals import deal
from bot.engine.variants import CITADEL, STREETS_AND_ALLEYS
from bot.model.findings import Difficulty, Verdict
from bot.solver import search, sieve
from bot.solver.forgiveness import win_share
from bot.solver.gentle import gentle_deals
from bot.solver.starter import starter_deals
from tests import fallible
from tools.deals.gentle import survey
from tools.deals.recovery import recovery_share


def test_every_gentle_deal_is_winnable_and_has_a_short_number(variant):
    numbers = gentle_deals(variant)
    assert len(set(numbers)) == len(numbers) == 700
    assert max(numbers) < 10**9
    assert all(search.solve(deal(variant, n), 30).verdict is Verdict.WINNABLE for n in numbers)


def test_a_player_with_no_part_in_choosing_them_wins_most():
    starts = [deal(STREETS_AND_ALLEYS, n) for n in gentle_deals(STREETS_AND_ALLEYS)[:30]]
    random = Random(0)
    assert sum(start.after(*fallible.play(start, random, 100)).won for start in starts) >= 21


def test_gentle_deals_forgive_more_than_easy_ones(variant, workspace):
    for share in (win_share, recovery_share):
        gentle, easy = (
            fmean(share(workspace, deal(variant, number), 12) for number in numbers[:10])
            for numbers in (gentle_deals(variant), starter_deals(variant, Difficulty.EASY))
        )
        assert gentle > easy


def test_the_sieve_shuffles_as_the_engine_does():
    numbers = Random(0).sample(range(32_000, 10**9), 200) + [10**20 - n for n in range(1, 9)]
    for number, deck in zip(numbers, sieve.decks(numbers), strict=True):
        codes = [RANK_LETTERS[card % 13] + "CSHD"[card // 13] for card in deck]
        rows = deal(STREETS_AND_ALLEYS, number).rows
        assert [[card.code for card in row] for row in rows] == [codes[n::8] for n in range(8)]


def test_the_sieve_keeps_deals_that_are_won_more_often(variant, workspace):
    numbers = range(100_000, 110_000)
    tidy, plain = (
        fmean(win_share(workspace, deal(variant, number), 12) for number in some)
        for some in (sieve.tidiest(variant, numbers, 50), numbers[:50])
    )
    assert tidy > plain


def test_a_survey_repeats_and_finds_forgiving_deals(workspace):
    found = survey(CITADEL, sample=1000, wanted=2)
    assert survey(CITADEL, sample=1000, wanted=2) == found
    assert all(win_share(workspace, deal(CITADEL, number), 48) > 0.7 for number in found)
