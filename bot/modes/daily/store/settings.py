"""Each server's settings for its daily."""

from dataclasses import fields
from datetime import date
from typing import NamedTuple

from bot.engine.variants import VARIANTS, Variant
from bot.model.findings import Difficulty
from bot.model.outbox import Shards, Topic, shard_key
from bot.modes.daily.post_faults import Cause, Permission, PostFault
from bot.modes.daily.values import DailyKind, Day, Server
from bot.store import outbox
from bot.store.database import Connection, Row
from bot.store.rows import from_row
from bot.store.servers import IN_SHARDS


class ServerGroup(NamedTuple):
    """Servers that are alike in all that decides the kind of their next daily."""

    servers: int
    variant: Variant
    level: Difficulty | None
    timezone: str
    last: Day | None
    """The day that they were last dealt. Its number, which each has for itself, is given as 0."""


async def load(db: Connection, server_id: int) -> Server:
    row = await db.one("SELECT * FROM servers WHERE id = :id", id=server_id)
    if row is None:
        return Server(server_id)
    return from_row(Server, row, fault=_fault(row) if row["fault"] else None)


async def save(db: Connection, server: Server) -> None:
    fault = server.fault
    values = {each.name: getattr(server, each.name) for each in fields(Server)} | {
        "variant": server.variant.key,
        "level": server.level and server.level.value,
        "fault": fault.cause.value if fault else None,
        "fault_channel_id": fault.channel_id if fault else None,
        "fault_missing": fault.missing.value if fault else 0,
    }
    changes = ", ".join(f"{name} = :{name}" for name in values if name != "id")
    await db.run(
        f"""INSERT INTO servers ({", ".join(values)}) VALUES (:{", :".join(values)})
        ON CONFLICT (id) DO UPDATE SET {changes}""",
        **values,
    )


async def can_offer_post(db: Connection, server_id: int) -> bool:
    """Whether the server has never had a post set up, or been offered one."""
    sql = "SELECT 1 FROM servers WHERE id = :id AND channel_id IS NULL AND NOT post_offered"
    return await db.one(sql, id=server_id) is not None


async def mark_post_offered(db: Connection, server_id: int) -> None:
    await db.run("UPDATE servers SET post_offered = TRUE WHERE id = :id", id=server_id)


async def schedule_post(db: Connection, server: Server) -> None:
    """Have the server's next post looked at afresh, or end its posts if they are off."""
    await outbox.cancel(db, topic := Topic(DailyKind.NEXT_POST, server.id))
    if server.post:
        await outbox.schedule(db, topic, 0, server.id, shard_key(server.id))


async def active_servers(db: Connection, shards: Shards, since: int) -> list[ServerGroup]:
    """Return the servers that have a post, or a daily that closes after `since`."""
    alike = "servers.variant, servers.level, servers.timezone, date, closes_at"
    rows = await db.all(
        f"""SELECT {alike}, COUNT(*) AS servers FROM servers
        LEFT JOIN dailies ON server_id = servers.id
            AND day = (SELECT MAX(day) FROM dailies WHERE server_id = servers.id)
        WHERE removed_at IS NULL AND {IN_SHARDS} AND (post OR closes_at > :since)
        GROUP BY {alike}""",
        since=since,
        **shards._asdict(),
    )
    return [_group(row) for row in rows]


def _fault(row: Row) -> PostFault:
    return PostFault(Cause(row["fault"]), row["fault_channel_id"], Permission(row["fault_missing"]))


def _group(row: Row) -> ServerGroup:
    zone, level = row["timezone"], row["level"] and Difficulty(row["level"])
    last = row["date"] and Day(0, date.fromisoformat(row["date"]), zone, row["closes_at"])
    return ServerGroup(row["servers"], VARIANTS[row["variant"]], level, zone, last)
