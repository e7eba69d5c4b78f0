"""Which day each player was last reminded of, and how a reminder reaches them."""

from typing import NamedTuple

from bot.model.outbox import Topic, shard_key
from bot.modes.daily.values import DailyKind
from bot.store import outbox
from bot.store.database import Connection

_OF_MEMBER = "server_id = :server_id AND player_id = :player_id"


class Membership(NamedTuple):
    """A player in a server."""

    player_id: int
    server_id: int

    @property
    def topic(self) -> Topic:
        return Topic(DailyKind.REMINDER, *self)


class Reminding(NamedTuple):
    """What decides whether a member is reminded."""

    active_at: int
    """When they last opened this server's daily, or asked for reminders of it."""
    reminded_for: int
    """The close of the last day that they were reminded of, in any server."""
    reminded_at: int
    unsent_in: int | None
    """The server of that reminder, until Discord has taken it."""
    dm_channel_id: int | None


async def mark_active(db: Connection, member: Membership, now: int) -> None:
    sql = f"UPDATE members SET active_at = :now WHERE {_OF_MEMBER}"
    await db.run(sql, now=now, **member._asdict())


async def schedule(db: Connection, member: Membership, at: int) -> None:
    await outbox.schedule(db, member.topic, at, member.server_id, shard_key(member.server_id))


async def activity(db: Connection, player_id: int) -> dict[int, int]:
    """Return when the player was last active in each server's daily, the latest last."""
    sql = "SELECT server_id, active_at FROM members WHERE player_id = :id ORDER BY active_at"
    return {row["server_id"]: row["active_at"] for row in await db.all(sql, id=player_id)}


async def load(db: Connection, member: Membership) -> Reminding | None:
    """Return None unless the member wants reminders."""
    row = await db.one(
        f"""SELECT active_at, reminded_for, reminded_at, reminding AS unsent_in, dm_channel_id
        FROM members JOIN players ON id = player_id WHERE {_OF_MEMBER} AND remind""",
        **member._asdict(),
    )
    return Reminding._make(row[name] for name in Reminding._fields) if row else None


async def has_kept(db: Connection, member: Membership, day: int) -> bool:
    """Whether the member has kept their streak on that day."""
    sql = f"SELECT 1 FROM visits WHERE {_OF_MEMBER} AND day = :day AND streak > 0"
    return await db.one(sql, day=day, **member._asdict()) is not None


async def reserve(db: Connection, member: Membership, closes_at: int, now: int) -> None:
    """Make this server's the player's one reminder of the day."""
    sql = """UPDATE players
        SET reminded_for = :closes_at, reminded_at = :now, reminding = :server_id
        WHERE id = :player_id"""
    await db.run(sql, closes_at=closes_at, now=now, **member._asdict())


async def mark_sent(db: Connection, player_id: int) -> None:
    await db.run("UPDATE players SET reminding = NULL WHERE id = :id", id=player_id)


async def save_dm_channel(db: Connection, player_id: int, channel_id: int | None) -> None:
    sql = "UPDATE players SET dm_channel_id = :channel_id WHERE id = :id"
    await db.run(sql, id=player_id, channel_id=channel_id)


async def lapse(db: Connection, member: Membership) -> None:
    """End the reminders of one server and, if no other is left, turn the player's setting off."""
    await outbox.cancel(db, member.topic)
    await db.run(
        """UPDATE players SET remind = FALSE WHERE id = :id
        AND NOT EXISTS (SELECT 1 FROM outbox WHERE kind = :kind AND subject_id = :id)""",
        id=member.player_id,
        kind=DailyKind.REMINDER,
    )


async def mark_refused(db: Connection, player_id: int) -> None:
    sql = "UPDATE players SET remind = FALSE, dm_refused = TRUE WHERE id = :id"
    await db.run(sql, id=player_id)


async def was_refused(db: Connection, player_id: int) -> bool:
    """Whether Discord has refused the player's reminder, and they have not been told."""
    sql = "SELECT 1 FROM players WHERE id = :id AND dm_refused"
    return await db.one(sql, id=player_id) is not None


async def clear_refusal(db: Connection, player_id: int) -> None:
    await db.run("UPDATE players SET dm_refused = FALSE WHERE id = :id", id=player_id)
