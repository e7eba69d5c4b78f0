"""A server's days: which it is, and drawing the deal of each."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from bot.engine.deals import deal
from bot.model.players import Caller
from bot.modes.daily import calendar, refusals
from bot.modes.daily.store import dailies, reminders, settings
from bot.modes.daily.values import Daily, Day, PuzzleDay
from bot.service.fresh_deals import FreshDeals
from bot.service.single_flight import SingleFlight
from bot.store import servers
from bot.store.database import Connection, Database


def server_of(caller: Caller) -> int:
    """Return the id of the caller's server, or refuse."""
    if caller.server_id is None:
        raise refusals.NoServer
    return caller.server_id


async def current_day(db: Connection, server_id: int, now: int) -> Day:
    """Return today in a server, whether or not its deal has been drawn."""
    last = await dailies.latest(db, server_id)
    server = await settings.load(db, server_id)
    return calendar.day_at(now, server.timezone, last.day if last else None)


async def dealt_on(db: Connection, server_id: int, day: int) -> Daily:
    """Return a server's daily of that day's number, or refuse."""
    daily = await dailies.by_day(db, server_id, day)
    if daily is None:
        raise refusals.NeverDealt
    return daily


async def puzzle_day(db: Connection, server_id: int, now: int) -> tuple[PuzzleDay, Day]:
    """Return which puzzles a server has today, and that day, without dealing it."""
    server, last = await settings.load(db, server_id), await dailies.latest(db, server_id)
    day = calendar.day_at(now, server.timezone, last.day if last else None)
    return last.puzzle_day if last and last.day == day else PuzzleDay(day.date, server.variant), day


async def own_day(db: Connection, caller: Caller, now: int) -> tuple[PuzzleDay, Day]:
    """Return the same for a caller. Outside a server, it is that of their last."""
    last_played_in = next(reversed(await reminders.activity(db, caller.id)), 0)
    return await puzzle_day(db, caller.server_id or last_played_in, now)


@dataclass(frozen=True)
class Days:
    """Draws each server's deal of a day, when it is first asked for."""

    database: Database
    now: Callable[[], int]
    fresh_deals: FreshDeals
    drawing: SingleFlight[Daily] = field(default_factory=SingleFlight)

    async def today(self, server_id: int) -> Daily:
        """Return the server's deal for today, drawn now if nobody has asked before."""
        async with self.database.read() as db:
            daily = await dailies.latest(db, server_id)
        if daily and self.now() < daily.day.closes_at:
            return daily
        return await self.drawing.result(server_id, partial(self._draw, server_id))

    async def on(self, server_id: int, wanted: date | None) -> Daily:
        """Return the server's daily of any date since its first. None is today."""
        today = await self.today(server_id)
        if wanted in (None, today.day.date):
            return today
        assert wanted
        async with self.database.read() as db:
            earlier, later = await dailies.by_date(db, server_id, wanted)
        if later is None:
            raise refusals.NotYet
        if earlier is None:
            raise refusals.BeforeTheFirst(first=later.day.date)
        if earlier.day.date == wanted:
            return earlier
        if day := calendar.day_between(earlier.day, later.day, wanted):
            return await self.drawing.result(
                (server_id, wanted), partial(self._draw, server_id, day)
            )
        raise refusals.NeverDealt

    async def span(self, caller: Caller) -> tuple[date, date]:
        """Return the first date that the caller can catch up on, and today's."""
        async with self.database.read() as db:
            _, today = await own_day(db, caller, self.now())
            if caller.server_id is None:
                return calendar.FIRST_DATE, today.date
            _, first = await dailies.by_date(db, caller.server_id, date.min)
        return first.day.date if first else today.date, today.date

    async def _draw(self, server_id: int, past: Day | None = None) -> Daily:
        """Deal today, or a day that passed with nobody asking."""
        async with self.database.read() as db:
            server = await settings.load(db, server_id)
            day = past or await current_day(db, server_id, self.now())
        variant, level = server.variant, server.level or calendar.level(day)
        fresh = await self.fresh_deals.take(variant, level)
        async with self.database.write(server_id) as db:
            day = past or await current_day(db, server_id, self.now())
            if drawn_elsewhere := await dailies.by_day(db, server_id, day.number):
                return drawn_elsewhere
            layout = deal(variant, fresh.number)
            daily = Daily(server_id, day, fresh.number, layout, fresh.par, level)
            await servers.ensure(db, server_id)
            await dailies.insert(db, daily)
        return daily
