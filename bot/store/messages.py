"""The Discord messages that the bot has sent and may yet edit or delete, one to a topic."""

from dataclasses import fields

from bot.model.games import GameVersion
from bot.model.outbox import Kind, SentMessage, Topic
from bot.store import outbox
from bot.store.database import Connection
from bot.store.outbox import OF_TOPIC
from bot.store.rows import from_row

_NAMES = [field.name for field in fields(SentMessage) if field.name != "server_id"]
_OWNERS_ARE_THERE = " AND ".join(
    f"(CAST({id} AS BIGINT) IS NULL OR EXISTS (SELECT 1 FROM {table} WHERE id = {id}))"
    for table, id in {"games": ":game_id", "players": ":player_id"}.items()
)
_SAVE = f"""INSERT INTO sent_messages
        (kind, subject_id, part, game_id, player_id, server_id, {", ".join(_NAMES)})
    SELECT :kind, :subject_id, :part, :game_id, :player_id,
        (SELECT id FROM servers WHERE id = :server_id), :{", :".join(_NAMES)}
    WHERE {_OWNERS_ARE_THERE}
    ON CONFLICT (kind, subject_id, part) DO UPDATE
    SET {", ".join(f"{name} = excluded.{name}" for name in (*_NAMES, "server_id"))}"""


async def load(db: Connection, topic: Topic) -> SentMessage | None:
    row = await db.one(f"SELECT * FROM sent_messages WHERE {OF_TOPIC}", **topic._asdict())
    return from_row(SentMessage, row) if row else None


async def live_table(db: Connection, shown: GameVersion) -> tuple[SentMessage | None, bool]:
    """Return a game's live table, and whether the game has changed since that version."""
    row = await db.one(
        f"SELECT sent_messages.*, revision FROM sent_messages JOIN games ON id = game_id "
        f"WHERE {OF_TOPIC}",
        **Topic(Kind.TABLE, shown.game_id)._asdict(),
    )
    if row is None:
        return None, False
    return from_row(SentMessage, row), row["revision"] > shown.revision


async def save(
    db: Connection,
    topic: Topic,
    message: SentMessage,
    game_id: int | None = None,
    player_id: int | None = None,
) -> None:
    """Record a topic's message, which is deleted with any game and player that are given.

    Nothing is recorded if one of those has been deleted meanwhile.
    """
    values = {name: getattr(message, name) for name in (*_NAMES, "server_id")}
    await db.run(_SAVE, game_id=game_id, player_id=player_id, **topic._asdict(), **values)


async def update(db: Connection, topic: Topic, message_id: int, **changes: object) -> None:
    """Change fields of a topic's `SentMessage`, unless another has taken its place."""
    assignments = ", ".join(f"{name} = :{name}" for name in changes)
    sql = f"UPDATE sent_messages SET {assignments} WHERE {OF_TOPIC} AND message_id = :message_id"
    await db.run(sql, message_id=message_id, **topic._asdict(), **changes)


async def take(db: Connection, topic: Topic, message_id: int | None = None) -> SentMessage | None:
    """Forget a topic's message, and return it. With an id, only if it is that message."""
    row = await db.one(
        f"""DELETE FROM sent_messages
        WHERE {OF_TOPIC} AND message_id = COALESCE(:message_id, message_id) RETURNING *""",
        message_id=message_id,
        **topic._asdict(),
    )
    return from_row(SentMessage, row) if row else None


async def withdraw_own(db: Connection, player_id: int, since: int, *, private_too: bool) -> None:
    """Have the messages about a player deleted: the recent ones, and their kept tables."""
    kept = "SELECT game_id FROM seats WHERE player_id = :player_id AND slot IS NOT NULL"
    own = "player_id = :player_id AND shown_at >= :since"
    for which in (own, f"game_id IN ({kept})"):
        which += "" if private_too else " AND NOT ephemeral"
        await withdraw_where(db, which, player_id=player_id, since=since)


async def withdraw_where(db: Connection, condition: str, **values: object) -> None:
    """Have every message that meets a condition deleted from Discord, whatever becomes of it."""
    for row in await db.all(f"DELETE FROM sent_messages WHERE {condition} RETURNING *", **values):
        unwanted = Topic(Kind.UNWANTED, row["message_id"])
        await save(db, unwanted, from_row(SentMessage, row))
        await outbox.refresh(db, unwanted)


async def delete_old(db: Connection, before: int) -> None:
    """Forget the messages that show no game, and were last sent or edited before then."""
    sql = "DELETE FROM sent_messages WHERE game_id IS NULL AND shown_at < :before"
    await db.run(sql, before=before)


async def claim_replay(
    db: Connection, game_id: int, channel_id: int, line: str, server_id: int | None
) -> bool:
    """Note that a channel is shown this replay. Returns False if it has been shown it before."""
    sql = """INSERT INTO public_replays VALUES (:game_id, :channel_id, :line, :server_id)
        ON CONFLICT DO NOTHING RETURNING 1"""
    values = {"game_id": game_id, "channel_id": channel_id, "line": line, "server_id": server_id}
    return await db.one(sql, **values) is not None


async def release_replay(db: Connection, game_id: int, channel_id: int, line: str) -> None:
    sql = """DELETE FROM public_replays
        WHERE game_id = :game_id AND channel_id = :channel_id AND line = :line"""
    await db.run(sql, game_id=game_id, channel_id=channel_id, line=line)
