"""A player within one server: the name that they go by there, and their streak."""

from typing import NamedTuple

from bot.model.players import Caller
from bot.model.stats import Streak
from bot.modes.daily.ranking_values import ExcludedMember
from bot.store.database import Connection
from bot.store.rows import from_row

STREAK = """(SELECT COALESCE(MAX(streak), 0) FROM visits WHERE server_id = members.server_id
    AND player_id = members.player_id AND day BETWEEN :first_day AND :last_day) AS streak"""
"""A column for a query on `members`: the streak that was last kept between two days."""
_MISNAMED = "server_id = :server_id AND player_id = :player_id AND name <> :name"


class Member(NamedTuple):
    name: str = ""
    streak: Streak = Streak()


async def save(db: Connection, caller: Caller) -> None:
    await db.run(
        """INSERT INTO members (server_id, player_id, name, username)
        VALUES (:server_id, :player_id, :name, :username)
        ON CONFLICT (server_id, player_id) DO UPDATE SET name = :name, username = :username""",
        username=caller.username,
        server_id=caller.server_id,
        player_id=caller.id,
        name=caller.name,
    )


async def save_streak(db: Connection, server_id: int, player_id: int, day: int, run: int) -> None:
    """Store the streak that ends on a day."""
    member = "server_id = :server_id AND player_id = :player_id"
    for sql in (
        f"UPDATE visits SET streak = :run WHERE {member} AND day = :day",
        f"UPDATE members SET best_streak = :run WHERE {member} AND best_streak < :run",
    ):
        await db.run(sql, server_id=server_id, player_id=player_id, day=day, run=run)


async def load(db: Connection, server_id: int, player_id: int, days: range) -> Member:
    """Return a player as the server knows them, with the streak that was last kept in `days`."""
    row = await db.one(
        f"""SELECT name, best_streak, {STREAK} FROM members
        WHERE server_id = :server_id AND player_id = :player_id""",
        server_id=server_id,
        player_id=player_id,
        **streak_days(days),
    )
    return Member(row["name"], Streak(row["streak"], row["best_streak"])) if row else Member()


def streak_days(days: range) -> dict[str, object]:
    """Return the parameters of `STREAK`."""
    return {"first_day": days[0], "last_day": days[-1]}


async def is_misnamed(db: Connection, caller: Caller) -> bool:
    values = {"server_id": caller.server_id, "player_id": caller.id, "name": caller.name}
    return await db.one(f"SELECT 1 FROM members WHERE {_MISNAMED}", **values) is not None


async def rename(db: Connection, caller: Caller) -> None:
    sql = f"UPDATE members SET name = :name WHERE {_MISNAMED}"
    await db.run(sql, server_id=caller.server_id, player_id=caller.id, name=caller.name)


async def excluded(db: Connection, server_id: int) -> list[ExcludedMember]:
    """Return the members who are out of a server's rankings, in a fixed order."""
    rows = await db.all(
        """SELECT exclusions.id, CASE WHEN NOT private THEN name END AS name
        FROM exclusions JOIN members USING (server_id, player_id)
        JOIN players ON players.id = player_id
        WHERE server_id = :server_id ORDER BY exclusions.id""",
        server_id=server_id,
    )
    return [from_row(ExcludedMember, row) for row in rows]
