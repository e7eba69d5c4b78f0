"""What players have done on one deal, over all their games."""

from typing import NamedTuple

from bot.model.games import GameRecord, Status
from bot.model.outbox import Kind
from bot.model.players import Seat
from bot.model.views import Rival
from bot.store import outbox
from bot.store.database import Connection
from bot.store.games import result_from_row

_MOST_RIVALS = 5


class DealHistory(NamedTuple):
    """One player's past on a deal."""

    best_home: int | None
    """None if the player has never made a move on it."""
    under_way: list[int]
    """The ids of their games on it that still take moves, stuck ones included."""


async def history(db: Connection, player_id: int, record: GameRecord) -> DealHistory:
    rows = await db.all(
        """SELECT id, best_home, status FROM games WHERE variant = :variant AND deal = :deal
        AND id IN (SELECT game_id FROM seats WHERE player_id = :player_id)""",
        **_key(player_id, record),
    )
    return DealHistory(
        max((row["best_home"] for row in rows if row["best_home"] is not None), default=None),
        [row["id"] for row in rows if Status(row["status"]).takes_moves],
    )


async def was_helped(db: Connection, player_id: int, record: GameRecord) -> bool:
    sql = """SELECT 1 FROM helped_deals
        WHERE player_id = :player_id AND variant = :variant AND deal = :deal"""
    return await db.one(sql, **_key(player_id, record)) is not None


async def mark_helped(db: Connection, player_id: int, record: GameRecord) -> None:
    sql = "INSERT INTO helped_deals VALUES (:player_id, :variant, :deal) ON CONFLICT DO NOTHING"
    await db.run(sql, **_key(player_id, record))


async def rivals(db: Connection, seat: Seat, record: GameRecord) -> tuple[Rival, ...]:
    """Return the game whose deal this one took up, then the best of those that took up its own.

    Nobody is named by a name from another place than this seat's.
    """
    rows = await db.all(
        """SELECT best_home, best_moves, best_assisted, ended_at,
            (SELECT name FROM seats AS here WHERE here.place_id = :place_id
                AND here.player_id = seats.player_id LIMIT 1) AS name
        FROM games JOIN seats ON game_id = games.id JOIN players ON players.id = player_id
        WHERE (games.id = :rival_id OR rival_id = :id) AND player_id <> :player_id
            AND best_home IS NOT NULL AND NOT private AND NOT hidden
        ORDER BY CASE WHEN games.id = :rival_id THEN 0 ELSE 1 END, best_home DESC, best_assisted,
            best_moves
        LIMIT :most""",
        id=record.id,
        rival_id=record.rival_id,
        player_id=seat.player_id,
        place_id=seat.place_id,
        most=_MOST_RIVALS,
    )
    return tuple(
        Rival(row["name"], result, finished=row["ended_at"] is not None)
        for row in rows
        if (result := result_from_row(row))
    )


async def refresh_rivals(db: Connection, player_id: int, since: int) -> None:
    """Have the tables redone that show the result of a game which the player has shown since."""
    theirs = f"""SELECT game_id FROM sent_messages
        WHERE player_id = :player_id AND shown_at >= :since AND kind = '{Kind.TABLE}'"""
    rivals = f"""SELECT rival_id FROM games WHERE id IN ({theirs})
        UNION SELECT id FROM games WHERE rival_id IN ({theirs})"""
    await outbox.refresh_each(db, [Kind.TABLE], rivals, player_id=player_id, since=since)


def _key(player_id: int, record: GameRecord) -> dict[str, object]:
    return {"player_id": player_id, "variant": record.variant.key, "deal": str(record.deal)}
