"""Playing a day's three puzzles, in a server or outside one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

from bot.model.games import Origin
from bot.model.players import Caller
from bot.model.views import TableView
from bot.modes.daily import calendar, refusals
from bot.modes.daily.days import Days, own_day
from bot.modes.daily.leftovers import leftover_before, own_leftover
from bot.modes.daily.outcomes import PUZZLES, Outcome
from bot.modes.daily.puzzle_mode import DailyPuzzleMode
from bot.modes.daily.store import puzzles, visits
from bot.modes.daily.values import Day, PuzzleAttempt, PuzzleDay
from bot.modes.daily.visiting import visit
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
            now = self.now()
            if daily:
                await visit(db, caller, daily, now)
                left = await leftover_before(db, self.games, caller, daily, now)
            else:
                left = await own_leftover(db, caller.id, of, now)
            due_at = day.late_until if now < day.closes_at else 0
            await puzzles.extend(db, caller.id, of, due_at)
            ids = await puzzles.game_ids(db, caller.id, of)
            begun = [await self._load(db, caller, game_id) for game_id in ids]
            under_way = [at for at, mode in enumerate(begun) if not mode.record.status.over]
            number = under_way[-1] if under_way else min(len(begun), PUZZLES - 1)
            due_at = begun[0].attempt.due_at if begun else due_at
            mode = await self._put_in_play(db, caller, of, number, due_at)
        return await self.games.view(replace(mode, attempt=replace(mode.attempt, leftover=left)))

    async def go_on(self, caller: Caller, game_id: int) -> TableView:
        """Put the puzzle in play that follows one of the caller's. A missed one begins again."""
        async with self.database.write(caller.id) as db:
            attempt = (await self._load(db, caller, game_id)).attempt
            for each in await puzzles.game_ids(db, caller.id, attempt.of):
                await db.lock(each)
            number = attempt.number if attempt.following is None else attempt.following
            mode = await self._put_in_play(db, caller, attempt.of, number, attempt.due_at)
            if mode.record.status.over and mode.attempt.outcome is Outcome.MISSED:
                mode = await self.games.save(db, mode, mode.taken_back(mode.record.game.retry()))
        return await self.games.view(mode)

    async def _load(self, db: Connection, caller: Caller, game_id: int) -> DailyPuzzleMode:
        mode = await self.games.load_seated(db, game_id, caller)
        if not isinstance(mode, DailyPuzzleMode):
            raise refusals.NotADaily
        return mode

    async def _put_in_play(
        self, db: Connection, caller: Caller, of: PuzzleDay, number: int, due_at: int
    ) -> DailyPuzzleMode:
        if number < len(ids := await puzzles.game_ids(db, caller.id, of)):
            return await self.games.put_in_play(
                db, caller, await self._load(db, caller, ids[number])
            )
        puzzle = (await puzzles.load(db, of))[number]
        begun = await self.games.prepare(
            db, caller, DailyPuzzleMode, puzzle.start, None, Origin.EXERCISE
        )
        outcomes = await puzzles.outcomes(db, caller.id, of)
        here = await visits.in_place(db, caller.id, of, caller.place_id)
        attempt = PuzzleAttempt(of, number, puzzle, due_at, outcomes, visit=here)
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
