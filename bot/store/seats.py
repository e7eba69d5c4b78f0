"""Who sits at which game and under which name, and which table a player has at hand."""

from typing import NamedTuple

from bot.model.games import Status
from bot.model.players import OWN_SLOT, Caller, Seat, Slot
from bot.store.database import Connection
from bot.store.rows import from_row

_THE_SEAT = "game_id = :game_id AND player_id = :player_id"


class InPlay(NamedTuple):
    """The game that a player has in play, and the one that they last saw in some channel."""

    game_id: int
    mode: str
    last_seen: int | None


async def insert(db: Connection, game_id: int, seat: Seat) -> None:
    """Add a seat that is in no slot and not in play."""
    await db.run(
        """INSERT INTO seats
            (game_id, player_id, number, in_play, name, place_id, named, hidden, guided)
        VALUES (:game_id, :player_id, :number, FALSE, :name, :place_id, :named, :hidden,
            :guided)""",
        game_id=game_id,
        player_id=seat.player_id,
        number=seat.number,
        name=seat.name,
        place_id=seat.place_id,
        named=seat.named,
        hidden=seat.hidden,
        guided=seat.guided,
    )


async def mark_named(db: Connection, game_id: int, player_id: int) -> None:
    sql = f"UPDATE seats SET named = TRUE WHERE {_THE_SEAT}"
    await db.run(sql, game_id=game_id, player_id=player_id)


async def unname(db: Connection, player_id: int) -> None:
    """Take back every agreement of a player to be named at a game."""
    await db.run("UPDATE seats SET named = FALSE WHERE player_id = :id AND named", id=player_id)


async def unhide(db: Connection, game_id: int, player_id: int) -> None:
    sql = f"UPDATE seats SET hidden = FALSE WHERE {_THE_SEAT}"
    await db.run(sql, game_id=game_id, player_id=player_id)


async def name_in(db: Connection, place_id: int | None, player_id: int) -> str:
    """Return what a player is called in a place, or nothing if they have no seat there."""
    sql = "SELECT name FROM seats WHERE place_id = :place_id AND player_id = :player_id LIMIT 1"
    row = await db.one(sql, place_id=place_id, player_id=player_id)
    return row["name"] if row else ""


async def is_seated(db: Connection, game_id: int, player_id: int) -> bool:
    sql = f"SELECT 1 FROM seats WHERE {_THE_SEAT}"
    return await db.one(sql, game_id=game_id, player_id=player_id) is not None


async def in_play(db: Connection, player_id: int, channel_id: int | None = None) -> InPlay | None:
    row = await db.one(
        """SELECT game_id, mode, (SELECT game_id FROM last_tables
            WHERE player_id = :player_id AND channel_id = :channel_id) AS last_seen
        FROM seats JOIN games ON id = game_id WHERE player_id = :player_id AND in_play""",
        player_id=player_id,
        channel_id=channel_id,
    )
    return from_row(InPlay, row) if row else None


async def mark_seen(db: Connection, game_id: int, caller: Caller) -> None:
    """Make this the table that the caller last saw in their channel, under their name there."""
    values = {"game_id": game_id, "player_id": caller.id}
    sql = f"UPDATE seats SET name = :name, place_id = :place_id WHERE {_THE_SEAT}"
    await db.run(sql, name=caller.name, place_id=caller.place_id, **values)
    if caller.channel_id:
        await db.run(
            """INSERT INTO last_tables VALUES (:player_id, :channel_id, :server_id, :game_id)
            ON CONFLICT (player_id, channel_id) DO UPDATE SET game_id = :game_id""",
            channel_id=caller.channel_id,
            server_id=caller.server_id,
            **values,
        )


async def in_slot(db: Connection, player_id: int, slot: Slot) -> int | None:
    """Return the id of the game that the player keeps in that slot."""
    sql = "SELECT game_id FROM seats WHERE player_id = :player_id AND slot = :slot"
    row = await db.one(sql, player_id=player_id, slot=slot)
    return row["game_id"] if row else None


async def put_in_play(db: Connection, game_id: int, player_id: int, slot: Slot | None) -> None:
    """Make this the player's seat in play, and the one in `slot`, in place of any other."""
    values = {"game_id": game_id, "player_id": player_id, "slot": slot}
    for sql in (
        "UPDATE seats SET in_play = FALSE WHERE player_id = :player_id AND in_play",
        "UPDATE seats SET slot = NULL WHERE player_id = :player_id AND slot = :slot",
        """UPDATE seats SET in_play = TRUE, slot = :slot
        WHERE player_id = :player_id AND game_id = :game_id""",
    ):
        await db.run(sql, **values)


async def own_game_under_way(db: Connection, player_id: int) -> int | None:
    """Return the id of the player's own game, unless it is over."""
    sql = """SELECT id FROM seats JOIN games ON id = game_id
        WHERE player_id = :player_id AND slot = :slot AND status = :status"""
    row = await db.one(sql, player_id=player_id, slot=OWN_SLOT, status=Status.PLAYING.value)
    return row["id"] if row else None
