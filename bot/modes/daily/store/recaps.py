"""The members who stood out in a week, other than by their place. None is private or excluded."""

from typing import NamedTuple

from bot.store.database import Connection
from bot.store.rows import from_row


class Award(NamedTuple):
    name: str
    username: str
    figure: int


async def most_improved(db: Connection, server_id: int, week: str, before: str) -> Award | None:
    """Return who gained most points on the week before, having played in both."""
    figure = """achieved - (SELECT achieved FROM standings AS earlier WHERE period = :before
        AND server_id = standings.server_id AND player_id = standings.player_id)"""
    return await _best(db, server_id, week, figure, before=before)


async def best_newcomer(db: Connection, server_id: int, week: str, first_day: int) -> Award | None:
    """Return who had most points, of those who had never played here before that day."""
    figure = """CASE WHEN NOT EXISTS (SELECT 1 FROM visits WHERE day < :first_day AND played
        AND server_id = standings.server_id AND player_id = standings.player_id)
        THEN achieved END"""
    return await _best(db, server_id, week, figure, first_day=first_day)


async def longest_streak(db: Connection, server_id: int, week: str, days: range) -> Award | None:
    """Return whose streak was longest on any of these days. One day is not yet a streak."""
    figure = """(SELECT MAX(streak) FROM visits WHERE day BETWEEN :first_day AND :last_day
        AND server_id = standings.server_id AND player_id = standings.player_id AND streak > 1)"""
    return await _best(db, server_id, week, figure, first_day=days[0], last_day=days[-1])


async def username(db: Connection, server_id: int, player_id: int) -> str:
    sql = "SELECT username FROM members WHERE server_id = :server_id AND player_id = :player_id"
    row = await db.one(sql, server_id=server_id, player_id=player_id)
    return row["username"] if row else ""


async def _best(
    db: Connection, server_id: int, week: str, figure: str, **values: object
) -> Award | None:
    row = await db.one(
        f"""SELECT name, username, figure FROM (
            SELECT name, username, achieved, player_id, {figure} AS figure
            FROM standings JOIN members USING (server_id, player_id) JOIN players ON id = player_id
            WHERE server_id = :server_id AND period = :week AND NOT private
        ) AS weekly WHERE figure > 0 ORDER BY figure DESC, achieved DESC, player_id LIMIT 1""",
        server_id=server_id,
        week=week,
        **values,
    )
    return from_row(Award, row) if row else None
