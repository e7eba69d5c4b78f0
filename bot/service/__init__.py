"""One call for each thing that a player does. Plain values in and out, and no front end."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from bot.model.outbox import Shards
from bot.service.analyzer import DealAnalyzer
from bot.service.coach import Coach
from bot.service.dealer import Dealer
from bot.service.exercises import Solutions
from bot.service.feature import Feature, Features, Shared
from bot.service.fresh_deals import FreshDeals
from bot.service.hints import Hints
from bot.service.last_reports import LastReports
from bot.service.levels import DealPicker
from bot.service.moves import Moves
from bot.service.outbox import Outbox, SentMessages
from bot.service.players import Players
from bot.service.rate_limiter import RateLimiter
from bot.service.replay_renderer import ReplayRenderer
from bot.service.repository import GameRepository
from bot.service.reviews import Reviews
from bot.service.servers import Servers
from bot.service.solo import SoloFeature
from bot.service.statistics import Stats
from bot.solver.pool import Solver
from bot.store import open_database
from bot.store.database import Database


class Service:
    """The whole game as a front end uses it: one attribute for each group of calls."""

    def __init__(
        self,
        kinds: Iterable[type[Feature]],
        database: Database,
        solver: Solver,
        now: Callable[[], int],
        patience: float,
    ) -> None:
        kinds = (SoloFeature, *kinds)
        self.database, self.solver, self.now = database, solver, now
        modes = [mode for kind in kinds for mode in kind.modes]
        self.analyzer = analyzer = DealAnalyzer(database, solver, now, patience, modes)
        self.renderer, self.fresh_deals = ReplayRenderer(), FreshDeals(database, solver, now)
        games = GameRepository(database, analyzer, now, modes)
        picker, limiter = DealPicker(database), RateLimiter(now)
        shared = Shared(database, now, solver, analyzer, games, picker, self.fresh_deals)
        self.features = features = Features(kind(shared) for kind in kinds)
        self.dealer = Dealer(games, database, now, analyzer, picker, features)
        self.moves = Moves(games, database, Coach(database, solver), features, LastReports(now))
        self.hints = Hints(games, database, analyzer, solver, limiter, features)
        self.reviews = Reviews(games, database, analyzer, solver, limiter, self.renderer)
        self.solutions = Solutions(games, database)
        self.stats = Stats(games, database, now, analyzer, features)
        self.players = Players(database, now, features)
        self.servers = Servers(database, now, features)
        self.outbox = Outbox(database, now)
        self.messages = SentMessages(database)

    async def draw_ahead(self, shards: Shards) -> None:
        """Stock the fresh deals that these shards are going to need."""
        async with self.database.read() as db:
            needs = [await feature.deals_needed(db, shards) for feature in self.features]
        await self.fresh_deals.restock(shards, sum(needs, Counter()))

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        location: str,
        features: Iterable[type[Feature]],
        *,
        solver: Solver | None = None,
        clock: Callable[[], float] = time.time,
        patience: float = 0.2,
    ) -> AsyncIterator[Self]:
        """Open the service on a database file or URL. A solver that is passed in is not closed.

        `patience` is how many seconds the end of a game may wait for its par.
        """
        async with AsyncExitStack() as opened:
            database = await open_database(location)
            opened.push_async_callback(database.close)
            if solver is None:
                solver = Solver()
                opened.push_async_callback(solver.close)
            service = cls(features, database, solver, lambda: int(clock()), patience)
            opened.push_async_callback(service.renderer.close)
            opened.push_async_callback(service.analyzer.close)
            for feature in service.features:
                opened.push_async_callback(feature.close)
            yield service
