"""Servers: their settings, when each is next due a post, and their removal."""

from bot.engine.variants import VARIANTS
from bot.model.dailies import Server, Shards
from bot.model.games import Ending
from bot.store.database import Connection

# Discord's rule for the shard that a server belongs to.
_IN_SHARDS = "(id >> 22) % :total BETWEEN :first AND :last"


async def load(db: Connection, server_id: int) -> Server:
    row = await db.one("SELECT * FROM servers WHERE id = :id", id=server_id)
    if row is None:
        return Server(server_id)
    return Server(
        id=server_id,
        timezone=row["timezone"],
        variant=VARIANTS[row["variant"]],
        channel_id=row["channel_id"],
        hour=row["hour"],
        post=bool(row["post"]),
        fault=row["fault"],
    )


async def save(db: Connection, server: Server) -> None:
    await db.run(
        """INSERT INTO servers (id, timezone, variant, channel_id, hour, post, fault)
        VALUES (:id, :timezone, :variant, :channel_id, :hour, :post, :fault)
        ON CONFLICT (id) DO UPDATE SET timezone = :timezone, variant = :variant,
            channel_id = :channel_id, hour = :hour, post = :post, fault = :fault""",
        id=server.id,
        timezone=server.timezone,
        variant=server.variant.key,
        channel_id=server.channel_id,
        hour=server.hour,
        post=server.post,
        fault=server.fault,
    )


async def set_due(db: Connection, server_id: int, due_at: int | None) -> None:
    await db.run("UPDATE servers SET due_at = :due_at WHERE id = :id", id=server_id, due_at=due_at)


async def due(db: Connection, shards: Shards, now: int) -> list[int]:
    rows = await db.all(
        f"""SELECT id FROM servers
        WHERE due_at <= :now AND removed_at IS NULL AND {_IN_SHARDS} ORDER BY due_at""",
        now=now,
        **shards._asdict(),
    )
    return [row["id"] for row in rows]


async def removals(db: Connection, shards: Shards) -> dict[int, int | None]:
    """Every server of these shards, and when the bot was removed from it, if it was."""
    sql = f"SELECT id, removed_at FROM servers WHERE {_IN_SHARDS}"
    return {row["id"]: row["removed_at"] for row in await db.all(sql, **shards._asdict())}


async def set_removed(db: Connection, server_id: int, removed_at: int | None) -> None:
    sql = "UPDATE servers SET removed_at = :removed_at WHERE id = :id"
    await db.run(sql, id=server_id, removed_at=removed_at)


async def delete(db: Connection, server_id: int, now: int) -> None:
    """Delete all about a server. Its players keep their games, which no longer point to it."""
    await db.run(
        """UPDATE games SET closed = COALESCE(closed, :replaced),
            ended_at = CASE WHEN best_home IS NOT NULL THEN COALESCE(ended_at, :now) END
        WHERE id IN (SELECT game_id FROM attempts WHERE server_id = :id)""",
        id=server_id,
        replaced=Ending.REPLACED.value,
        now=now,
    )
    await db.run(
        """DELETE FROM messages
        WHERE game_id IN (SELECT game_id FROM attempts WHERE server_id = :id)""",
        id=server_id,
    )
    await db.run("DELETE FROM servers WHERE id = :id", id=server_id)
