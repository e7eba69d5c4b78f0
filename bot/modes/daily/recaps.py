"""What a week's recap says."""

from dataclasses import dataclass
from datetime import date

from bot.modes.daily import calendar
from bot.modes.daily.posts import leaders
from bot.modes.daily.ranking_values import Period, Standing
from bot.modes.daily.store import dailies, recaps
from bot.modes.daily.store.recaps import Award
from bot.modes.daily.store.standings import Ranking
from bot.modes.daily.values import Day
from bot.store.database import Connection

_PLACES, _NAMES, _WEEK = 3, 5, 7


@dataclass(frozen=True, slots=True)
class Recap:
    """A week that has ended, as things stand."""

    sunday: Day
    players: int
    podium: tuple[Standing, ...]
    """Nobody stands on it with no points."""
    usernames: tuple[str, ...]
    """Of those on the podium, for a name that a picture cannot draw."""
    unnamed: int
    """How many more share the last place on the podium."""
    improved: Award | None
    newcomer: Award | None
    streak: Award | None

    @property
    def monday(self) -> date:
        return calendar.week_of(self.sunday)[0]


async def compose_recap(db: Connection, server_id: int, sunday: Day) -> Recap:
    week = calendar.period_key(Period.WEEK, sunday)
    before = calendar.period_key(Period.WEEK, calendar.day_before(sunday, _WEEK))
    days = range(sunday.number - _WEEK + 1, sunday.number + 1)
    ranking = Ranking(db, server_id, week)
    listed, more = await leaders(ranking, _PLACES, _NAMES, days[-1:])
    podium = tuple(each for each in listed if each.points)
    has_a_past, _ = await dailies.neighbours(db, server_id, days[0])  # or all would be newcomers
    return Recap(
        sunday=sunday,
        players=await ranking.size(),
        podium=podium,
        usernames=tuple([await recaps.username(db, server_id, s.player_id) for s in podium]),
        unnamed=more if podium == listed else 0,
        improved=await recaps.most_improved(db, server_id, week, before),
        newcomer=await recaps.best_newcomer(db, server_id, week, days[0]) if has_a_past else None,
        streak=await recaps.longest_streak(db, server_id, week, days),
    )
