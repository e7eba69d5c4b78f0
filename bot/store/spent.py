"""Attempts that outlive /forget until their daily or race is over, so that none is had twice."""

import hashlib
import hmac

from bot.store.database import Connection


async def is_spent(db: Connection, deal: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM spent_attempts WHERE digest = :digest"
    return await db.one(sql, digest=_digest(deal, player_id)) is not None


async def spend(db: Connection, deal: int, player_id: int, until: int) -> None:
    sql = "INSERT INTO spent_attempts VALUES (:digest, :until) ON CONFLICT DO NOTHING"
    await db.run(sql, digest=_digest(deal, player_id), until=until)


async def delete_old(db: Connection, now: int) -> None:
    await db.run("DELETE FROM spent_attempts WHERE closes_at <= :now", now=now)


def _digest(deal: int, player_id: int) -> str:
    """Return a hash that recognises a player on this one deal, without saying who they are."""
    return hmac.new(b"%d" % deal, b"%d" % player_id, hashlib.sha256).hexdigest()
