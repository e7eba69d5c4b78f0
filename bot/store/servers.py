"""Servers: whether each still has Alleys, and deleting one that has not."""

from typing import NamedTuple

from bot.engine.variants import DEFAULT_VARIANT
from bot.model.outbox import Shards
from bot.store.database import Connection
from bot.store.rows import from_row

USUAL_TIMEZONE, USUAL_HOUR = "UTC", 9
IN_SHARDS = "(servers.id >> 22) % :total BETWEEN :first AND :last"
"""Discord's rule for the shard that a server belongs to. Its parameters are those of `Shards`."""


class Presence(NamedTuple):
    """What is known about whether a server still has Alleys."""

    name: str | None
    seen_at: int | None
    """When a command was last used there, or the bot was last found among its members."""
    removed_at: int | None
    """When Discord said that the bot had been removed, unless it has been seen since."""


async def ensure(db: Connection, server_id: int) -> None:
    """Store a server with the usual settings, unless it is stored already."""
    await db.run(
        """INSERT INTO servers (id, timezone, variant, hour, post)
        VALUES (:id, :timezone, :variant, :hour, FALSE) ON CONFLICT DO NOTHING""",
        id=server_id,
        timezone=USUAL_TIMEZONE,
        variant=DEFAULT_VARIANT.key,
        hour=USUAL_HOUR,
    )


async def mark_seen(db: Connection, server_id: int, name: str | None, now: int) -> None:
    """Note that the server still has Alleys, and its name if that is known."""
    sql = """UPDATE servers SET seen_at = :now, removed_at = NULL, name = COALESCE(:name, name)
        WHERE id = :id"""
    await db.run(sql, id=server_id, name=name, now=now)


async def mark_removed(db: Connection, server_id: int, now: int) -> None:
    await db.run("UPDATE servers SET removed_at = :now WHERE id = :id", id=server_id, now=now)


async def presence(db: Connection, server_id: int) -> Presence | None:
    row = await db.one("SELECT * FROM servers WHERE id = :id", id=server_id)
    return from_row(Presence, row) if row else None


async def only_channel(db: Connection, server_id: int) -> int | None:
    sql = "SELECT channel_id FROM servers WHERE id = :id AND stay_in_channel"
    row = await db.one(sql, id=server_id)
    return row["channel_id"] if row else None


async def language(db: Connection, server_id: int) -> str | None:
    row = await db.one("SELECT language FROM servers WHERE id = :id", id=server_id)
    return row["language"] if row else None


async def presences(db: Connection, shards: Shards) -> dict[int, Presence]:
    rows = await db.all(f"SELECT * FROM servers WHERE {IN_SHARDS}", **shards._asdict())
    return {row["id"]: from_row(Presence, row) for row in rows}


async def delete(db: Connection, server_id: int) -> None:
    """Delete all about a server. Its players keep their own games, under no name."""
    for sql in (
        "DELETE FROM public_replays WHERE server_id = :id",
        "UPDATE seats SET place_id = NULL, name = '' WHERE place_id = :id",
        "DELETE FROM servers WHERE id = :id",
    ):
        await db.run(sql, id=server_id)
