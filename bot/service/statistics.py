"""A player's history and statistics."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta

from bot.engine.cards import DECK
from bot.engine.variants import VARIANTS
from bot.model.findings import Verdict
from bot.model.games import Origin, PastGame
from bot.model.players import Caller
from bot.model.stats import DailyCalendar, Statistics, Streak, Tally
from bot.service import calendar, scoring
from bot.service.desk import Desk
from bot.store import games, history, members

_CALENDAR_SPAN = timedelta(weeks=5)
_MOST_STUDIES = 20  # deals to catch up on in one request


@dataclass(frozen=True)
class Records:
    desk: Desk

    async def history(self, player_id: int) -> list[PastGame]:
        """The games that count, latest first."""
        async with self.desk.database.read() as db:
            return await history.past_games(db, player_id, self.desk.now())

    async def statistics(self, player: Caller) -> Statistics:
        past = await self.history(player.id)
        # A deal is studied as it is dealt. One that was missed may yet turn out to be no loss.
        if unstudied := [game for game in past if game.verdict is Verdict.UNKNOWN]:
            for game in unstudied[:_MOST_STUDIES]:
                async with self.desk.database.read() as db:
                    record = await games.by_id(db, game.id)
                if record:
                    await self.desk.oracle.study(record, self.desk.patience)
            past = await self.history(player.id)
        days = await self._calendar(player.id, player.server_id) if player.server_id else None
        return summarise(player.name, past[::-1], days)

    async def _calendar(self, player_id: int, server_id: int) -> DailyCalendar:
        async with self.desk.database.read() as db:
            today = await scoring.current_day(db, server_id, self.desk.now())
            played = await members.days_played(db, server_id, player_id)
            streak = await members.streak(db, server_id, player_id, today.number - 1)
        recent = {d.date: d.cards_home for d in played if today.date - d.date < _CALENDAR_SPAN}
        return DailyCalendar(today.date, recent, streak)


def summarise(name: str, past: list[PastGame], days: DailyCalendar | None) -> Statistics:
    """Add up games that are given oldest first."""
    winnable = [game for game in past if not game.unwinnable]
    counted = [game for game in winnable if not game.planned]
    won = [number for number, game in enumerate(counted) if game.result.won]
    streak = calendar.streak_of(won)
    cards_home = Counter(game.result.cards_home for game in counted)
    return Statistics(
        name=name,
        total=_tally(counted),
        by_variant=_tallies(counted, (v.name for v in VARIANTS.values()), lambda g: g.variant.name),
        by_difficulty=_tallies(counted, (origin.value for origin in Origin), lambda g: g.origin),
        planned=_tally([game for game in winnable if game.planned]),
        best_planned=max((game.result.cards_home for game in past if game.planned), default=0),
        streak=streak if counted and counted[-1].result.won else Streak(0, streak.best),
        best_against_par=min(
            (game.result.moves - game.par for game in counted if game.result.won and game.par),
            default=None,
        ),
        cards_home=tuple(cards_home[count] for count in range(len(DECK) + 1)),
        unwinnable=len(past) - len(winnable),
        calendar=days,
    )


def _tally(past: list[PastGame]) -> Tally:
    wins = [game for game in past if game.result.won]
    unassisted = sum(not game.result.assisted for game in wins)
    return Tally(len(past), len(wins), unassisted, sum(game.clean for game in wins))


def _tallies(
    past: list[PastGame], groups: Iterable[str], group_of: Callable[[PastGame], str]
) -> dict[str, Tally]:
    tallies = {group: _tally([g for g in past if group_of(g) == group]) for group in groups}
    return {group: tally for group, tally in tallies.items() if tally.games}
