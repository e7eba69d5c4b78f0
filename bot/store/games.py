"""Loading and saving one game."""

from functools import lru_cache

from bot.engine.board import read_board, write_board
from bot.engine.game import Game
from bot.engine.variants import VARIANTS
from bot.model.games import GameRecord, Result
from bot.model.players import Preferences, Seat
from bot.store.database import Connection, Row
from bot.store.rows import from_row

_read_layout = lru_cache(maxsize=1024)(read_board)  # the same text at every move of a game


async def load(
    db: Connection, game_id: int, player_id: int, channel_id: int | None = None
) -> tuple[GameRecord, Seat] | None:
    """Load a game with this player's seat or, if they have none there, with its first seat.

    The seat is at hand if it is in play and, given a channel, the last that its player saw there.
    """
    row = await db.one(
        """SELECT games.*, player_id, number, slot, in_play, seats.name, place_id, named, hidden,
            guided, autoplay, four_colour, text_table, private, remind, coach, language,
            EXISTS (SELECT 1 FROM helped_deals WHERE player_id = seats.player_id
                AND variant = games.variant AND deal = games.deal) AS helped,
            EXISTS (SELECT 1 FROM last_tables WHERE player_id = seats.player_id
                AND channel_id = :channel_id AND game_id = games.id) AS last_seen
        FROM games JOIN seats ON game_id = games.id JOIN players ON players.id = player_id
        WHERE games.id = :game_id ORDER BY player_id <> :player_id, number LIMIT 1""",
        game_id=game_id,
        player_id=player_id,
        channel_id=channel_id,
    )
    return (_record(row), _seat(row, channel_id)) if row else None


async def insert(db: Connection, record: GameRecord) -> None:
    values = _progress(record) | {
        "mode": record.mode,
        "variant": record.variant.key,
        "deal": record.deal and str(record.deal),
        "origin": record.origin.value,
        "started_at": record.started_at,
        "rival_id": record.rival_id,
        "coached": record.coached,
        "layout": write_board(record.game.start),
    }
    await db.run(
        f"INSERT INTO games ({', '.join(values)}) VALUES (:{', :'.join(values)})", **values
    )


async def update(db: Connection, record: GameRecord) -> None:
    values = _progress(record)
    changes = ", ".join(f"{column} = :{column}" for column in values if column != "id")
    await db.run(f"UPDATE games SET {changes} WHERE id = :id", **values)


def result_from_row(row: Row) -> Result | None:
    if row["best_home"] is None:
        return None
    return Result(row["best_home"], row["best_moves"], bool(row["best_assisted"]))


def _record(row: Row) -> GameRecord:
    variant = VARIANTS[row["variant"]]
    start, position = _read_layout(variant, row["layout"]), read_board(variant, row["board"])
    game = Game(start, position, row["done"], row["undone"])
    return from_row(GameRecord, row, game=game, result=result_from_row(row))


def _seat(row: Row, channel_id: int | None) -> Seat:
    at_hand = bool(row["in_play"] and (row["last_seen"] or channel_id is None))
    preferences = from_row(Preferences, row)
    return from_row(Seat, row, preferences=preferences, at_hand=at_hand, moderator=False)


def _progress(record: GameRecord) -> dict[str, object]:
    result = record.result
    return {
        "id": record.id,
        "revision": record.revision,
        "status": record.status.value,
        "ended_at": record.ended_at,
        "took_back": record.took_back,
        "clean": record.clean,
        "best_home": result and result.cards_home,
        "best_moves": result and result.moves,
        "best_assisted": result and result.assisted,
        "mode_state": record.mode_state,
        "board": write_board(record.game.position),
        "hint_line": record.hint_line,
        "best_line": record.best_line,
        "done": record.game.done,
        "undone": record.game.undone,
    }
