"""Each server's deals, day by day."""

from datetime import date

from bot.engine.board import read_board, write_board
from bot.engine.variants import VARIANTS
from bot.model.games import Status
from bot.modes.daily.ranking_values import BEST_DAYS
from bot.modes.daily.values import Daily, Day
from bot.store.database import Connection, Row
from bot.store.rows import from_row


async def latest(db: Connection, server_id: int) -> Daily | None:
    sql = "SELECT * FROM dailies WHERE server_id = :server_id ORDER BY day DESC LIMIT 1"
    row = await db.one(sql, server_id=server_id)
    return daily_from_row(row) if row else None


async def by_day(db: Connection, server_id: int, day: int) -> Daily | None:
    sql = "SELECT * FROM dailies WHERE server_id = :server_id AND day = :day"
    row = await db.one(sql, server_id=server_id, day=day)
    return daily_from_row(row) if row else None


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


async def by_date(db: Connection, server_id: int, on: date) -> tuple[Daily | None, Daily | None]:
    """Return the last daily that was dealt up to a date, and the first after it."""
    found = []
    for side in ("date <= :on ORDER BY date DESC", "date > :on ORDER BY date"):
        sql = f"SELECT * FROM dailies WHERE server_id = :server_id AND {side} LIMIT 1"
        row = await db.one(sql, server_id=server_id, on=on.isoformat())
        found.append(daily_from_row(row) if row else None)
    return found[0], found[1]


async def best_days(db: Connection, server_id: int, week: tuple[date, date]) -> int:
    """Return how many of a player's days a week counts: all, if it began without puzzles."""
    began_without = await db.one(
        """SELECT 1 FROM dailies
        WHERE server_id = :server_id AND date BETWEEN :monday AND :sunday AND NOT ranks_puzzles""",
        server_id=server_id,
        monday=week[0].isoformat(),
        sunday=week[1].isoformat(),
    )
    return 7 if began_without else BEST_DAYS


async def insert(db: Connection, daily: Daily) -> None:
    await db.run(
        """INSERT INTO dailies
            (server_id, day, date, timezone, closes_at, variant, deal, par, layout, level,
                ranks_puzzles)
        VALUES (:server_id, :day, :date, :timezone, :closes_at, :variant, :deal, :par, :layout,
            :level, :ranks_puzzles)""",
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
        ranks_puzzles=daily.ranks_puzzles,
    )


async def is_posted(db: Connection, daily: Daily) -> bool:
    sql = "SELECT 1 FROM dailies WHERE server_id = :server_id AND day = :day AND posted"
    return await db.one(sql, server_id=daily.server_id, day=daily.day.number) is not None


async def any_posted(db: Connection, server_id: int, after: int) -> bool:
    sql = "SELECT 1 FROM dailies WHERE server_id = :server_id AND day > :after AND posted"
    return await db.one(sql, server_id=server_id, after=after) is not None


async def mark_posted(db: Connection, server_id: int, day: int) -> None:
    sql = "UPDATE dailies SET posted = TRUE WHERE server_id = :server_id AND day = :day"
    await db.run(sql, server_id=server_id, day=day)


async def mark_kept(db: Connection, daily: Daily) -> None:
    await db.run(
        "UPDATE dailies SET won = TRUE WHERE server_id = :server_id AND day = :day AND NOT won",
        server_id=daily.server_id,
        day=daily.day.number,
    )


async def days_kept(db: Connection, server_id: int, until: int) -> list[int]:
    """Return the days up to that one which anyone in the server kept, in order."""
    sql = """SELECT day FROM dailies
        WHERE server_id = :server_id AND day <= :until AND won ORDER BY day"""
    return [row["day"] for row in await db.all(sql, server_id=server_id, until=until)]


async def release(db: Connection, server_id: int, now: int) -> None:
    """Make the games on a server's dailies their players' own, before the server is deleted."""
    its_games = "(SELECT game_id FROM visits WHERE server_id = :id)"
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


def daily_from_row(row: Row) -> Daily:
    layout = read_board(VARIANTS[row["variant"]], row["layout"])
    return from_row(Daily, row, day=from_row(Day, row, number=row["day"]), layout=layout)
