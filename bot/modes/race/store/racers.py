"""Each racer's standing in a race, and their record over all races."""

from collections.abc import Iterable

from bot.modes.race.stats import HeadToHead, RaceStats
from bot.modes.race.values import Race, RaceEntry, Racer
from bot.store.database import Connection
from bot.store.rows import from_row

_ALL_IN_RACE = """SELECT game_id, cards_home, seconds FROM racers WHERE race_id = :id
    UNION ALL SELECT NULL, cards_home, seconds FROM departed_racers WHERE race_id = :id"""


async def game_of(db: Connection, race_id: int, player_id: int) -> int | None:
    sql = "SELECT game_id FROM racers WHERE race_id = :race_id AND player_id = :player_id"
    row = await db.one(sql, race_id=race_id, player_id=player_id)
    return row["game_id"] if row else None


async def entry(db: Connection, game_id: int) -> RaceEntry | None:
    ahead = """race_id = races.id AND (cards_home > own.cards_home
        OR cards_home = own.cards_home AND seconds < own.seconds)"""
    row = await db.one(
        f"""SELECT races.*, cards_home, seconds, COALESCE(place, 1
            + (SELECT COUNT(*) FROM racers WHERE {ahead})
            + (SELECT COUNT(*) FROM departed_racers WHERE {ahead})) AS standing
        FROM racers AS own JOIN races ON id = race_id WHERE game_id = :game_id""",
        game_id=game_id,
    )
    if row is None:
        return None
    return RaceEntry(from_row(Race, row), row["standing"], row["cards_home"], row["seconds"])


async def insert(
    db: Connection, race_id: int, game_id: int, player_id: int, username: str, home: int
) -> None:
    await db.run(
        """INSERT INTO racers (game_id, race_id, player_id, username, cards_home, seconds, done)
        VALUES (:game_id, :race_id, :player_id, :username, :home, 0, FALSE)""",
        game_id=game_id,
        race_id=race_id,
        player_id=player_id,
        username=username,
        home=home,
    )


async def save_progress(db: Connection, game_id: int, home: int, seconds: int, done: bool) -> None:
    """Store a racer's standing. Their time changes only with a new best count of cards."""
    await db.run(
        """UPDATE racers SET done = :done, cards_home = :home,
            seconds = CASE WHEN cards_home < :home THEN :seconds ELSE seconds END
        WHERE game_id = :game_id""",
        game_id=game_id,
        home=home,
        seconds=seconds,
        done=done,
    )


async def in_order(db: Connection, race_id: int) -> tuple[Racer, ...]:
    """Return a race's racers. Those who have deleted their data are missing, and keep a place."""
    rows = await db.all(
        f"""SELECT COALESCE(place, so_far) AS standing, cards_home, seconds, done, game_id, won,
            name, username, named OR NOT private AS shown
        FROM (SELECT game_id, RANK() OVER (ORDER BY cards_home DESC, seconds) AS so_far
            FROM ({_ALL_IN_RACE}) AS everyone) AS ranked
        JOIN racers USING (game_id) JOIN seats USING (game_id, player_id)
        JOIN players ON id = player_id ORDER BY 1, game_id""",
        id=race_id,
    )
    return tuple(
        Racer(
            place=row["standing"],
            name=row["name"] if row["shown"] else "",
            username=row["username"] if row["shown"] else "",
            cards_home=row["cards_home"],
            seconds=row["seconds"],
            done=bool(row["done"]),
            game_id=row["game_id"],
            won=bool(row["won"]),
        )
        for row in rows
    )


async def count_in_first_place(db: Connection, race_id: int) -> int:
    (row,) = await db.all(
        f"""SELECT COUNT(*) AS racers FROM (SELECT RANK() OVER (ORDER BY cards_home DESC, seconds)
            AS place FROM ({_ALL_IN_RACE}) AS everyone) AS ranked WHERE place = 1""",
        id=race_id,
    )
    return int(row["racers"])


async def fix_places(db: Connection, race_id: int, placed: Iterable[Racer]) -> None:
    for racer in placed:
        sql = "UPDATE racers SET place = :place, won = :won WHERE game_id = :game_id"
        await db.run(sql, place=racer.place, won=racer.won, game_id=racer.game_id)
    await db.run("DELETE FROM departed_racers WHERE race_id = :id", id=race_id)


async def unended(db: Connection, player_id: int) -> list[Race]:
    """Return the races that a player has joined, and whose places are not fixed."""
    sql = """SELECT races.* FROM racers JOIN races ON id = race_id
        WHERE player_id = :player_id AND NOT ended ORDER BY id"""
    return [from_row(Race, row) for row in await db.all(sql, player_id=player_id)]


async def depart(db: Connection, race_id: int, player_id: int) -> None:
    """Keep a racer's standing, with nothing of whose it is, unless the race has ended."""
    await db.run(
        """INSERT INTO departed_racers
        SELECT race_id, cards_home, seconds FROM racers JOIN races ON id = race_id
        WHERE race_id = :race_id AND player_id = :player_id AND NOT ended""",
        race_id=race_id,
        player_id=player_id,
    )


async def stats(db: Connection, player_id: int, asker_id: int) -> RaceStats | None:
    """Return a player's record in ended races with a rival, and the asker's against them."""
    (row,) = await db.all(
        """SELECT COUNT(*) AS run, COUNT(CASE WHEN won THEN 1 END) AS won
        FROM racers JOIN races ON id = race_id
        WHERE player_id = :player_id AND place IS NOT NULL AND entrants > 1""",
        player_id=player_id,
    )
    if not row["run"]:
        return None
    (met,) = await db.all(
        """SELECT COUNT(CASE WHEN mine.place < theirs.place THEN 1 END) AS ahead,
            COUNT(CASE WHEN mine.place > theirs.place THEN 1 END) AS behind,
            COUNT(CASE WHEN mine.place = theirs.place THEN 1 END) AS level
        FROM racers AS mine JOIN racers AS theirs USING (race_id)
        WHERE mine.player_id = :asker_id AND theirs.player_id = :player_id""",
        player_id=player_id,
        asker_id=asker_id,
    )
    against = HeadToHead(met["ahead"], met["behind"], met["level"])
    return RaceStats(row["run"], row["won"], None if asker_id == player_id else against)
