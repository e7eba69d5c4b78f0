"""Which lessons each player has done."""

from bot.store.database import Connection


async def done(db: Connection, player_id: int) -> set[str]:
    rows = await db.all("SELECT lesson FROM lessons_done WHERE player_id = :id", id=player_id)
    return {row["lesson"] for row in rows}


async def mark_done(db: Connection, player_id: int, key: str) -> None:
    sql = "INSERT INTO lessons_done VALUES (:id, :key) ON CONFLICT DO NOTHING"
    await db.run(sql, id=player_id, key=key)
