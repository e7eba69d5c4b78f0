"""The daily deal: drawing it, playing it, and its leaderboards."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil

from bot.engine.deals import deal
from bot.model.games import Origin
from bot.model.players import ONLOOKER, Caller
from bot.model.stats import streak_of
from bot.model.views import TableView
from bot.modes.daily import calendar, refusals
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.scoring import struck_key
from bot.modes.daily.store import dailies, members, reminders, settings
from bot.modes.daily.store.reminders import Membership
from bot.modes.daily.store.standings import Ranking
from bot.modes.daily.values import LATE_SECONDS, Attempt, Daily, Day, Leaderboard, Period, Share
from bot.service.errors import require_name
from bot.service.fresh_deals import FreshDeals
from bot.service.repository import GameRepository
from bot.service.single_flight import SingleFlight
from bot.store import servers, spent
from bot.store.database import Connection, Database

PAGE = 10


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


async def server_streak(db: Connection, server_id: int, days: range) -> int:
    """Return for how many days running someone in the server had won, by one of these days."""
    won = await dailies.days_won(db, server_id, days[-1])
    return streak_of(won).current if won and won[-1] in days else 0


async def paged(ranking: Ranking, page: int) -> tuple[int, int]:
    """Return the nearest page that a ranking has, and how many it has."""
    pages = max(ceil(await ranking.size() / PAGE), 1)
    return min(max(page, 0), pages - 1), pages


@dataclass(frozen=True)
class Dailies:
    """Draws each server's deal of the day, seats players at it, and reads its leaderboards."""

    games: GameRepository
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

    async def play(self, caller: Caller) -> TableView:
        """Put the caller's attempt at today's deal in play, starting it if they have none."""
        daily = await self.today(server_of(caller))
        now, today = self.now(), daily.day.number
        async with self.database.write(caller.id) as db:
            attempts = await dailies.attempts_in(db, daily.server_id, caller.id, now - LATE_SECONDS)
            if today in attempts:
                mode = await self._load(db, attempts[today], caller)
                mode = await self.games.put_in_play(db, caller, mode)
            else:
                mode = await self._begin(db, caller, daily)
            await members.save(db, caller)
            await reminders.mark_active(db, member := Membership(caller.id, daily.server_id), now)
            if mode.seat.preferences.remind:
                await reminders.schedule(db, member, now)
            late_id = attempts.get(today - 1)
            if late_id and (await self._load(db, late_id, caller)).is_late:
                mode = replace(mode, attempt=replace(mode.attempt, unfinished=late_id))
        return await self.games.view(mode)

    async def share(self, caller: Caller, game_id: int) -> Share:
        async with self.database.read() as db:
            mode = await self._load(db, game_id, caller)
            share = await mode.share(db)
        if share is None:
            raise refusals.NothingToShare
        if share.daily.server_id != caller.server_id:
            raise refusals.SharedElsewhere
        require_name(caller, mode.seat.preferences)
        return share

    async def result_of(self, game_id: int) -> Share | None:
        """Return anyone's daily result as it is shared, or None if the game has none."""
        async with self.database.read() as db:
            mode = await self.games.load(db, game_id, ONLOOKER)
            return await mode.share(db) if isinstance(mode, DailyMode) else None

    async def leaderboard(
        self, caller: Caller, period: Period, page: int = 0, day: int | None = None
    ) -> Leaderboard:
        """Return a page of a period's ranking: by default, the period as it is meant today.

        With `day`, it is the period that holds the day of that number.
        """
        server_id, now = server_of(caller), self.now()
        async with self.database.read() as db:
            today = await current_day(db, server_id, now)
            shown = calendar.day_in(period, today)
            if day is not None:
                shown = calendar.day_before(today, today.number - min(day, today.number))
            daily = await dailies.by_day(db, server_id, shown.number)
            shown = daily.day if daily else shown
            if period.one_day:
                period = Period.TODAY if shown.number == today.number else Period.YESTERDAY
            ranking = Ranking(db, server_id, calendar.period_key(period, shown))
            struck = Ranking(db, server_id, struck_key(shown))
            page, pages = await paged(ranking, page)
            days = shown.streak_days(now)
            return Leaderboard(
                period=period,
                day=shown,
                days_ago=today.number - shown.number,
                par=daily.par if daily and period.one_day else None,
                page=page,
                pages=pages,
                standings=await ranking.page(page * PAGE, PAGE, days),
                own=await ranking.of(caller.id, days),
                own_struck=period.one_day and await struck.entry(caller.id) is not None,
                server_streak=await server_streak(db, server_id, days),
            )

    async def _load(self, db: Connection, game_id: int, caller: Caller) -> DailyMode:
        mode = await self.games.load_seated(db, game_id, caller)
        if not isinstance(mode, DailyMode):
            raise refusals.NotADaily
        return mode

    async def _begin(self, db: Connection, caller: Caller, daily: Daily) -> DailyMode:
        record, seat = await self.games.prepare(
            db, caller, DailyMode, daily.layout, daily.deal, Origin.DAILY
        )
        attempt = Attempt(daily, not await spent.is_spent(db, daily.deal, caller.id))
        return await self.games.add(db, caller, DailyMode(record, seat, self.now(), attempt))

    async def _draw(self, server_id: int) -> Daily:
        async with self.database.read() as db:
            server = await settings.load(db, server_id)
            day = await current_day(db, server_id, self.now())
        variant, level = server.variant, server.level or calendar.level(day)
        fresh = await self.fresh_deals.take(variant, level)
        async with self.database.write(server_id) as db:
            day = await current_day(db, server_id, self.now())
            if drawn_elsewhere := await dailies.by_day(db, server_id, day.number):
                return drawn_elsewhere
            layout = deal(variant, fresh.number)
            daily = Daily(server_id, day, fresh.number, layout, fresh.par, level)
            await servers.ensure(db, server_id)
            await dailies.insert(db, daily)
        return daily


def server_of(caller: Caller) -> int:
    """Return the id of the caller's server, or refuse."""
    if caller.server_id is None:
        raise refusals.NoServer
    return caller.server_id
