"""Players: their names and their preferences."""

from dataclasses import asdict

from bot.model.players import Caller, Preferences, Spoken
from bot.store import servers
from bot.store.database import Connection
from bot.store.rows import from_row

_MISNAMED = "place_id = :place_id AND player_id = :id AND name <> :name"


async def preferences(db: Connection, player_id: int) -> Preferences:
    row = await db.one("SELECT * FROM players WHERE id = :id", id=player_id)
    return from_row(Preferences, row) if row else Preferences()


async def spoken(db: Connection, player_id: int) -> Spoken:
    row = await db.one("SELECT language, last_language FROM players WHERE id = :id", id=player_id)
    return from_row(Spoken, row) if row else Spoken()


async def save_last_language(db: Connection, player_id: int, code: str) -> None:
    await db.run("UPDATE players SET last_language = :code WHERE id = :id", id=player_id, code=code)


async def is_stored(db: Connection, player_id: int) -> bool:
    return await db.one("SELECT 1 FROM players WHERE id = :id", id=player_id) is not None


async def is_public(db: Connection, player_id: int) -> bool:
    """Whether the player is stored, and does not play in private."""
    sql = "SELECT 1 FROM players WHERE id = :id AND NOT private"
    return await db.one(sql, id=player_id) is not None


async def save(db: Connection, caller: Caller, chosen: Preferences) -> None:
    values = asdict(chosen)
    changes = ", ".join(f"{column} = :{column}" for column in values)
    await db.run(
        f"""INSERT INTO players (id, {", ".join(values)}) VALUES (:id, :{", :".join(values)})
        ON CONFLICT (id) DO UPDATE SET {changes}""",
        id=caller.id,
        **values,
    )


async def ensure(db: Connection, caller: Caller) -> None:
    """Store a player and their server with the usual settings, unless they are stored already."""
    if caller.server_id:
        await servers.ensure(db, caller.server_id)
    values = {"id": caller.id, **asdict(Preferences())}
    columns, marks = ", ".join(values), ", :".join(values)
    await db.run(
        f"INSERT INTO players ({columns}) VALUES (:{marks}) ON CONFLICT DO NOTHING", **values
    )


async def is_misnamed(db: Connection, caller: Caller) -> bool:
    """Whether the player has a seat under another name in the caller's place."""
    values = {"id": caller.id, "name": caller.name, "place_id": caller.place_id}
    return await db.one(f"SELECT 1 FROM seats WHERE {_MISNAMED} LIMIT 1", **values) is not None


async def rename(db: Connection, caller: Caller) -> None:
    """Give the player their present name at all their seats in the caller's place."""
    sql = f"UPDATE seats SET name = :name WHERE {_MISNAMED}"
    await db.run(sql, id=caller.id, name=caller.name, place_id=caller.place_id)


async def lock_games(db: Connection, player_id: int) -> None:
    """Lock the games that a player or their company can still change."""
    # Otherwise two who leave one game at once would each leave it to the other.
    in_use = await db.all(
        """SELECT game_id FROM seats AS mine WHERE player_id = :id AND (in_play OR slot IS NOT NULL
        OR EXISTS (SELECT 1 FROM seats WHERE game_id = mine.game_id AND player_id <> :id))
        ORDER BY game_id""",
        id=player_id,
    )
    for row in in_use:
        await db.lock(row["game_id"])


async def delete(db: Connection, player_id: int) -> None:
    """Delete all about a player, with every game at which nobody else has a seat."""
    await db.run(
        """DELETE FROM games WHERE id IN (SELECT game_id FROM seats WHERE player_id = :id)
        AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND player_id <> :id)""",
        id=player_id,
    )
    await db.run("DELETE FROM players WHERE id = :id", id=player_id)
