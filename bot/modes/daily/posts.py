"""What a day's post says."""

from bot.modes.daily import calendar
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.store import dailies
from bot.modes.daily.store.standings import Ranking
from bot.modes.daily.values import Daily, Leaders, MorningPost, Period
from bot.store.database import Connection

_PODIUM_PLACES, _PODIUM_NAMES, _CHAMPIONS, _PLAYERS = 3, 5, 3, 3


async def compose_post(db: Connection, daily: Daily, channel_id: int, now: int) -> MorningPost:
    """Return a day's post as things stand."""
    server_id, day = daily.server_id, daily.day
    days, podium, champions = day.streak_days(now), Leaders(), Leaders()
    if yesterday := await dailies.by_day(db, server_id, day.number - 1):
        ranking = Scoresheet(db, yesterday).ranked
        podium = await leaders(
            ranking, _PODIUM_PLACES, _PODIUM_NAMES, yesterday.day.streak_days(now)
        )
    if day.date.weekday() == 0:
        week = calendar.period_key(Period.LAST_WEEK, calendar.day_in(Period.LAST_WEEK, day))
        champions = await leaders(Ranking(db, server_id, week), 1, _CHAMPIONS, days)
    today = Scoresheet(db, daily).ranked
    named = tuple(s for s in await today.page(0, _PLAYERS, days) if not s.private)
    return MorningPost(
        channel_id=channel_id,
        day=day,
        layout=daily.layout,
        level=daily.level,
        players=Leaders(named, max(await today.size() - len(named), 0)),
        yesterday=yesterday,
        podium=podium.listed,
        unnamed=podium.more,
        champions=champions,
    )


async def leaders(ranking: Ranking, places: int, most: int, days: range) -> Leaders:
    """Return up to `most` of those in the first places, and how many more tie with the last."""
    listed = tuple(s for s in await ranking.page(0, most, days) if s.place <= places)
    return Leaders(listed, await ranking.tied_after(listed[-1]) if len(listed) == most else 0)
