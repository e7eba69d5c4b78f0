"""The queue of what the bot is to send or edit unasked. An item is stored with its cause."""

import time
from collections.abc import Iterable

from bot.model.outbox import Item, Shards, Topic
from bot.store.database import Connection
from bot.store.rows import from_row

OF_TOPIC = "kind = :kind AND subject_id = :subject_id AND part = :part"
_BATCH = 500  # twenty seconds of sending
_DUE = "due_at <= :now AND shard_key % :total BETWEEN :first AND :last"
# An item that Discord has just refused keeps its pause.
_ASKED_AGAIN = """ON CONFLICT (kind, subject_id, part) DO UPDATE SET stamp = :stamp,
    due_at = CASE WHEN outbox.failures > 0 THEN outbox.due_at ELSE :due_at END"""


async def schedule(
    db: Connection, topic: Topic, due_at: int, server_id: int | None, shard_key: int
) -> None:
    """Have a topic dealt with at that time, in place of any other."""
    await db.run(
        f"""INSERT INTO outbox
        VALUES (:kind, :subject_id, :part, :server_id, :shard_key, :due_at, :stamp, 0)
        {_ASKED_AGAIN}""",
        server_id=server_id,
        shard_key=shard_key,
        due_at=due_at,
        stamp=time.time_ns(),
        **topic._asdict(),
    )


async def refresh(db: Connection, topic: Topic) -> None:
    """Have a topic's message brought up to date, if it has one."""
    await refresh_where(db, OF_TOPIC, **topic._asdict())


async def refresh_each(db: Connection, kinds: Iterable[str], ids: str, **values: object) -> None:
    """Do that for the messages of these kinds whose subjects the query `ids` selects."""
    listed = ", ".join(f"'{kind}'" for kind in kinds)
    await refresh_where(db, f"kind IN ({listed}) AND subject_id IN ({ids})", **values)


async def refresh_where(db: Connection, condition: str, **values: object) -> None:
    """Do that for every sent message that meets a condition."""
    await db.run(
        f"""INSERT INTO outbox
        SELECT kind, subject_id, part, server_id, shard_key, :due_at, :stamp, 0 FROM sent_messages
        WHERE {condition} ORDER BY subject_id, part, kind {_ASKED_AGAIN}""",
        due_at=0,
        stamp=time.time_ns(),
        **values,
    )


async def has(db: Connection, topic: Topic) -> bool:
    return await db.one(f"SELECT 1 FROM outbox WHERE {OF_TOPIC}", **topic._asdict()) is not None


async def cancel(db: Connection, topic: Topic) -> None:
    await db.run(f"DELETE FROM outbox WHERE {OF_TOPIC}", **topic._asdict())


async def cancel_all(db: Connection, kind: str, subject_id: int) -> None:
    """Take a subject's items of one kind off the queue, whatever their parts."""
    sql = "DELETE FROM outbox WHERE kind = :kind AND subject_id = :subject_id"
    await db.run(sql, kind=kind, subject_id=subject_id)


async def pending(db: Connection, kind: str) -> set[int]:
    """Return the subject of every item of one kind, due or not."""
    rows = await db.all("SELECT subject_id FROM outbox WHERE kind = :kind", kind=kind)
    return {row["subject_id"] for row in rows}


async def due_kinds(db: Connection, shards: Shards, now: int) -> list[str]:
    # The concatenation keeps SQLite to the index of times, and so off the items that are not due.
    sql = f"SELECT DISTINCT kind || '' AS due FROM outbox WHERE {_DUE}"
    return [row["due"] for row in await db.all(sql, now=now, **shards._asdict())]


async def due(db: Connection, kind: str, shards: Shards, now: int) -> list[Item]:
    """Return a batch of due items: repeats first, then the longest due, then the last asked for.

    A repeat that waited behind a whole morning's posts would outlast its nonce.
    """
    rows = await db.all(
        f"""SELECT * FROM outbox WHERE kind || '' = :kind AND {_DUE}
        ORDER BY failures = 0, due_at, stamp DESC LIMIT {_BATCH}""",
        kind=kind,
        now=now,
        **shards._asdict(),
    )
    return [from_row(Item, row, topic=from_row(Topic, row)) for row in rows]


async def settle(db: Connection, item: Item, again_at: int | None) -> None:
    """Remove an item, or put it off until then. One that was asked for again meanwhile stays."""
    values = {"stamp": item.stamp, "again_at": again_at, **item.topic._asdict()}
    change = "DELETE FROM outbox" if again_at is None else "UPDATE outbox SET due_at = :again_at"
    await db.run(f"{change} WHERE {OF_TOPIC} AND stamp = :stamp", **values)
    if item.failures:
        await db.run(f"UPDATE outbox SET failures = 0 WHERE {OF_TOPIC}", **values)


async def postpone(db: Connection, topic: Topic, until: int) -> None:
    """Count a failure, and leave the item until then."""
    sql = f"UPDATE outbox SET failures = failures + 1, due_at = :until WHERE {OF_TOPIC}"
    await db.run(sql, until=until, **topic._asdict())
