"""What a better daily result does to the rankings and the streaks."""

from bot.engine.cards import DECK
from bot.engine.game import Game
from bot.model.dailies import Daily, Day, Period, Score
from bot.model.games import GameRecord, Result
from bot.model.tables import Share
from bot.service import calendar
from bot.store import dailies, members, messages, servers
from bot.store.database import Connection
from bot.store.standings import Ranking

_NOTHING = Score(0, 0, 0)


async def current_day(db: Connection, server_id: int, now: int) -> Day:
    """Today in a server, whether or not its deal has been drawn."""
    last = await dailies.latest(db, server_id)
    server = await servers.load(db, server_id)
    return calendar.day_at(now, server.timezone, last.day if last else None)


async def record_result(
    db: Connection, daily: Daily, before: GameRecord, after: GameRecord, now: int
) -> None:
    if after.ranked and after.is_open_daily(now):
        for period in (Period.TODAY, Period.WEEK, Period.MONTH, Period.ALL_TIME):
            old, new = (_score(period, r.result, daily.par) for r in (before, after))
            if old != new or before.result is None:
                ranking = Ranking(db, daily.server_id, calendar.period_key(period, daily.day))
                await ranking.add(after.player_id, Score(*map(int.__sub__, new, old)))
    if after.won and not before.won:
        # Counted afresh, because a late finish can join two runs.
        played = await members.days_played(db, daily.server_id, after.player_id)
        won = [day.number for day in played if day.cards_home == len(DECK)]
        streak = calendar.streak_of(won)
        await members.save_streak(db, daily.server_id, after.player_id, streak, won[-1])
        await dailies.mark_won(db, daily)


async def server_streak(db: Connection, server_id: int, today: Day) -> int:
    won = await dailies.days_won(db, server_id)
    return calendar.streak_of(won).current if won and won[-1] >= today.number - 1 else 0


async def share_of(db: Connection, record: GameRecord) -> Share | None:
    """None unless the game is a daily that has a result."""
    daily, result = record.daily, record.result
    if daily is None or result is None:
        return None
    streak = await members.streak(db, daily.server_id, record.player_id, daily.day.number - 1)
    posted, _ = await messages.load(db, record.id, "result")
    best = Game.from_history(record.game.start, record.best_line)
    entry = await Ranking(db, daily.server_id, calendar.period_key(Period.TODAY, daily.day)).score(
        record.player_id
    )
    ranked = entry == _score(Period.TODAY, result, daily.par)
    foundations = best.position.foundations
    return Share(record.player_name, daily, result, ranked, foundations, streak.current, posted)


def _score(period: Period, result: Result | None, par: int) -> Score:
    if result and period.one_day:
        return Score(result.cards_home, int(not result.assisted), result.moves)
    if result and result.won:
        return Score(1, int(not result.assisted), result.moves - par)
    return _NOTHING
