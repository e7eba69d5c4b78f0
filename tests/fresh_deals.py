"""Ways for a test to get the deals of dailies and races without the cost of drawing them."""

from bot.engine.deals import deal
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.analysis import DealKind, FreshDeal
from bot.model.findings import Difficulty
from bot.model.outbox import Shards
from bot.service.fresh_deals import FreshDeals
from bot.solver import fresh, search
from bot.store import fresh_deals
from bot.store.database import NOBODY


def any_winnable(workspace, variant, level):
    """Takes the place of an attempt at a deal below expert."""
    return fresh.attempt(workspace, variant, Difficulty.ANY)


def always_deal(monkeypatch, number):
    """Put every daily and race of this process on one known deal."""

    async def take(_, variant, level):
        return FreshDeal(number, search.solve(deal(variant, number), 30).moves, shortest=False)

    monkeypatch.setattr(FreshDeals, "take", take)


async def stock(database, numbers, level=Difficulty.GENTLE, variant=DEFAULT_VARIANT):
    """Make these winnable deals the next that are taken, in this order, by any process."""
    wins = [search.solve(deal(variant, number), 30).moves for number in numbers]
    async with database.write(NOBODY) as db:
        for order, (number, win) in enumerate(zip(numbers, wins, strict=True)):
            drawn = FreshDeal(number, win, shortest=False)
            await fresh_deals.insert(db, DealKind(variant, level), drawn, Shards(), order)
