"""The stock of deals that are drawn ahead, and the servers that will need one."""

from collections import Counter

from bot.engine.game import pack_moves, unpack_moves
from bot.engine.variants import VARIANTS
from bot.model.analysis import DealKind, FreshDeal
from bot.model.findings import Difficulty
from bot.model.outbox import Shards
from bot.store.database import Connection


async def insert(db: Connection, kind: DealKind, deal: FreshDeal, shards: Shards, now: int) -> None:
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


async def pop(db: Connection, kind: DealKind) -> FreshDeal | None:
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


async def counts(db: Connection, shards: Shards) -> Counter[DealKind]:
    """Return how many deals are left of those that were drawn for these shards."""
    sql = """SELECT variant, level, COUNT(*) AS deals FROM fresh_deals WHERE shard = :shard
        GROUP BY variant, level"""
    rows = await db.all(sql, shard=shards.first)
    return Counter(
        {DealKind(VARIANTS[r["variant"]], Difficulty(r["level"])): r["deals"] for r in rows}
    )
