"""Each player's level, and the results and deals that the next game is chosen by."""

from bot.engine.cards import DECK
from bot.engine.variants import VARIANTS, Variant
from bot.model.findings import Difficulty
from bot.model.games import Origin, Result
from bot.model.levels import RECENT_GAMES, Level
from bot.store.database import Connection


async def load(db: Connection, player_id: int) -> Level | None:
    row = await db.one("SELECT * FROM levels WHERE player_id = :id", id=player_id)
    if row is None:
        return None
    difficulty = Difficulty(row["difficulty"])
    return Level(VARIANTS[row["variant"]], difficulty, bool(row["chosen"]), row["since"])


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
        WHERE player_id = :id AND origin = :origin AND game_id > :since AND NOT planned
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
    return [Result(row["cards_home"], row["moves"], bool(row["assisted"])) for row in rows]


async def gentle_deals_had(db: Connection, player_id: int, variant: Variant) -> dict[int, int]:
    """Return how often the player has been dealt each gentle deal that they have had."""
    rows = await db.all(
        """SELECT deal, COUNT(*) AS times FROM seats JOIN games ON id = game_id
        WHERE player_id = :id AND variant = :variant AND origin = :origin GROUP BY deal""",
        id=player_id,
        variant=variant.key,
        origin=Origin.GENTLE.value,
    )
    return {int(row["deal"]): row["times"] for row in rows}
