"""Loading and saving one game."""

from dataclasses import replace
from functools import lru_cache

from bot.engine.board import read_board, write_board
from bot.engine.game import Game
from bot.engine.variants import VARIANTS
from bot.model.games import Ending, GameRecord, Origin, Result
from bot.model.tables import Seen
from bot.store import dailies, messages, players
from bot.store.database import Connection, Row

_read_layout = lru_cache(maxsize=1024)(read_board)  # the same text at every move of a game
_SELECT = """
    SELECT games.*, server_id, day, ranked,
        autoplay, four_colour, text_table, private,
        channel_id, message_id, ephemeral, token, token_at, followup
    FROM games
    JOIN players ON players.id = games.player_id
    LEFT JOIN attempts ON attempts.game_id = games.id
    LEFT JOIN messages ON messages.game_id = games.id AND kind = 'table'
"""


async def by_id(db: Connection, game_id: int) -> GameRecord | None:
    return await _load(db, "games.id = :id", id=game_id)


async def has_moved_on(db: Connection, seen: Seen) -> bool:
    sql = "SELECT 1 FROM games WHERE id = :game_id AND revision > :revision"
    return await db.one(sql, **seen._asdict()) is not None


async def in_play(db: Connection, player_id: int) -> GameRecord | None:
    return await _load(db, "games.player_id = :player_id AND in_play", player_id=player_id)


async def own(db: Connection, player_id: int) -> GameRecord | None:
    return await _load(db, "games.player_id = :player_id AND own", player_id=player_id)


async def attempt(db: Connection, player_id: int, server_id: int, day: int) -> GameRecord | None:
    return await _load(
        db,
        """games.id = (SELECT game_id FROM attempts
        WHERE server_id = :server_id AND player_id = :player_id AND day = :day)""",
        player_id=player_id,
        server_id=server_id,
        day=day,
    )


async def insert(db: Connection, record: GameRecord) -> None:
    """Add a game, not yet in play."""
    values = _progress(record) | {
        "player_id": record.player_id,
        "player_name": record.player_name,
        "variant": record.variant.key,
        "deal": str(record.deal),
        "origin": record.origin.value,
        "started_at": record.started_at,
        "in_play": False,
        "own": False,
        "rival_id": record.rival_id,
        "layout": write_board(record.game.start),
    }
    await db.run(
        f"INSERT INTO games ({', '.join(values)}) VALUES (:{', :'.join(values)})", **values
    )
    if record.daily:
        await db.run(
            "INSERT INTO attempts VALUES (:id, :server_id, :day, :player_id, :ranked)",
            id=record.id,
            server_id=record.daily.server_id,
            day=record.daily.day.number,
            player_id=record.player_id,
            ranked=record.ranked,
        )


async def update(db: Connection, record: GameRecord) -> None:
    await db.run(
        """UPDATE games SET revision = :revision, closed = :closed, ended_at = :ended_at,
            helped = :helped, took_back = :took_back, clean = :clean, best_home = :best_home,
            best_moves = :best_moves, best_assisted = :best_assisted, plan = :plan, board = :board,
            hint_line = :hint_line, best_line = :best_line, done = :done, undone = :undone
        WHERE id = :id""",
        **_progress(record),
    )


async def put_in_play(db: Connection, record: GameRecord) -> GameRecord:
    """Make commands act on this game. Unless it is a daily, it becomes the player's own."""
    for seat in ("in_play",) if record.daily else ("in_play", "own"):
        await db.run(
            f"UPDATE games SET {seat} = FALSE WHERE player_id = :player_id AND {seat}",
            player_id=record.player_id,
        )
        await db.run(f"UPDATE games SET {seat} = TRUE WHERE id = :id", id=record.id)
    return replace(record, in_play=True, own=record.daily is None)


async def mark_helped(db: Connection, record: GameRecord) -> None:
    """Help with a deal is help in every game that the player has on it."""
    await db.run(
        """UPDATE games SET helped = TRUE
        WHERE player_id = :player_id AND variant = :variant AND deal = :deal""",
        player_id=record.player_id,
        variant=record.variant.key,
        deal=str(record.deal),
    )


def result_from_row(row: Row) -> Result | None:
    if row["best_home"] is None:
        return None
    return Result(row["best_home"], row["best_moves"], bool(row["best_assisted"]))


async def _load(db: Connection, condition: str, **values: object) -> GameRecord | None:
    row = await db.one(f"{_SELECT} WHERE {condition}", **values)
    if row is None:
        return None
    variant = VARIANTS[row["variant"]]
    start, position = _read_layout(variant, row["layout"]), read_board(variant, row["board"])
    is_daily = row["server_id"] is not None
    return GameRecord(
        id=row["id"],
        player_id=row["player_id"],
        player_name=row["player_name"],
        deal=int(row["deal"]),
        origin=Origin(row["origin"]),
        game=Game(start, position, row["done"], row["undone"]),
        started_at=row["started_at"],
        preferences=players.from_row(row),
        revision=row["revision"],
        in_play=bool(row["in_play"]),
        own=bool(row["own"]),
        daily=await dailies.by_day(db, row["server_id"], row["day"]) if is_daily else None,
        ranked=not is_daily or bool(row["ranked"]),
        rival_id=row["rival_id"],
        plan=row["plan"],
        closed=Ending(row["closed"]) if row["closed"] else None,
        ended_at=row["ended_at"],
        result=result_from_row(row),
        best_line=row["best_line"],
        helped=bool(row["helped"]),
        took_back=bool(row["took_back"]),
        clean=bool(row["clean"]),
        hint_line=row["hint_line"],
        live_table=messages.from_row(row),
    )


def _progress(record: GameRecord) -> dict[str, object]:
    result = record.result
    return {
        "id": record.id,
        "revision": record.revision,
        "closed": record.closed and record.closed.value,
        "ended_at": record.ended_at,
        "helped": record.helped,
        "took_back": record.took_back,
        "clean": record.clean,
        "best_home": result and result.cards_home,
        "best_moves": result and result.moves,
        "best_assisted": result and result.assisted,
        "plan": record.plan,
        "board": write_board(record.game.position),
        "hint_line": record.hint_line,
        "best_line": record.best_line,
        "done": record.game.done,
        "undone": record.game.undone,
    }
