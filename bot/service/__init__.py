"""One call for each thing that a player does. Plain values in and out, and no front end."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Self

from bot.modes.daily.dailies import Dailies
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.past_dailies import PastDailies
from bot.modes.daily.reminders import Reminders
from bot.modes.daily.strikes import Strikes
from bot.modes.learn.exercise_mode import reveal_solution
from bot.modes.learn.lesson_mode import LessonMode, Lessons
from bot.modes.learn.puzzle_mode import PuzzleMode, Puzzles
from bot.modes.plan.mode import PlanMode, Plans
from bot.modes.race.mode import RaceMode
from bot.modes.race.races import Races
from bot.modes.together.mode import SharedTables, TogetherMode
from bot.modes.together.referee import Referee
from bot.service.analyzer import DealAnalyzer
from bot.service.coach import Coach
from bot.service.dealer import Dealer
from bot.service.fresh_deals import FreshDeals
from bot.service.hints import Hints
from bot.service.levels import DealPicker
from bot.service.moves import Moves
from bot.service.outbox import Outbox, SentMessages
from bot.service.players import Players
from bot.service.rate_limiter import RateLimiter
from bot.service.replay_renderer import ReplayRenderer
from bot.service.repository import GameRepository
from bot.service.reviews import Reviews
from bot.service.servers import Servers
from bot.service.solo import SoloMode
from bot.service.statistics import Stats
from bot.solver.pool import Solver
from bot.store import open_database
from bot.store.database import Database

MODES = (SoloMode, PlanMode, DailyMode, PuzzleMode, LessonMode, TogetherMode, RaceMode)


class Service:
    """The whole game as a front end uses it: one attribute for each group of calls."""

    def __init__(
        self, database: Database, solver: Solver, now: Callable[[], int], patience: float
    ) -> None:
        self.database, self.solver, self.now = database, solver, now
        self.analyzer = DealAnalyzer(database, solver, now, patience)
        self.renderer = ReplayRenderer()
        games, limiter = GameRepository(database, self.analyzer, now, MODES), RateLimiter(now)
        picker = DealPicker(database, solver)
        self.fresh_deals = FreshDeals(database, solver, now)
        self.dealer = Dealer(games, picker)
        self.referee = Referee(games, solver)
        games.referees[TogetherMode.name] = self.referee.check
        self.moves = Moves(games, Coach(database, solver))
        self.plans = Plans(games)
        self.solution = partial(reveal_solution, games)
        self.puzzles = Puzzles(games)
        self.lessons = Lessons(games)
        self.shared_tables = SharedTables(games, picker)
        self.races = Races(games, self.fresh_deals)
        self.hints = Hints(games, solver, limiter)
        self.reviews = Reviews(games, solver, limiter, self.renderer)
        self.stats = Stats(games)
        self.dailies = Dailies(games, self.fresh_deals)
        self.servers = Servers(database, now, self.dailies)
        self.past_dailies = PastDailies(games)
        self.strikes = Strikes(database)
        self.reminders = Reminders(database, now)
        self.players = Players(games)
        self.outbox = Outbox(database, now)
        self.messages = SentMessages(database)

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
        """Open the service on a database file or URL. A solver that is passed in is not closed.

        `patience` is how many seconds the end of a game may wait for its par.
        """
        async with AsyncExitStack() as opened:
            database = await open_database(location)
            opened.push_async_callback(database.close)
            if solver is None:
                solver = Solver()
                opened.push_async_callback(solver.close)
            service = cls(database, solver, lambda: int(clock()), patience)
            for part in (
                service.renderer,
                service.analyzer,
                service.referee,
                service.dailies.drawing,
            ):
                opened.push_async_callback(part.close)
            yield service
