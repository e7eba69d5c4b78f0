"""Each player's level, and the results and deals that the next game is chosen by."""

from collections import Counter

from bot.engine.cards import DECK
from bot.model.analysis import DealKind
from bot.model.games import Result
from bot.model.levels import RECENT_GAMES, Level
from bot.store.database import Connection
from bot.store.rows import from_row


async def load(db: Connection, player_id: int) -> Level | None:
    row = await db.one("SELECT * FROM levels WHERE player_id = :id", id=player_id)
    return from_row(Level, row) if row else None


async def save(db: Connection, player_id: int, level: Level) -> None:
    await db.run(
        """INSERT INTO levels VALUES (:id, :variant, :difficulty, :chosen, :since)
        ON CONFLICT (player_id) DO UPDATE SET variant = :variant, difficulty = :difficulty,
            chosen = :chosen, since = :since""",
        id=player_id,
        variant=level.variant.key,
        difficulty=level.difficulty.value,
        chosen=level.chosen,
        since=level.since,
    )


async def recent_results(db: Connection, player_id: int, level: Level) -> list[Result]:
    """Return the player's last few results since they came to this level, latest first.

    A game on a deal that they had already won is left out.
    """
    rows = await db.all(
        f"""SELECT cards_home, moves, assisted FROM results
        WHERE player_id = :id AND origin = :origin AND game_id > :since AND NOT apart
            AND NOT EXISTS (SELECT 1 FROM results AS earlier
                WHERE earlier.player_id = :id AND earlier.cards_home = {len(DECK)}
                    AND earlier.variant = results.variant AND earlier.deal = results.deal
                    AND earlier.game_id < results.game_id)
        ORDER BY counts_from DESC, game_id DESC LIMIT :most""",
        id=player_id,
        origin=level.difficulty.value,
        since=level.since,
        most=RECENT_GAMES,
    )
    return [from_row(Result, row) for row in rows]


async def deals_had(db: Connection, player_id: int, kind: DealKind) -> Counter[int]:
    """Return how often the player has been dealt each deal of a kind."""
    rows = await db.all(
        """SELECT deal, COUNT(*) AS times FROM seats JOIN games ON id = game_id
        WHERE player_id = :id AND variant = :variant AND origin = :origin GROUP BY deal""",
        id=player_id,
        variant=kind.variant.key,
        origin=kind.level.value,
    )
    return Counter({int(row["deal"]): row["times"] for row in rows})
