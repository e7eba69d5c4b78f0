"""The stock of deals that are drawn ahead, and the servers that will need one."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from bot.engine.game import pack_moves, unpack_moves
from bot.engine.variants import VARIANTS, Variant
from bot.model.analysis import FreshDeal
from bot.model.findings import Difficulty
from bot.model.outbox import Shards
from bot.modes.daily.values import Day
from bot.store.database import Connection, Row
from bot.store.servers import IN_SHARDS


class Kind(NamedTuple):
    """What a deal is asked for by."""

    variant: Variant
    level: Difficulty


class ServerGroup(NamedTuple):
    """Servers that are alike in all that decides the kind of their next daily."""

    servers: int
    variant: Variant
    level: Difficulty | None
    timezone: str
    last: Day | None
    """The day that they were last dealt. Its number, which each has for itself, is given as 0."""


async def insert(db: Connection, kind: Kind, deal: FreshDeal, shards: Shards, now: int) -> None:
    await db.run(
        "INSERT INTO fresh_deals VALUES (:variant, :level, :now, :deal, :line, :proven, :shard)",
        variant=kind.variant.key,
        level=kind.level.value,
        now=now,
        deal=str(deal.number),
        line=pack_moves(deal.line),
        proven=deal.shortest,
        shard=shards.first,
    )


async def pop(db: Connection, kind: Kind) -> FreshDeal | None:
    """Delete and return the oldest deal of a kind, if there is one."""
    row = await db.one(
        """DELETE FROM fresh_deals WHERE variant = :variant AND level = :level
            AND (drawn_at, deal) = (SELECT drawn_at, deal FROM fresh_deals
                WHERE variant = :variant AND level = :level ORDER BY drawn_at, deal LIMIT 1)
        RETURNING deal, line, proven""",
        variant=kind.variant.key,
        level=kind.level.value,
    )
    if row is None:
        return None
    return FreshDeal(int(row["deal"]), unpack_moves(row["line"]), bool(row["proven"]))


async def counts(db: Connection, shards: Shards) -> Counter[Kind]:
    """Return how many deals are left of those that were drawn for these shards."""
    sql = """SELECT variant, level, COUNT(*) AS deals FROM fresh_deals WHERE shard = :shard
        GROUP BY variant, level"""
    rows = await db.all(sql, shard=shards.first)
    return Counter({Kind(VARIANTS[r["variant"]], Difficulty(r["level"])): r["deals"] for r in rows})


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


def _group(row: Row) -> ServerGroup:
    zone, level = row["timezone"], row["level"] and Difficulty(row["level"])
    last = row["date"] and Day(0, date.fromisoformat(row["date"]), zone, row["closes_at"])
    return ServerGroup(row["servers"], VARIANTS[row["variant"]], level, zone, last)
