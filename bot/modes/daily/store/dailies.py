"""Each server's deals, day by day."""

from bot.engine.board import read_board, write_board
from bot.engine.variants import VARIANTS
from bot.model.games import Status
from bot.modes.daily.store.standings import STRUCK
from bot.modes.daily.values import Attempt, Daily, Day
from bot.store.database import Connection, Row
from bot.store.rows import from_row


async def latest(db: Connection, server_id: int) -> Daily | None:
    sql = "SELECT * FROM dailies WHERE server_id = :server_id ORDER BY day DESC LIMIT 1"
    row = await db.one(sql, server_id=server_id)
    return _from_row(row) if row else None


async def by_day(db: Connection, server_id: int, day: int) -> Daily | None:
    sql = "SELECT * FROM dailies WHERE server_id = :server_id AND day = :day"
    row = await db.one(sql, server_id=server_id, day=day)
    return _from_row(row) if row else None


async def neighbours(db: Connection, server_id: int, day: int) -> tuple[int | None, int | None]:
    """Return the numbers of the days that were dealt last before this one, and next after it."""
    (row,) = await db.all(
        """SELECT
            (SELECT MAX(day) FROM dailies WHERE server_id = :server_id AND day < :day) AS earlier,
            (SELECT MIN(day) FROM dailies WHERE server_id = :server_id AND day > :day) AS later""",
        server_id=server_id,
        day=day,
    )
    return row["earlier"], row["later"]


async def open_for(db: Connection, player_id: int, now: int) -> list[Daily]:
    """Return the open dailies that the player has seen, in any server."""
    rows = await db.all(
        """SELECT dailies.* FROM seats JOIN attempts USING (game_id)
        JOIN dailies ON dailies.server_id = attempts.server_id AND dailies.day = attempts.day
        WHERE seats.player_id = :player_id AND closes_at > :now""",
        player_id=player_id,
        now=now,
    )
    return [_from_row(row) for row in rows]


async def insert(db: Connection, daily: Daily) -> None:
    await db.run(
        """INSERT INTO dailies
            (server_id, day, date, timezone, closes_at, variant, deal, par, layout, level)
        VALUES (:server_id, :day, :date, :timezone, :closes_at, :variant, :deal, :par, :layout,
            :level)""",
        server_id=daily.server_id,
        day=daily.day.number,
        date=daily.day.date.isoformat(),
        timezone=daily.day.timezone,
        closes_at=daily.day.closes_at,
        variant=daily.layout.variant.key,
        deal=str(daily.deal),
        par=daily.par,
        layout=write_board(daily.layout),
        level=daily.level.value,
    )


async def is_posted(db: Connection, daily: Daily) -> bool:
    sql = "SELECT 1 FROM dailies WHERE server_id = :server_id AND day = :day AND posted"
    return await db.one(sql, server_id=daily.server_id, day=daily.day.number) is not None


async def mark_posted(db: Connection, server_id: int, day: int) -> None:
    sql = "UPDATE dailies SET posted = TRUE WHERE server_id = :server_id AND day = :day"
    await db.run(sql, server_id=server_id, day=day)


async def mark_won(db: Connection, daily: Daily) -> None:
    await db.run(
        "UPDATE dailies SET won = TRUE WHERE server_id = :server_id AND day = :day AND NOT won",
        server_id=daily.server_id,
        day=daily.day.number,
    )


async def days_won(db: Connection, server_id: int, until: int) -> list[int]:
    """Return the days up to that one which anyone in the server won, in order."""
    sql = """SELECT day FROM dailies
        WHERE server_id = :server_id AND day <= :until AND won ORDER BY day"""
    return [row["day"] for row in await db.all(sql, server_id=server_id, until=until)]


async def attempt(db: Connection, game_id: int) -> Attempt | None:
    row = await db.one(
        f"""SELECT dailies.*, ranked, name,
            EXISTS (SELECT 1 FROM standings WHERE server_id = attempts.server_id
                AND player_id = attempts.player_id AND period = date || '{STRUCK}') AS struck
        FROM attempts JOIN dailies USING (server_id, day)
        JOIN servers ON id = server_id WHERE game_id = :game_id""",
        game_id=game_id,
    )
    if row is None:
        return None
    return Attempt(_from_row(row), bool(row["ranked"]), row["name"], bool(row["struck"]))


async def attempts_in(db: Connection, server_id: int, player_id: int, since: int) -> dict[int, int]:
    """Return the ids of a player's games on the dailies that close after `since`, by their day."""
    rows = await db.all(
        """SELECT day, game_id FROM attempts JOIN dailies USING (server_id, day)
        WHERE server_id = :server_id AND player_id = :player_id AND closes_at > :since
            AND day >= (SELECT MAX(day) - 1 FROM dailies WHERE server_id = :server_id)""",
        server_id=server_id,
        player_id=player_id,
        since=since,
    )
    return {row["day"]: row["game_id"] for row in rows}


async def game_of(db: Connection, server_id: int, day: int, player_id: int) -> int | None:
    """Return the id of a player's game on one day's deal."""
    row = await db.one(
        """SELECT game_id FROM attempts
        WHERE server_id = :server_id AND player_id = :player_id AND day = :day""",
        server_id=server_id,
        player_id=player_id,
        day=day,
    )
    return row["game_id"] if row else None


async def player_of(db: Connection, daily: Daily, game_id: int) -> int | None:
    """Return the id of the player whose game on this daily that is."""
    row = await db.one(
        """SELECT player_id FROM attempts
        WHERE game_id = :game_id AND server_id = :server_id AND day = :day""",
        game_id=game_id,
        server_id=daily.server_id,
        day=daily.day.number,
    )
    return row["player_id"] if row else None


async def insert_attempt(db: Connection, game_id: int, player_id: int, attempt: Attempt) -> None:
    await db.run(
        "INSERT INTO attempts VALUES (:game_id, :server_id, :day, :player_id, :ranked, 0)",
        game_id=game_id,
        server_id=attempt.daily.server_id,
        day=attempt.daily.day.number,
        player_id=player_id,
        ranked=attempt.ranked,
    )


async def release(db: Connection, server_id: int, now: int) -> None:
    """Make the games on a server's dailies their players' own, before the server is deleted."""
    its_games = "(SELECT game_id FROM attempts WHERE server_id = :id)"
    for sql in (
        f"""UPDATE games SET mode = 'solo', mode_state = '',
            status = CASE status WHEN '{Status.PLAYING}' THEN '{Status.REPLACED}' ELSE status END,
            ended_at = CASE WHEN best_home IS NOT NULL THEN COALESCE(ended_at, :now) END
        WHERE id IN {its_games}""",
        f"DELETE FROM sent_messages WHERE game_id IN {its_games}",
        """UPDATE players SET reminding = NULL
        WHERE reminding = :id AND id IN (SELECT player_id FROM members WHERE server_id = :id)""",
    ):
        await db.run(sql, id=server_id, now=now)


def _from_row(row: Row) -> Daily:
    layout = read_board(VARIANTS[row["variant"]], row["layout"])
    return from_row(Daily, row, day=from_row(Day, row, number=row["day"]), layout=layout)
