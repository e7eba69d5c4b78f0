"""A racer's games: one for each of the race's deals that they have begun."""

from bot.modes.race.values import RaceGame
from bot.store.database import Connection
from bot.store.rows import from_row


async def of_player(db: Connection, race_id: int, player_id: int) -> list[RaceGame]:
    """Return a player's games in a race, in the order of its deals."""
    rows = await db.all(
        """SELECT game.game_id, game.done
        FROM racers JOIN race_games AS game ON racer_id = racers.game_id
        WHERE race_id = :race_id AND player_id = :player_id ORDER BY number""",
        race_id=race_id,
        player_id=player_id,
    )
    return [from_row(RaceGame, row) for row in rows]


async def insert(db: Connection, game_id: int, racer_id: int, number: int, home: int) -> None:
    sql = "INSERT INTO race_games VALUES (:game_id, :racer_id, :number, :home, 0, FALSE)"
    await db.run(sql, game_id=game_id, racer_id=racer_id, number=number, home=home)


async def save_progress(db: Connection, game_id: int, home: int, seconds: int, done: bool) -> None:
    """Store how a game stands. Its time changes only with a new best count of cards."""
    await db.run(
        """UPDATE race_games SET done = :done, cards_home = :home,
            seconds = CASE WHEN cards_home < :home THEN :seconds ELSE seconds END
        WHERE game_id = :game_id""",
        game_id=game_id,
        home=home,
        seconds=seconds,
        done=done,
    )
