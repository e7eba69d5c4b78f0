"""Races, from their start to their end."""

from dataclasses import fields

from bot.modes.race.values import Race, RaceKind
from bot.store import messages, outbox
from bot.store.database import Connection, Row
from bot.store.rows import from_row

_NAMES = [field.name for field in fields(Race)]
_MESSAGES = (RaceKind.SCOREBOARD, RaceKind.RESULT)
_JUST_STARTED_SECONDS = 10  # in which its scoreboard is sent and recorded
# A race that lies idle, or whose scoreboard is gone or barred, is in nobody's way.
_LIVELY = f"""NOT ended AND ends_at > :now AND active_at > :idle_since
    AND (ends_at - 60 * minutes + {_JUST_STARTED_SECONDS} > :now OR EXISTS
        (SELECT 1 FROM sent_messages WHERE kind = '{RaceKind.SCOREBOARD}' AND subject_id = races.id
            AND (can_reach OR token_at > :idle_since)))"""
_THEIRS = """SELECT race_id FROM racers WHERE player_id = :player_id
    UNION SELECT id FROM races WHERE starter_id = :player_id OR opponent_id = :player_id"""


def race_of(row: Row) -> Race:
    return from_row(Race, row, deals=tuple(map(int, row["deals"].split())))


async def insert(db: Connection, race: Race, now: int) -> None:
    values = {name: getattr(race, name) for name in _NAMES} | {
        "variant": race.variant.key,
        "difficulty": race.difficulty.value,
        "deals": " ".join(map(str, race.deals)),
        "active_at": now,
    }
    await db.run(
        f"INSERT INTO races ({', '.join(values)}) VALUES (:{', :'.join(values)})", **values
    )


async def delete_unjoined(db: Connection, race_id: int) -> None:
    sql = """DELETE FROM races WHERE id = :id AND entrants = 0
        AND NOT EXISTS (SELECT 1 FROM racers WHERE race_id = :id)"""
    await db.run(sql, id=race_id)


async def load(db: Connection, race_id: int) -> Race | None:
    row = await db.one("SELECT * FROM races WHERE id = :id", id=race_id)
    return race_of(row) if row else None


async def has_rematch(db: Connection, race_id: int) -> bool:
    return await db.one("SELECT 1 FROM races WHERE rematch_of = :id", id=race_id) is not None


async def lively_in(db: Connection, channel_id: int, now: int, idle_since: int) -> list[Race]:
    """Return a channel's open races that can be reached, and have been active since that time."""
    sql = f"SELECT * FROM races WHERE channel_id = :channel_id AND {_LIVELY}"
    rows = await db.all(sql, channel_id=channel_id, now=now, idle_since=idle_since)
    return [race_of(row) for row in rows]


async def waiting_for(db: Connection, player_id: int, now: int, idle_since: int) -> list[Race]:
    """Return such races, in any channel, that a player has started or joined, and not finished."""
    rows = await db.all(
        f"""SELECT * FROM races WHERE {_LIVELY} AND id IN (
            SELECT id FROM races WHERE starter_id = :player_id AND NOT ended
            UNION SELECT race_id FROM racers WHERE player_id = :player_id AND NOT done)
        AND NOT EXISTS
            (SELECT 1 FROM racers WHERE race_id = races.id AND player_id = :player_id AND done)""",
        player_id=player_id,
        now=now,
        idle_since=idle_since,
    )
    return [race_of(row) for row in rows]


async def mark_active(db: Connection, race_id: int, now: int) -> None:
    await db.run("UPDATE races SET active_at = :now WHERE id = :id", id=race_id, now=now)


async def end(db: Connection, race: Race) -> None:
    """End a race. Outside a server, its channel goes if a player in it has deleted their data."""
    await db.run(
        """UPDATE races SET ended = TRUE, ends_at = :ends_at, called_off = :called_off,
            channel_id = CASE WHEN server_id = 0 AND (starter_id IS NULL
                OR entrants > (SELECT COUNT(*) FROM racers WHERE race_id = :id))
            THEN 0 ELSE channel_id END
        WHERE id = :id""",
        id=race.id,
        ends_at=race.ends_at,
        called_off=race.called_off,
    )


async def mark_announced(db: Connection, race_id: int) -> None:
    await db.run("UPDATE races SET announced = TRUE WHERE id = :id", id=race_id)


async def refresh_joined(db: Connection, server_id: int, player_id: int) -> None:
    """Have the messages redone of the races that a player has joined in a server."""
    joined = """SELECT race_id FROM racers JOIN races ON id = race_id
        WHERE player_id = :player_id AND races.server_id + 0 = :server_id"""
    await outbox.refresh_each(db, _MESSAGES, joined, server_id=server_id, player_id=player_id)


async def unname(db: Connection, player_id: int) -> None:
    """Take a player's name off the races that they started, and have all of theirs redone."""
    await db.run("UPDATE races SET starter_name = NULL WHERE starter_id = :id", id=player_id)
    await outbox.refresh_each(db, _MESSAGES, _THEIRS, player_id=player_id)
    # A challenge that has been taken up would say whose the unnamed place is.
    await db.run(
        """UPDATE races SET opponent_id = NULL WHERE opponent_id = :id
        AND EXISTS (SELECT 1 FROM racers WHERE race_id = races.id AND player_id = :id)""",
        id=player_id,
    )


async def leave(db: Connection, player_id: int) -> None:
    """Take off their races all that points to a player, apart from their own games."""
    outside = f"SELECT id FROM races WHERE id IN ({_THEIRS}) AND server_id + 0 = 0"
    alone = f"""{outside} AND COALESCE(starter_id, :player_id) = :player_id AND NOT EXISTS
        (SELECT 1 FROM racers WHERE race_id = races.id AND player_id <> :player_id)"""
    for kind in _MESSAGES:
        shown = f"kind = '{kind}' AND subject_id IN ({alone})"
        await messages.withdraw_where(db, shown, player_id=player_id)
    for sql in (
        f"DELETE FROM races WHERE id IN ({alone})",
        f"UPDATE races SET channel_id = 0 WHERE id IN ({outside} AND ended)",
        "UPDATE races SET opponent_id = NULL WHERE opponent_id = :player_id",
    ):
        await db.run(sql, player_id=player_id)


async def detach_from(db: Connection, server_id: int) -> None:
    """Take off a server's races all that points to it. Their racers keep them."""
    sql = (
        "UPDATE races SET server_id = 0, channel_id = 0, starter_name = NULL WHERE server_id = :id"
    )
    await db.run(sql, id=server_id)


async def delete_empty(db: Connection, before: int) -> None:
    """Delete the races that ended before then, and that nobody has a place in any more."""
    sql = """DELETE FROM races WHERE ends_at < :before
        AND NOT EXISTS (SELECT 1 FROM racers WHERE race_id = races.id)"""
    await db.run(sql, before=before)
