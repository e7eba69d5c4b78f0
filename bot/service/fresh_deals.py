"""The deals of dailies and races, which nobody can have seen: drawn ahead, and each used once."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.model.analysis import DealAnalysis, DealKind, FreshDeal
from bot.model.findings import Difficulty
from bot.model.outbox import Shards
from bot.solver.pool import Solver, SolverBusy
from bot.store import analyses, fresh_deals
from bot.store.database import NOBODY, Connection, Database

DEFAULT_RACE = DealKind(DEFAULT_VARIANT, Difficulty.GENTLE)
SPARES = 3
"""How many deals are kept of a kind that was lately asked for, besides those for dailies."""
MOST_AT_ONCE = 60
"""The most deals that one restock draws, so that the next soon sees what has been taken."""
_LATELY_SECONDS = 7 * 24 * 3600


class FreshDeals:
    """Keeps a stock of secret deals in the database, and hands each of them out once."""

    def __init__(self, database: Database, solver: Solver, now: Callable[[], int]) -> None:
        self._database, self._solver, self._now = database, solver, now
        self._asked_at: dict[DealKind, int] = {}

    async def take(self, variant: Variant, level: Difficulty) -> FreshDeal:
        """Return a deal that nobody else gets, with its analysis stored. Never in a transaction.

        With none in stock it draws one, which on a first start waits for the solver to compile.
        """
        kind = DealKind(variant, level)
        self._asked_at[kind] = self._now()
        async with self._database.write(NOBODY) as db:
            if stocked := await fresh_deals.pop(db, kind):
                await _save_analysis(db, variant, stocked)
                return stocked
        drawn = await self._solver.fresh_deal(variant, level)
        async with self._database.write(NOBODY) as db:
            await _save_analysis(db, variant, drawn)
        return drawn

    async def restock(self, shards: Shards, needed: Counter[DealKind]) -> None:
        """Draw spares and the deals that are `needed`, first of the kinds that have fewest left.

        What a solver that is compiling or busy cannot draw is left for the next call.
        """
        await self._solver.loaded()
        if not self._solver.warm:
            return
        with suppress(SolverBusy):
            for kind in (await self._missing(shards, needed))[:MOST_AT_ONCE]:
                drawn = await self._solver.fresh_deal(*kind)
                async with self._database.write(NOBODY) as db:
                    await fresh_deals.insert(db, kind, drawn, shards, self._now())

    async def _missing(self, shards: Shards, needed: Counter[DealKind]) -> list[DealKind]:
        """Return the kind of each deal that the stock lacks, the most urgent first."""
        since = self._now() - _LATELY_SECONDS
        async with self._database.read() as db:
            stock = await fresh_deals.counts(db, shards)
        spares = {kind: SPARES for kind, asked_at in self._asked_at.items() if asked_at > since}
        wanted = Counter({DEFAULT_RACE: 1} | spares) + needed
        places = [(place, kind) for kind in wanted for place in range(stock[kind], wanted[kind])]
        return [kind for _, kind in sorted(places, key=lambda each: each[0])]


async def _save_analysis(db: Connection, variant: Variant, deal: FreshDeal) -> None:
    await analyses.insert(db, variant, deal.number, DealAnalysis.of_win(deal.line, deal.shortest))
