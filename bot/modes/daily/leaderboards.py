"""Reading a server's leaderboards."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from bot.model.outbox import SentMessage
from bot.model.players import Caller
from bot.model.stats import streak_of
from bot.modes.daily import calendar
from bot.modes.daily.days import current_day, server_of
from bot.modes.daily.ranking_values import Period, Standing
from bot.modes.daily.scoring import struck_key
from bot.modes.daily.store import dailies, posts
from bot.modes.daily.store.standings import Ranking
from bot.modes.daily.values import Day
from bot.store import exclusions
from bot.store.database import Connection, Database

PAGE = 10


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """A page of a ranking, with the caller's own place in it."""

    period: Period
    day: Day
    """The day shown, or a day of the longer period."""
    key: str
    """The same for every look at one period's ranking."""
    days_ago: int
    par: int | None
    page: int
    pages: int
    standings: tuple[Standing, ...]
    own: Standing | None
    around: tuple[Standing, ...]
    """The caller's own standing with those on either side, as far as the page lacks them."""
    adjoins: bool
    """Whether nobody ranks between those and the page."""
    best_days: int
    """How many days the week counts."""
    own_struck: bool
    """Whether the caller's result for the day, or the caller altogether, has been taken off it."""
    server_streak: int


async def server_streak(db: Connection, server_id: int, days: range) -> int:
    """Return the run of days, up to one of these, that someone in the server kept."""
    won = await dailies.days_kept(db, server_id, days[-1])
    return streak_of(won).current if won and won[-1] in days else 0


async def paged(ranking: Ranking, page: int) -> tuple[int, int]:
    """Return the nearest page that a ranking has, and how many it has."""
    pages = max(ceil(await ranking.size() / PAGE), 1)
    return min(max(page, 0), pages - 1), pages


@dataclass(frozen=True)
class Leaderboards:
    """Gives a page of a ranking, with the caller's own place in it."""

    database: Database
    now: Callable[[], int]

    async def page(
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
            standings, own = (
                await ranking.page(page * PAGE, PAGE, days),
                await ranking.of(caller.id, days),
            )
            at = await ranking.offset_of(own) if own else 0
            around = await ranking.page(max(at - 1, 0), 3 if at else 2, days) if own else ()
            return Leaderboard(
                period=period,
                day=shown,
                key=ranking.period,
                days_ago=today.number - shown.number,
                par=daily.par if daily and period.one_day else None,
                page=page,
                pages=pages,
                standings=standings,
                own=own,
                around=tuple(each for each in around if each not in standings),
                adjoins=page * PAGE - 2 <= at <= (page + 1) * PAGE + 1,
                best_days=await dailies.best_days(db, server_id, calendar.week_of(shown)),
                own_struck=own is None
                and (
                    await exclusions.has(db, server_id, caller.id)
                    or (period.one_day and await struck.entry(caller.id) is not None)
                ),
                server_streak=await server_streak(db, server_id, days),
            )

    async def whole(self, board: Leaderboard, server_id: int) -> tuple[Standing, ...]:
        """Return every standing of the ranking that a page is of."""
        async with self.database.read() as db:
            ranking = Ranking(db, server_id, board.key)
            return await ranking.page(0, await ranking.size(), board.day.streak_days(self.now()))

    async def replace_earlier(self, board: Leaderboard, sent: SentMessage) -> None:
        """Have a channel's earlier showings of this leaderboard deleted."""
        async with self.database.write(sent.channel_id) as db:
            await posts.withdraw_leaderboards(db, sent, board.key)
