"""The messages that name the daily's players: posts, leaderboards and shared results."""

from bot.model.outbox import SentMessage
from bot.modes.daily.values import DailyKind
from bot.store import messages, outbox
from bot.store.database import Connection

_OF_SERVER = f"kind = '{DailyKind.POST}' AND subject_id = :server_id"
_NAMING = f"'{DailyKind.POST}', '{DailyKind.LEADERBOARD}', '{DailyKind.RECAP}'"


async def refresh_from(db: Connection, server_id: int, day: int) -> None:
    """Have the posts of this day and later ones brought up to date."""
    await outbox.refresh_where(db, f"{_OF_SERVER} AND part >= :day", server_id=server_id, day=day)


async def refresh_naming(db: Connection, player_id: int) -> None:
    """Have every post and leaderboard that may name a player brought up to date."""
    await outbox.refresh_where(
        db,
        f"""kind IN ({_NAMING})
        AND server_id IN (SELECT server_id FROM members WHERE player_id = :player_id)""",
        player_id=player_id,
    )


async def refresh_all(db: Connection, server_id: int) -> None:
    """Have every post, recap and leaderboard of a server brought up to date."""
    condition = f"kind IN ({_NAMING}) AND server_id = :server_id"
    await outbox.refresh_where(db, condition, server_id=server_id)


async def refresh_results(db: Connection, server_id: int, player_id: int) -> None:
    """Have every result that a member has shared of a server's days brought up to date."""
    own = f"""kind = '{DailyKind.SHARE}' AND subject_id IN
        (SELECT id FROM visits WHERE server_id = :server_id AND player_id = :player_id)"""
    await outbox.refresh_where(db, own, server_id=server_id, player_id=player_id)


async def withdraw_leaderboards(db: Connection, new: SentMessage, key: str) -> None:
    """Have the earlier showings of a leaderboard deleted from the channel of a new one."""
    earlier = f"""kind = '{DailyKind.LEADERBOARD}' AND server_id = :server_id
        AND channel_id = :channel_id AND message_id < :message_id AND detail LIKE :detail"""
    where = {"server_id": new.server_id, "channel_id": new.channel_id}
    await messages.withdraw_where(
        db, earlier, message_id=new.message_id, detail=f"%:{key}", **where
    )


async def withdraw_results(db: Connection, player_id: int) -> None:
    """Have every result that a player has shared deleted, however old."""
    own = f"kind = '{DailyKind.SHARE}' AND player_id = :player_id"
    await messages.withdraw_where(db, own, player_id=player_id)
    await db.run(
        f"""DELETE FROM outbox WHERE kind = '{DailyKind.NEW_SHARE}'
        AND subject_id IN (SELECT id FROM visits WHERE player_id = :player_id)""",
        player_id=player_id,
    )
