"""How a day's results reach the rankings, and leave them again."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.model.games import Result
from bot.modes.daily import calendar
from bot.modes.daily.outcomes import Outcomes
from bot.modes.daily.ranking_values import Entry, Period, Score
from bot.modes.daily.store import dailies, posts
from bot.modes.daily.store.standings import STRUCK, Ranking, entries_in
from bot.modes.daily.values import Daily, Day
from bot.store.database import Connection

_NOTHING = Score(0, 0, 0)


def struck_key(day: Day) -> str:
    """Return the name under which a day's struck entries are kept, in a ranking of their own."""
    return calendar.period_key(Period.TODAY, day) + STRUCK


@dataclass(frozen=True)
class Scoresheet:
    """One daily's entries. It keeps each longer period equal to what its ranked entries make.

    A transaction that changes a player's entry must have called `visits.lock`.
    """

    db: Connection
    daily: Daily
    suffix: str = ""
    """`OUT` for the sheet of a player who is excluded, which nobody is shown."""

    @property
    def ranked(self) -> Ranking:
        return self._ranking(Period.TODAY)

    @property
    def struck(self) -> Ranking:
        return Ranking(self.db, self.daily.server_id, struck_key(self.daily.day) + self.suffix)

    async def enter_puzzles(self, player_id: int, outcomes: Outcomes) -> None:
        if self.daily.ranks_puzzles:
            await self._enter(player_id, lambda entry: entry._replace(outcomes=outcomes))

    async def enter_deal(self, player_id: int, alone: Result, helped: Result | None) -> None:
        await self._enter(player_id, lambda entry: entry._replace(alone=alone, helped=helped))

    async def _enter(self, player_id: int, change: Callable[[Entry], Entry]) -> None:
        """Change the player's entry, and score it afresh. A struck one stays so."""
        ranked = await self.ranked.entry(player_id)
        struck = None if ranked else await self.struck.entry(player_id)
        entry = change(ranked or struck or Entry(_NOTHING))
        entry = entry._replace(
            score=Score(entry.points, 1, entry.alone.moves if entry.alone else 0)
        )
        await (self.struck if struck else self.ranked).put(player_id, entry)
        if not struck:
            await self._carry(player_id, ranked, entry)

    async def strike(self, player_id: int) -> None:
        """Take the player's entry out of every ranking, if it is in them."""
        if entry := await self.ranked.entry(player_id):
            await self.ranked.remove(player_id)
            await self.struck.put(player_id, entry)
            await self._carry(player_id, entry, None)

    async def put_back(self, player_id: int) -> None:
        """Rank the player's entry again, if it is struck."""
        if entry := await self.struck.entry(player_id):
            await self.struck.remove(player_id)
            await self.ranked.put(player_id, entry)
            await self._carry(player_id, None, entry)

    async def _carry(self, player_id: int, old: Entry | None, new: Entry | None) -> None:
        """Carry a change of the day's ranking into the longer periods and the posts."""
        gain = _worth(new, self.daily.par).minus(_worth(old, self.daily.par))
        days = (1 if new else 0) - (1 if old else 0)
        if days or any(gain):
            for period in (Period.MONTH, Period.ALL_TIME):
                await self._ranking(period).add(player_id, gain, days)
            await self._count_week(player_id)
        await posts.refresh_from(self.db, self.daily.server_id, self.daily.day.number)

    async def _count_week(self, player_id: int) -> None:
        db, server_id, week = self.db, self.daily.server_id, calendar.week_of(self.daily.day)
        worths = [
            _worth(*each) for each in await entries_in(db, server_id, player_id, week, self.suffix)
        ]
        worths.sort(key=lambda score: (-score.achieved, -score.unassisted, score.moves))
        best = worths[: await dailies.best_days(db, server_id, week)]
        await (ranking := self._ranking(Period.WEEK)).remove(player_id)
        if best:
            await ranking.add(player_id, Score(*map(sum, zip(*best, strict=True))), len(worths))

    def _ranking(self, period: Period) -> Ranking:
        key = calendar.period_key(period, self.daily.day)
        return Ranking(self.db, self.daily.server_id, key + self.suffix)


def _worth(entry: Entry | None, par: int) -> Score:
    """Return what a day's entry adds to a longer period."""
    if entry is None:
        return _NOTHING
    if entry.alone and entry.alone.won:
        return Score(entry.points, 1, entry.alone.moves - par)
    return Score(entry.points, 0, 0)
