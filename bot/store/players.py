"""Players and their preferences."""

from dataclasses import asdict, fields

from bot.model.players import Preferences
from bot.store.database import Connection, Row


async def preferences(db: Connection, player_id: int) -> Preferences:
    row = await db.one("SELECT * FROM players WHERE id = :id", id=player_id)
    return from_row(row) if row else Preferences()


def from_row(row: Row) -> Preferences:
    return Preferences(*(bool(row[field.name]) for field in fields(Preferences)))


async def save(db: Connection, player_id: int, chosen: Preferences) -> None:
    await db.run(
        """INSERT INTO players VALUES (:id, :autoplay, :four_colour, :text_table, :private)
        ON CONFLICT (id) DO UPDATE SET autoplay = :autoplay, four_colour = :four_colour,
            text_table = :text_table, private = :private""",
        id=player_id,
        **asdict(chosen),
    )


async def delete(db: Connection, player_id: int) -> None:
    """Everything else about the player goes with this row."""
    await db.run("DELETE FROM players WHERE id = :id", id=player_id)
