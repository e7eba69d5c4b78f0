"""The messages that name the daily's players: posts, leaderboards and shared results."""

from bot.modes.daily.values import DailyKind
from bot.store import messages, outbox
from bot.store.database import Connection

_OF_SERVER = f"kind = '{DailyKind.POST}' AND subject_id = :server_id"


async def refresh_from(db: Connection, server_id: int, day: int) -> None:
    """Have the posts of this day and later ones brought up to date."""
    await outbox.refresh_where(db, f"{_OF_SERVER} AND part >= :day", server_id=server_id, day=day)


async def refresh_naming(db: Connection, player_id: int) -> None:
    """Have every post and leaderboard that may name a player brought up to date."""
    await outbox.refresh_where(
        db,
        f"""kind IN ('{DailyKind.POST}', '{DailyKind.LEADERBOARD}')
        AND server_id IN (SELECT server_id FROM members WHERE player_id = :player_id)""",
        player_id=player_id,
    )


async def withdraw_results(db: Connection, player_id: int) -> None:
    """Have every result that a player has shared deleted, however old."""
    own = f"kind = '{DailyKind.SHARE}' AND player_id = :player_id"
    await messages.withdraw_where(db, own, player_id=player_id)
