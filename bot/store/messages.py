"""The messages that show a game: its live table, and a daily's public result."""

from dataclasses import asdict
from typing import Literal

from bot.model.players import Posted
from bot.model.tables import Seen
from bot.store.database import Connection, Row

Kind = Literal["table", "result"]


def from_row(row: Row) -> Posted | None:
    if row["message_id"] is None:
        return None
    return Posted(
        row["channel_id"],
        row["message_id"],
        bool(row["ephemeral"]),
        row["token"],
        row["token_at"],
        bool(row["followup"]),
    )


async def load(db: Connection, game_id: int, kind: Kind) -> tuple[Posted | None, int]:
    """The message, and the revision of the game that it was sent for."""
    row = await db.one(
        "SELECT * FROM messages WHERE game_id = :game_id AND kind = :kind",
        game_id=game_id,
        kind=kind,
    )
    return (from_row(row), row["revision"]) if row else (None, 0)


async def save(db: Connection, game_id: int, kind: Kind, revision: int, posted: Posted) -> None:
    """Does nothing if the game has been deleted since the message was sent."""
    await db.run(
        """INSERT INTO messages
        SELECT id, :kind, :revision, :channel_id, :message_id, :private, :token, :token_at,
            :followup
        FROM games WHERE id = :game_id
        ON CONFLICT (game_id, kind) DO UPDATE SET revision = :revision, channel_id = :channel_id,
            message_id = :message_id, ephemeral = :private, token = :token, token_at = :token_at,
            followup = :followup""",
        game_id=game_id,
        kind=kind,
        revision=revision,
        **asdict(posted),
    )


async def swap_table(db: Connection, seen: Seen, old: Posted, new: Posted) -> bool:
    """Put `new` in the place of `old`, if that is still the game's table."""
    swapped = await db.one(
        """UPDATE messages SET revision = :revision, channel_id = :channel_id,
            message_id = :message_id, ephemeral = :private, token = :token, token_at = :token_at,
            followup = :followup
        WHERE game_id = :game_id AND kind = 'table' AND message_id = :old RETURNING 1""",
        old=old.message_id,
        **seen._asdict(),
        **asdict(new),
    )
    return swapped is not None


async def delete(db: Connection, game_id: int, kind: Kind) -> None:
    await db.run(
        "DELETE FROM messages WHERE game_id = :game_id AND kind = :kind", game_id=game_id, kind=kind
    )


async def of_current_games(db: Connection, player_id: int, since: int) -> list[Posted]:
    """The messages of the player's own game and of games begun since then."""
    rows = await db.all(
        """SELECT messages.* FROM games JOIN messages ON game_id = id
        WHERE player_id = :player_id AND (own OR started_at >= :since)""",
        player_id=player_id,
        since=since,
    )
    return [posted for row in rows if (posted := from_row(row))]
