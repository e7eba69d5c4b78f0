"""Servers: their settings, when each is next due a post, and their removal."""

from typing import NamedTuple

from bot.engine.variants import VARIANTS
from bot.model.findings import Difficulty
from bot.model.games import Status
from bot.model.outbox import Kind, Shards, Topic, shard_key
from bot.modes.daily.values import Server
from bot.store import outbox
from bot.store.database import Connection, Row

IN_SHARDS = "(servers.id >> 22) % :total BETWEEN :first AND :last"
"""Discord's rule for the shard that a server belongs to. Its parameters are those of `Shards`."""


class Presence(NamedTuple):
    """What is known about whether a server still has Alleys."""

    name: str | None
    seen_at: int | None
    """When a command was last used there, or the bot was last found among its members."""
    removed_at: int | None
    """When Discord said that the bot had been removed, unless it has been seen since."""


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
        level=row["level"] and Difficulty(row["level"]),
    )


async def save(db: Connection, server: Server) -> None:
    await db.run(
        """INSERT INTO servers (id, timezone, variant, channel_id, hour, post, fault, level)
        VALUES (:id, :timezone, :variant, :channel_id, :hour, :post, :fault, :level)
        ON CONFLICT (id) DO UPDATE SET timezone = :timezone, variant = :variant,
            channel_id = :channel_id, hour = :hour, post = :post, fault = :fault, level = :level""",
        id=server.id,
        timezone=server.timezone,
        variant=server.variant.key,
        channel_id=server.channel_id,
        hour=server.hour,
        post=server.post,
        fault=server.fault,
        level=server.level and server.level.value,
    )


async def ensure(db: Connection, server_id: int) -> None:
    """Store a server with the usual settings, unless it is stored already."""
    usual = Server(server_id)
    await db.run(
        """INSERT INTO servers (id, timezone, variant, hour, post)
        VALUES (:id, :timezone, :variant, :hour, :post) ON CONFLICT DO NOTHING""",
        id=server_id,
        timezone=usual.timezone,
        variant=usual.variant.key,
        hour=usual.hour,
        post=usual.post,
    )


async def can_offer_post(db: Connection, server_id: int) -> bool:
    """Whether the server has never had a post set up, or been offered one."""
    sql = "SELECT 1 FROM servers WHERE id = :id AND channel_id IS NULL AND NOT post_offered"
    return await db.one(sql, id=server_id) is not None


async def mark_post_offered(db: Connection, server_id: int) -> None:
    await db.run("UPDATE servers SET post_offered = TRUE WHERE id = :id", id=server_id)


async def schedule_post(db: Connection, server: Server) -> None:
    """Have the server's next post looked at afresh, or end its posts if they are off."""
    await outbox.cancel(db, topic := Topic(Kind.NEXT_POST, server.id))
    if server.post:
        await outbox.schedule(db, topic, 0, server.id, shard_key(server.id))


async def mark_seen(db: Connection, server_id: int, name: str | None, now: int) -> None:
    """Note that the server still has Alleys, and its name if that is known."""
    sql = """UPDATE servers SET seen_at = :now, removed_at = NULL, name = COALESCE(:name, name)
        WHERE id = :id"""
    await db.run(sql, id=server_id, name=name, now=now)


async def mark_removed(db: Connection, server_id: int, now: int) -> None:
    await db.run("UPDATE servers SET removed_at = :now WHERE id = :id", id=server_id, now=now)


async def presence(db: Connection, server_id: int) -> Presence | None:
    row = await db.one("SELECT * FROM servers WHERE id = :id", id=server_id)
    return _presence(row) if row else None


async def presences(db: Connection, shards: Shards) -> dict[int, Presence]:
    rows = await db.all(f"SELECT * FROM servers WHERE {IN_SHARDS}", **shards._asdict())
    return {row["id"]: _presence(row) for row in rows}


async def delete(db: Connection, server_id: int, now: int) -> None:
    """Delete all about a server. Its players keep their races, and their dailies as own games."""
    its_games = "(SELECT game_id FROM attempts WHERE server_id = :id)"
    for sql in (
        f"""UPDATE games SET mode = 'solo', mode_state = '',
            status = CASE status WHEN '{Status.PLAYING}' THEN '{Status.REPLACED}' ELSE status END,
            ended_at = CASE WHEN best_home IS NOT NULL THEN COALESCE(ended_at, :now) END
        WHERE id IN {its_games}""",
        f"DELETE FROM sent_messages WHERE game_id IN {its_games}",
        "DELETE FROM public_replays WHERE server_id = :id",
        "DELETE FROM games WHERE id IN (SELECT game_id FROM shared_tables WHERE server_id = :id)",
        "UPDATE races SET server_id = 0, channel_id = 0, starter_name = NULL WHERE server_id = :id",
        "UPDATE seats SET place_id = NULL, name = '' WHERE place_id = :id",
        """UPDATE players SET reminding = NULL
        WHERE reminding = :id AND id IN (SELECT player_id FROM members WHERE server_id = :id)""",
        "DELETE FROM servers WHERE id = :id",
    ):
        await db.run(sql, id=server_id, now=now)


def _presence(row: Row) -> Presence:
    return Presence(row["name"], row["seen_at"], row["removed_at"])
