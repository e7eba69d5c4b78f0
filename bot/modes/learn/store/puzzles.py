"""Players' attempts at puzzles, and the ratings of both."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.modes.learn.values import Rating
from bot.store.database import Connection

_THE_ATTEMPT = "player_id = :player_id AND puzzle_id = :puzzle_id"


class RatedAttempt(NamedTuple):
    """A first attempt that is over, and the player's rating after it."""

    number: int
    solved: bool
    rating: Rating


async def give(db: Connection, player_id: int, puzzle_id: int) -> None:
    sql = """INSERT INTO puzzle_attempts (player_id, puzzle_id) VALUES (:player_id, :puzzle_id)
        ON CONFLICT DO NOTHING"""
    await db.run(sql, player_id=player_id, puzzle_id=puzzle_id)


async def unrated(db: Connection, player_id: int, variant: Variant) -> int | None:
    """Return the id of a puzzle that the player was given, and whose first attempt is not over."""
    row = await db.one(
        """SELECT puzzle_id FROM puzzle_attempts AS given
        WHERE player_id = :player_id AND number IS NULL AND EXISTS (SELECT 1 FROM puzzle_ratings
            WHERE puzzle_id = given.puzzle_id AND variant = :variant)
        ORDER BY puzzle_id LIMIT 1""",
        player_id=player_id,
        variant=variant.key,
    )
    return row["puzzle_id"] if row else None


async def rated_attempts(
    db: Connection, player_id: int, most: int, up_to_puzzle: int | None = None
) -> list[RatedAttempt]:
    """Return the player's latest rated attempts, latest first.

    With `up_to_puzzle` they end with that one, and there are none if it has not been rated.
    """
    limit = f"<= (SELECT number FROM puzzle_attempts WHERE {_THE_ATTEMPT})"
    rows = await db.all(
        f"""SELECT * FROM puzzle_attempts WHERE player_id = :player_id
        AND number {limit if up_to_puzzle else "IS NOT NULL"} ORDER BY number DESC LIMIT :most""",
        player_id=player_id,
        puzzle_id=up_to_puzzle,
        most=most,
    )
    return [
        RatedAttempt(r["number"], bool(r["first_solved"]), Rating(r["rating"], r["deviation"]))
        for r in rows
    ]


async def save_rated(db: Connection, player_id: int, puzzle_id: int, rated: RatedAttempt) -> None:
    await db.run(
        f"""UPDATE puzzle_attempts SET number = :number, first_solved = :solved, rating = :value,
            deviation = :deviation WHERE {_THE_ATTEMPT}""",
        player_id=player_id,
        puzzle_id=puzzle_id,
        number=rated.number,
        solved=rated.solved,
        **rated.rating._asdict(),
    )


async def mark_solved(db: Connection, player_id: int, puzzle_id: int, now: int) -> None:
    """Note when the player first solved a puzzle, unless they had seen its solution."""
    sql = f"""UPDATE puzzle_attempts SET solved_at = :now
        WHERE {_THE_ATTEMPT} AND solved_at IS NULL AND NOT seen_solution"""
    await db.run(sql, player_id=player_id, puzzle_id=puzzle_id, now=now)


async def mark_solution_seen(db: Connection, player_id: int, puzzle_id: int) -> None:
    sql = f"UPDATE puzzle_attempts SET seen_solution = TRUE WHERE {_THE_ATTEMPT}"
    await db.run(sql, player_id=player_id, puzzle_id=puzzle_id)


async def stock(db: Connection, variant: Variant, shipped: Mapping[int, Rating]) -> None:
    """Make these the variant's puzzles. One that is stored already keeps its rating."""
    sql = "SELECT puzzle_id FROM puzzle_ratings WHERE variant = :variant"
    stored = {row["puzzle_id"] for row in await db.all(sql, variant=variant.key)}
    for withdrawn in stored - shipped.keys():
        await db.run("DELETE FROM puzzle_ratings WHERE puzzle_id = :id", id=withdrawn)
    added = [(id, variant.key, *rating) for id, rating in shipped.items() if id not in stored]
    await db.insert_many("puzzle_ratings", ("puzzle_id", "variant", "rating", "deviation"), added)


async def nearest_new(
    db: Connection, player_id: int, variant: Variant, aim: float, most: int
) -> list[int]:
    """Return the ids of the puzzles rated nearest to `aim`, of those new to the player."""
    new = """SELECT puzzle_id, rating FROM puzzle_ratings AS rated WHERE variant = :variant
        AND NOT EXISTS (SELECT 1 FROM puzzle_attempts
            WHERE player_id = :player_id AND puzzle_id = rated.puzzle_id)"""
    rows = await db.all(
        f"""SELECT puzzle_id FROM (
            SELECT * FROM ({new} AND rating >= :aim ORDER BY rating LIMIT :most) AS above UNION ALL
            SELECT * FROM ({new} AND rating < :aim ORDER BY rating DESC LIMIT :most) AS below
        ) AS either ORDER BY ABS(rating - :aim) LIMIT :most""",
        player_id=player_id,
        variant=variant.key,
        aim=aim,
        most=most,
    )
    return [row["puzzle_id"] for row in rows]


async def puzzle_rating(db: Connection, puzzle_id: int) -> Rating | None:
    row = await db.one("SELECT * FROM puzzle_ratings WHERE puzzle_id = :id", id=puzzle_id)
    return Rating(row["rating"], row["deviation"]) if row else None


async def save_puzzle_rating(db: Connection, puzzle_id: int, rating: Rating) -> None:
    sql = "UPDATE puzzle_ratings SET rating = :value, deviation = :deviation WHERE puzzle_id = :id"
    await db.run(sql, id=puzzle_id, **rating._asdict())
