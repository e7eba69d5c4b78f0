"""How often each player has been told the things that are told only at first."""

from bot.store.database import Connection

HINT, COACH = "hint", "coach"
"""The topics of what a hint costs, and of what the coach's warning does."""


async def was_told(db: Connection, player_id: int, topic: str) -> bool:
    sql = "SELECT 1 FROM guides WHERE player_id = :id AND topic = :topic"
    return await db.one(sql, id=player_id, topic=topic) is not None


async def count(db: Connection, player_id: int, topic: str) -> int:
    """Note one more occasion to tell a player something, and return how many there have been."""
    (row,) = await db.all(
        """INSERT INTO guides VALUES (:id, :topic, 1)
        ON CONFLICT (player_id, topic) DO UPDATE SET times = guides.times + 1 RETURNING times""",
        id=player_id,
        topic=topic,
    )
    return int(row["times"])
