"""Each player's part in each day of a server."""

from datetime import date
from typing import NamedTuple

from bot.modes.daily.outcomes import Outcomes
from bot.modes.daily.ranking_values import Evidence
from bot.modes.daily.store.dailies import daily_from_row
from bot.modes.daily.store.standings import STRUCK
from bot.modes.daily.values import Daily, DayState, PuzzleDay, Visit
from bot.store.database import Connection
from bot.store.rows import from_row

_OF_MEMBER = "server_id = :server_id AND player_id = :player_id"
PROMPT_SECONDS = 90 * 60
"""For how long after a reminder an opening is put down to it."""


class Opening(NamedTuple):
    at: int
    prompted: bool


async def lock(db: Connection, player_id: int) -> None:
    """Lock a player's scores and streaks, in every server. No game is locked after this."""
    await db.lock(-player_id)


async def by_id(db: Connection, visit_id: int) -> Visit | None:
    return await _one(db, "visits.id = :id", id=visit_id)


async def of_game(db: Connection, game_id: int) -> Visit | None:
    return await _one(db, "game_id = :id", id=game_id)


async def of_member(db: Connection, server_id: int, day: int, player_id: int) -> Visit | None:
    values = {"server_id": server_id, "player_id": player_id, "day": day}
    return await _one(db, f"{_OF_MEMBER} AND day = :day", **values)


async def with_puzzles(db: Connection, player_id: int, of: PuzzleDay) -> list[Visit]:
    """Return a player's visits, in any server, to the days that have these puzzles."""
    condition = "player_id = :player_id AND visits.date = :on AND dailies.variant = :variant"
    return await _all(
        db, condition, player_id=player_id, on=of.date.isoformat(), variant=of.variant.key
    )


async def in_place(
    db: Connection, player_id: int, of: PuzzleDay, place_id: int | None
) -> Visit | None:
    """Return the one of those that is in this place, which may be no server."""
    anywhere = await with_puzzles(db, player_id, of)
    return next((each for each in anywhere if each.daily.server_id == place_id), None)


async def still_open(db: Connection, player_id: int, since: date, now: int) -> list[Visit]:
    """Return a player's visits to days that have not closed. None is earlier than `since`."""
    condition = "player_id = :player_id AND visits.date >= :since AND closes_at > :now"
    return await _all(db, condition, player_id=player_id, since=since.isoformat(), now=now)


async def games_in(db: Connection, server_id: int, player_id: int, since: int) -> dict[int, int]:
    """Return the ids of a player's games on the deals that close after `since`, by their day."""
    rows = await db.all(
        f"""SELECT day, game_id FROM visits JOIN dailies USING (server_id, day)
        WHERE {_OF_MEMBER} AND closes_at > :since AND game_id IS NOT NULL
            AND day >= (SELECT MAX(day) - 1 FROM dailies WHERE server_id = :server_id)""",
        server_id=server_id,
        player_id=player_id,
        since=since,
    )
    return {row["day"]: row["game_id"] for row in rows}


async def insert(db: Connection, visit: Visit, now: int) -> None:
    await db.run(
        """INSERT INTO visits
            (id, server_id, day, date, player_id, opened_at, prompted, in_time, ranked)
        SELECT :id, :server_id, :day, :date, id, :now, reminded_at > :prompted_from,
            :in_time, :ranked
        FROM players WHERE id = :player_id""",
        id=visit.id,
        date=visit.daily.day.date.isoformat(),
        player_id=visit.player_id,
        now=now,
        prompted_from=now - PROMPT_SECONDS,
        in_time=visit.in_time,
        ranked=visit.ranked,
        **_key(visit.daily),
    )


async def save_game(db: Connection, visit_id: int, game_id: int) -> None:
    await db.run(
        "UPDATE visits SET game_id = :game_id WHERE id = :id", id=visit_id, game_id=game_id
    )


async def save_catch_up(db: Connection, visit_id: int, game_id: int) -> None:
    sql = "UPDATE visits SET catch_up_id = :game_id WHERE id = :id"
    await db.run(sql, id=visit_id, game_id=game_id)


async def mark_played(db: Connection, visit_id: int, outcomes: Outcomes | None = None) -> None:
    sql = "UPDATE visits SET played = TRUE, outcomes = COALESCE(:outcomes, outcomes) WHERE id = :id"
    await db.run(sql, id=visit_id, outcomes=outcomes and str(outcomes))


