"""What a day's post says."""

from dataclasses import dataclass

from bot.engine.position import Position
from bot.model.findings import Difficulty
from bot.modes.daily.ranking_values import Leaders, Standing
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.store import dailies, settings
from bot.modes.daily.store.standings import Ranking
from bot.modes.daily.values import Daily, Day
from bot.store.database import Connection

_PODIUM_PLACES, _PODIUM_NAMES, _PLAYERS = 3, 5, 3


@dataclass(frozen=True, slots=True)
class MorningPost:
    """What a day's post says, as things stand."""

    channel_id: int
    day: Day
    layout: Position
    level: Difficulty
    players: Leaders
    """Who leads this day. The others are only counted."""
    yesterday: Daily | None
    podium: tuple[Standing, ...]
    unnamed: int
    """How many more share the last place on the podium."""
    ping_role_id: int | None = None


async def compose_post(db: Connection, daily: Daily, channel_id: int, now: int) -> MorningPost:
    """Return a day's post as things stand."""
    server_id, day = daily.server_id, daily.day
    days, podium = day.streak_days(now), Leaders()
    if yesterday := await dailies.by_day(db, server_id, day.number - 1):
        ranking = Scoresheet(db, yesterday).ranked
        podium = await leaders(
            ranking, _PODIUM_PLACES, _PODIUM_NAMES, yesterday.day.streak_days(now)
        )
    today = Scoresheet(db, daily).ranked
    leading = await today.page(0, _PLAYERS, days)
    return MorningPost(
        channel_id=channel_id,
        day=day,
        layout=daily.layout,
        level=daily.level,
        players=Leaders(leading, max(await today.size() - len(leading), 0)),
        yesterday=yesterday,
        podium=podium.listed,
        unnamed=podium.more,
        ping_role_id=(await settings.load(db, server_id)).ping_role_id,
    )


async def leaders(ranking: Ranking, places: int, most: int, days: range) -> Leaders:
    """Return up to `most` of those in the first places, and how many more tie with the last."""
    listed = tuple(s for s in await ranking.page(0, most, days) if s.place <= places)
    return Leaders(listed, await ranking.tied_after(listed[-1]) if len(listed) == most else 0)
