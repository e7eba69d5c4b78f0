"""The members whom a moderator has taken out of a server's rankings."""

import secrets

from bot.store.database import Connection

_THE_MEMBER = "server_id = :server_id AND player_id = :player_id"


async def has(db: Connection, server_id: int, player_id: int) -> bool:
    sql = f"SELECT 1 FROM exclusions WHERE {_THE_MEMBER}"
    return await db.one(sql, server_id=server_id, player_id=player_id) is not None


async def save(db: Connection, server_id: int, player_id: int, excluded: bool) -> bool:
    """Exclude a member or put them back, and return whether that changed anything."""
    if excluded:
        sql = """INSERT INTO exclusions VALUES (:server_id, :player_id, :id, FALSE)
            ON CONFLICT DO NOTHING"""
    else:
        sql = f"DELETE FROM exclusions WHERE {_THE_MEMBER}"
    values = {"server_id": server_id, "player_id": player_id, "id": secrets.randbits(62)}
    return await db.one(f"{sql} RETURNING 1", **values) is not None


async def player_of(db: Connection, server_id: int, exclusion_id: int) -> int | None:
    sql = "SELECT player_id FROM exclusions WHERE server_id = :server_id AND id = :id"
    row = await db.one(sql, server_id=server_id, id=exclusion_id)
    return row["player_id"] if row else None


async def is_untold(db: Connection, server_id: int, player_id: int) -> bool:
    sql = f"SELECT 1 FROM exclusions WHERE {_THE_MEMBER} AND NOT told"
    return await db.one(sql, server_id=server_id, player_id=player_id) is not None


async def mark_told(db: Connection, server_id: int, player_id: int) -> None:
    sql = f"UPDATE exclusions SET told = TRUE WHERE {_THE_MEMBER}"
    await db.run(sql, server_id=server_id, player_id=player_id)
