"""How a day's results reach the rankings, and leave them again."""

from dataclasses import dataclass

from bot.modes.daily import calendar
from bot.modes.daily.store import posts
from bot.modes.daily.store.standings import STRUCK, Ranking
from bot.modes.daily.values import Daily, Day, Entry, Period, Score
from bot.store.database import Connection

_LONGER = (Period.WEEK, Period.MONTH, Period.ALL_TIME)
_NOTHING = Score(0, 0, 0)


def struck_key(day: Day) -> str:
    """Return the name under which a day's struck entries are kept, in a ranking of their own."""
    return calendar.period_key(Period.TODAY, day) + STRUCK


@dataclass(frozen=True)
class Scoresheet:
    """One daily's entries. It keeps each longer period equal to the sum of its ranked entries.

    A transaction that changes a player's entry must have locked their game.
    """

    db: Connection
    daily: Daily

    @property
    def ranked(self) -> Ranking:
        return self._ranking(Period.TODAY)

    @property
    def struck(self) -> Ranking:
        return Ranking(self.db, self.daily.server_id, struck_key(self.daily.day))

    async def enter(self, player_id: int, entry: Entry) -> None:
        """Make this the player's entry. One that is struck stays struck."""
        old = await self.ranked.entry(player_id)
        if old is None and await self.struck.entry(player_id):
            await self.struck.put(player_id, entry)
        else:
            await self.ranked.put(player_id, entry)
            await self._carry(player_id, old, entry)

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
            await self.enter(player_id, entry)

    async def _carry(self, player_id: int, old: Entry | None, new: Entry | None) -> None:
        """Carry a change of the day's ranking into the longer periods and the posts."""
        gain = self._worth(new).minus(self._worth(old))
        days = (1 if new else 0) - (1 if old else 0)
        if days or any(gain):
            for period in _LONGER:
                await self._ranking(period).add(player_id, gain, days)
        await posts.refresh_from(self.db, self.daily.server_id, self.daily.day.number)

    def _worth(self, entry: Entry | None) -> Score:
        """Return what an entry adds to a longer period."""
        if entry is None:
            return _NOTHING
        if (result := entry.alone).won:
            return Score(result.cards_home, 1, result.moves - self.daily.par)
        return Score(result.cards_home, 0, 0)

    def _ranking(self, period: Period) -> Ranking:
        return Ranking(self.db, self.daily.server_id, calendar.period_key(period, self.daily.day))
