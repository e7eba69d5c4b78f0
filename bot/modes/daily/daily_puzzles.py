"""Playing a day's three puzzles, in a server or outside one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from bot.model.games import Origin
from bot.model.players import Caller
from bot.model.views import TableView
from bot.modes.daily import calendar, refusals
from bot.modes.daily.days import Days, own_day
from bot.modes.daily.outcomes import PUZZLES
from bot.modes.daily.puzzle_mode import DailyPuzzleMode
from bot.modes.daily.store import puzzles
from bot.modes.daily.values import Day, PuzzleAttempt, PuzzleDay
from bot.modes.daily.visiting import visit
from bot.service.mode import Mode
from bot.service.repository import GameRepository
from bot.service.single_flight import SingleFlight
from bot.solver.pool import Solver
from bot.store.database import NOBODY, Connection, Database


@dataclass(frozen=True)
class DailyPuzzles:
    """Finds each date's puzzles once, and leads a player through them."""

    games: GameRepository
    database: Database
    now: Callable[[], int]
    solver: Solver
    days: Days
    finding: SingleFlight[None] = field(default_factory=SingleFlight)

    async def open(self, caller: Caller, on: date | None = None) -> TableView:
        """Put the day's puzzle that is under way in play, or else the next, or else the last."""
        daily = await self.days.on(caller.server_id, on) if caller.server_id else None
        of, day = (daily.puzzle_day, daily.day) if daily else await self._own_day(caller, on)
        await self._require_found(of)
        async with self.database.write(caller.id) as db:
            if daily:
                await visit(db, caller, daily, self.now())
            ids = await puzzles.game_ids(db, caller.id, of)
            begun = [await self.games.load(db, game_id, caller) for game_id in ids]
            under_way = [at for at, mode in enumerate(begun) if not mode.record.status.over]
            number = under_way[-1] if under_way else min(len(begun), PUZZLES - 1)
            due_at = day.late_until if self.now() < day.closes_at else 0
            if begun and isinstance(first := begun[0], DailyPuzzleMode):
                due_at = first.attempt.due_at
            mode = await self._put_in_play(db, caller, of, number, due_at)
        return await self.games.view(mode)

    async def go_on(self, caller: Caller, game_id: int) -> TableView:
        """Put the puzzle in play that follows one of the caller's."""
        async with self.database.write(caller.id) as db:
            left = await self.games.load_seated(db, game_id, caller)
            if not isinstance(left, DailyPuzzleMode):
                raise refusals.NotADaily
            attempt = left.attempt
            number = attempt.number if attempt.following is None else attempt.following
            mode = await self._put_in_play(db, caller, attempt.of, number, attempt.due_at)
        return await self.games.view(mode)

    async def _put_in_play(
        self, db: Connection, caller: Caller, of: PuzzleDay, number: int, due_at: int
    ) -> Mode:
        if number < len(ids := await puzzles.game_ids(db, caller.id, of)):
            return await self.games.put_in_play(
                db, caller, await self.games.load(db, ids[number], caller)
            )
        puzzle = (await puzzles.load(db, of))[number]
        begun = await self.games.prepare(
            db, caller, DailyPuzzleMode, puzzle.start, None, Origin.EXERCISE
        )
        attempt = PuzzleAttempt(
            of, number, puzzle, due_at, await puzzles.outcomes(db, caller.id, of)
        )
        return await self.games.add(db, caller, DailyPuzzleMode(*begun, self.now(), attempt))

    async def _own_day(self, caller: Caller, on: date | None) -> tuple[PuzzleDay, Day]:
        async with self.database.read() as db:
            of, today = await own_day(db, caller, self.now())
        if on is None:
            return of, today
        if on > today.date:
            raise refusals.NotYet
        if on < calendar.FIRST_DATE:
            raise refusals.BeforeTheFirst(first=calendar.FIRST_DATE)
        return of._replace(date=on), calendar.day_before(today, (today.date - on).days)

    async def _require_found(self, of: PuzzleDay) -> None:
        async with self.database.read() as db:
            known = await puzzles.load(db, of)
        if not known:
            await self.finding.result(of, partial(self._find, of))

    async def _find(self, of: PuzzleDay) -> None:
        found = await self.solver.daily_puzzles(of.variant, of.date)
        async with self.database.write(NOBODY) as db:
            await puzzles.insert(db, of, found)
