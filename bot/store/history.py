"""Questions about all of a player's games."""

from typing import NamedTuple

from bot.engine.variants import VARIANTS, Variant
from bot.model.dailies import LATE_SECONDS
from bot.model.findings import Verdict
from bot.model.games import GameRecord, Origin, PastGame, Result
from bot.model.tables import Rival
from bot.store.database import Connection
from bot.store.games import result_from_row

_MOST_RIVALS = 5


class DealHistory(NamedTuple):
    best_home: int | None
    """None if the player has never made a move on the deal."""
    helped: bool


async def has_played(db: Connection, player_id: int) -> bool:
    """Whether the player has made a move in any game."""
    sql = "SELECT 1 FROM games WHERE player_id = :player_id AND best_home IS NOT NULL LIMIT 1"
    return await db.one(sql, player_id=player_id) is not None


async def on_deal(db: Connection, player_id: int, variant: Variant, deal: int) -> DealHistory:
    rows = await db.all(
        """SELECT best_home, helped FROM games
        WHERE player_id = :player_id AND variant = :variant AND deal = :deal""",
        player_id=player_id,
        variant=variant.key,
        deal=str(deal),
    )
    counts = [row["best_home"] for row in rows if row["best_home"] is not None]
    return DealHistory(max(counts, default=None), any(row["helped"] for row in rows))


async def rivals(db: Connection, record: GameRecord) -> tuple[Rival, ...]:
    """The game whose deal this one took up, then the best of those that took up this one's."""
    rows = await db.all(
        """SELECT player_name, best_home, best_moves, best_assisted, ended_at
        FROM games JOIN players ON players.id = player_id
        WHERE (games.id = :rival_id OR rival_id = :id) AND player_id <> :player_id
            AND best_home IS NOT NULL AND NOT private
        ORDER BY CASE WHEN games.id = :rival_id THEN 0 ELSE 1 END, best_home DESC, best_assisted,
            best_moves
        LIMIT :most""",
        id=record.id,
        rival_id=record.rival_id,
        player_id=record.player_id,
        most=_MOST_RIVALS,
    )
    return tuple(
        Rival(row["player_name"], result, finished=row["ended_at"] is not None)
        for row in rows
        if (result := result_from_row(row))
    )


async def past_games(db: Connection, player_id: int, now: int) -> list[PastGame]:
    """The games that count, latest first. A daily that was begun ends when its time is up."""
    rows = await db.all(
        """SELECT id, games.variant, games.deal, origin, plan IS NOT NULL AS planned,
            COALESCE(ended_at, closes_at + :late) AS ended,
            best_home, best_moves, best_assisted, clean, verdict, studies.par, closes_at
        FROM games
        LEFT JOIN studies USING (variant, deal)
        LEFT JOIN attempts ON game_id = id
        LEFT JOIN dailies USING (server_id, day)
        WHERE games.player_id = :player_id AND best_home IS NOT NULL
            AND (ended_at IS NOT NULL OR closes_at + :late <= :now)
        ORDER BY ended DESC, id DESC""",
        player_id=player_id,
        late=LATE_SECONDS,
        now=now,
    )
    return [
        PastGame(
            id=row["id"],
            variant=VARIANTS[row["variant"]],
            deal=None if now < (row["closes_at"] or 0) else int(row["deal"]),
            origin=Origin(row["origin"]),
            planned=bool(row["planned"]),
            ended_at=row["ended"],
            result=Result(row["best_home"], row["best_moves"], bool(row["best_assisted"])),
            clean=bool(row["clean"]),
            verdict=Verdict(row["verdict"] or Verdict.UNKNOWN),
            par=row["par"],
        )
        for row in rows
    ]
