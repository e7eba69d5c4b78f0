"""Puzzles that a channel has been challenged to, and who has taken each up."""

from typing import NamedTuple

from bot.model.players import Caller
from bot.modes.learn.values import LearnKind
from bot.store import messages, outbox
from bot.store.database import Connection

_THEIRS_ALONE = """SELECT challenge_id FROM challengers AS own WHERE player_id = :player_id
    AND NOT EXISTS (SELECT 1 FROM challengers
        WHERE challenge_id = own.challenge_id AND player_id <> :player_id)"""
"""The ids of the challenges that nobody but one player has a part in."""
_NAME = "CASE WHEN named OR NOT private THEN name END AS name"


class StoredChallenge(NamedTuple):
    puzzle_id: int
    challenger: str | None
    solvers: list[str | None]
    """In order. None stands for a player who plays in private."""


async def open_in(db: Connection, new_id: int, caller: Caller, puzzle_id: int) -> int:
    """Return the id of the channel's challenge to this puzzle, which is `new_id` if it had none."""
    (row,) = await db.all(
        """INSERT INTO challenges VALUES (:new_id, :channel_id, :puzzle_id, :player_id, :server_id)
        ON CONFLICT (channel_id, puzzle_id) DO UPDATE SET puzzle_id = :puzzle_id RETURNING id""",
        new_id=new_id,
        channel_id=caller.channel_id or 0,
        puzzle_id=puzzle_id,
        player_id=caller.id,
        server_id=caller.server_id,
    )
    return int(row["id"])


async def take_up(db: Connection, challenge_id: int, caller: Caller) -> None:
    sql = """INSERT INTO challengers VALUES (:id, :player_id, :name, :named)
        ON CONFLICT (player_id, challenge_id) DO UPDATE
        SET name = :name, named = challengers.named OR :named"""
    await db.run(sql, id=challenge_id, player_id=caller.id, name=caller.name, named=caller.by_name)


async def refresh_taken_up(db: Connection, player_id: int, puzzle_id: int) -> None:
    """Have the challenges to this puzzle that the player has taken up brought up to date."""
    ids = """SELECT id FROM challengers JOIN challenges ON id = challenge_id
        WHERE player_id = :player_id AND puzzle_id = :puzzle_id"""
    await outbox.refresh_each(
        db, [LearnKind.CHALLENGE], ids, player_id=player_id, puzzle_id=puzzle_id
    )


async def unname(db: Connection, player_id: int) -> None:
    """Take back a player's agreements to be named, and have their challenges brought up to date."""
    await db.run("UPDATE challengers SET named = FALSE WHERE player_id = :id", id=player_id)
    ids = "SELECT challenge_id FROM challengers WHERE player_id = :player_id"
    await outbox.refresh_each(db, [LearnKind.CHALLENGE], ids, player_id=player_id)


async def load(db: Connection, challenge_id: int) -> StoredChallenge | None:
    row = await db.one(
        f"""SELECT puzzle_id, {_NAME} FROM challenges
        LEFT JOIN challengers ON challenge_id = challenges.id AND player_id = challenger_id
        LEFT JOIN players ON players.id = player_id WHERE challenges.id = :id""",
        id=challenge_id,
    )
    if row is None:
        return None
    solvers = await db.all(
        f"""SELECT {_NAME} FROM challengers JOIN puzzle_attempts USING (player_id)
        JOIN players ON id = player_id
        WHERE challenge_id = :id AND puzzle_id = :puzzle_id AND solved_at IS NOT NULL
        ORDER BY solved_at, player_id""",
        id=challenge_id,
        puzzle_id=row["puzzle_id"],
    )
    return StoredChallenge(row["puzzle_id"], row["name"], [solver["name"] for solver in solvers])


async def delete_unshown(db: Connection, challenge_id: int, player_id: int) -> None:
    """Delete a challenge that could not be posted, unless another player has a part in it."""
    sql = f"DELETE FROM challenges WHERE id = :id AND id IN ({_THEIRS_ALONE})"
    await db.run(sql, id=challenge_id, player_id=player_id)


async def withdraw(db: Connection, player_id: int) -> None:
    """Delete the challenges that nobody but this player has a part in, with their messages."""
    shown = f"kind = '{LearnKind.CHALLENGE}' AND subject_id IN ({_THEIRS_ALONE})"
    await messages.withdraw_where(db, shown, player_id=player_id)
    await db.run(f"DELETE FROM challenges WHERE id IN ({_THEIRS_ALONE})", player_id=player_id)
