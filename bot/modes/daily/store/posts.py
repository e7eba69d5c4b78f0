"""The messages in which a server's daily names its players: its posts and its leaderboards."""

from bot.model.outbox import Kind
from bot.store import outbox
from bot.store.database import Connection

_OF_SERVER = f"kind = '{Kind.POST}' AND subject_id = :server_id"


async def refresh_from(db: Connection, server_id: int, day: int) -> None:
    """Have the posts of this day and later ones brought up to date."""
    await outbox.refresh_where(db, f"{_OF_SERVER} AND part >= :day", server_id=server_id, day=day)


async def refresh_naming(db: Connection, player_id: int) -> None:
    """Have every post and leaderboard that may name a player brought up to date."""
    await outbox.refresh_where(
        db,
        f"""kind IN ('{Kind.POST}', '{Kind.LEADERBOARD}')
        AND server_id IN (SELECT server_id FROM members WHERE player_id = :player_id)""",
        player_id=player_id,
    )
