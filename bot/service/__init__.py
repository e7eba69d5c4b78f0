"""One call for each thing that a player does. Plain values in and out, and no front end."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from bot.service.animator import Animator
from bot.service.dailies import Dailies
from bot.service.dealer import Dealer
from bot.service.desk import Desk
from bot.service.hints import Hints
from bot.service.moves import Moves
from bot.service.plans import Plans
from bot.service.players import Players
from bot.service.reviews import Reviews
from bot.service.servers import Servers
from bot.service.statistics import Records
from bot.solver.pool import Solver
from bot.store import open_database


class Service:
    def __init__(self, desk: Desk, animator: Animator) -> None:
        self.now = desk.now
        self.warm_up = desk.solver.start
        self.dealer = Dealer(desk)
        self.moves = Moves(desk)
        self.plans = Plans(desk)
        self.hints = Hints(desk)
        self.reviews = Reviews(desk, animator)
        self.records = Records(desk)
        self.dailies = Dailies(desk, self.dealer)
        self.servers = Servers(desk, self.dailies)
        self.players = Players(desk)

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        location: str,
        *,
        solver: Solver | None = None,
        clock: Callable[[], float] = time.time,
        patience: float = 0.2,
    ) -> AsyncIterator[Self]:
        """The service on a database file or URL. A solver that is passed in is not closed."""
        async with AsyncExitStack() as opened:
            database = await open_database(location)
            opened.push_async_callback(database.close)
            if solver is None:
                solver = Solver()
                opened.push_async_callback(solver.close)
            desk, animator = Desk(database, solver, lambda: int(clock()), patience), Animator()
            service = cls(desk, animator)
            for part in (animator, desk.oracle, service.dailies.drawing):
                opened.push_async_callback(part.close)
            yield service