async def save_deal_seconds(db: Connection, visit_id: int, seconds: int) -> None:
    sql = "UPDATE visits SET deal_seconds = :seconds WHERE id = :id"
    await db.run(sql, id=visit_id, seconds=seconds)


async def note_list(db: Connection, visit_id: int, moves: int) -> None:
    """Note that so many moves were typed in one go."""
    sql = """UPDATE visits SET longest_list = :moves
        WHERE id = :id AND COALESCE(longest_list, 0) < :moves"""
    await db.run(sql, id=visit_id, moves=moves)


async def evidence(db: Connection, visit: Visit) -> Evidence:
    (row,) = await db.all(
        """SELECT deal_seconds, longest_list, (SELECT CAST(SUM(finished_at - started_at) AS BIGINT)
            FROM daily_attempts JOIN games ON games.id = daily_attempts.game_id
            WHERE player_id = visits.player_id AND date = visits.date
                AND daily_attempts.variant = :variant) AS puzzle_seconds
        FROM visits WHERE id = :id""",
        id=visit.id,
        variant=visit.daily.layout.variant.key,
    )
    return from_row(Evidence, row)


async def mark_caught_up(db: Connection, visit_id: int) -> None:
    await db.run("UPDATE visits SET caught_up = TRUE WHERE id = :id", id=visit_id)


async def mark_deal_caught_up(db: Connection, game_id: int) -> None:
    await db.run("UPDATE visits SET caught_up = TRUE WHERE catch_up_id = :id", id=game_id)


async def days_kept(db: Connection, server_id: int, player_id: int) -> list[int]:
    """Return the days that have kept a member's streak, in order."""
    sql = f"SELECT day FROM visits WHERE {_OF_MEMBER} AND streak > 0 ORDER BY day"
    return [row["day"] for row in await db.all(sql, server_id=server_id, player_id=player_id)]


async def states(
    db: Connection, server_id: int, player_id: int, since: int
) -> dict[date, DayState]:
    """Return how each day stands that a member has played, from the day of that number on."""
    rows = await db.all(
        f"""SELECT date, CASE WHEN streak > 0 THEN '{DayState.KEPT}'
            WHEN played THEN '{DayState.PLAYED}' ELSE '{DayState.CAUGHT_UP}' END AS state
        FROM visits WHERE {_OF_MEMBER} AND day >= :since AND (played OR caught_up)""",
        server_id=server_id,
        player_id=player_id,
        since=since,
    )
    return {date.fromisoformat(row["date"]): DayState(row["state"]) for row in rows}


async def openings(db: Connection, player_id: int, most: int) -> list[Opening]:
    """Return when a player last opened dailies on their day, the latest first."""
    sql = """SELECT opened_at AS at, prompted FROM visits WHERE player_id = :id AND in_time
        ORDER BY date DESC, opened_at DESC LIMIT :most"""
    return [from_row(Opening, row) for row in await db.all(sql, id=player_id, most=most)]


async def opening_before_prompts(db: Connection, player_id: int) -> int:
    """Return the last such time that was not upon a reminder, or else the first of all."""
    sql = """SELECT COALESCE(MAX(opened_at) FILTER (WHERE NOT prompted), MIN(opened_at)) AS at
        FROM visits WHERE player_id = :id AND in_time"""
    (row,) = await db.all(sql, id=player_id)
    return int(row["at"])


def _key(daily: Daily) -> dict[str, int]:
    return {"server_id": daily.server_id, "day": daily.day.number}


async def _one(db: Connection, condition: str, **values: object) -> Visit | None:
    return next(iter(await _all(db, condition, **values)), None)


async def _all(db: Connection, condition: str, **values: object) -> list[Visit]:
    rows = await db.all(
        f"""SELECT dailies.*, visits.id, player_id, in_time, ranked, game_id, catch_up_id, outcomes,
            name AS server_name,
            EXISTS (SELECT 1 FROM exclusions WHERE server_id = visits.server_id
                AND player_id = visits.player_id) AS excluded,
            EXISTS (SELECT 1 FROM standings WHERE server_id = visits.server_id
                AND player_id = visits.player_id AND period = visits.date || '{STRUCK}') AS struck
        FROM visits JOIN dailies USING (server_id, day) JOIN servers ON servers.id = server_id
        WHERE {condition} ORDER BY server_id""",
        **values,
    )
    return [from_row(Visit, row, daily=daily_from_row(row)) for row in rows]
