from random import Random

from bot.engine.cards import RANK_LETTERS
from bot.engine.deals import deal
from bot.engine.variants import STREETS_AND_ALLEYS
from bot.solver import sieve
from bot.solver.forgiveness import wins


def test_the_sieve_shuffles_as_the_engine_does():
    numbers = Random(0).sample(range(32_000, 10**9), 200) + [10**20 - n for n in range(1, 9)]
    for number, deck in zip(numbers, sieve.decks(numbers), strict=True):
        codes = [RANK_LETTERS[card % 13] + "CSHD"[card // 13] for card in deck]
        rows = deal(STREETS_AND_ALLEYS, number).rows
        assert [[card.code for card in row] for row in rows] == [codes[n::8] for n in range(8)]


def test_the_sieve_keeps_deals_that_are_won_more_often(variant, workspace):
    numbers = range(100_000, 110_000)
    tidy, plain = (
        sum(wins(workspace, deal(variant, number), range(12)) for number in some)
        for some in (sieve.tidiest(variant, numbers, 50), numbers[:50])
    )
    assert tidy > plain
