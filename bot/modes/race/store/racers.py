"""Each racer's standing in a race, and their record over all races.

A racer's id is that of their first game. One who is excluded keeps the place that they would have,
for when they are put back, and is counted in nobody else's.
"""

from bot.modes.race.stats import HeadToHead, RaceStats
from bot.modes.race.store.races import race_of
from bot.modes.race.values import Race, RaceEntry, Racer
from bot.store.database import Connection

_COUNTED = """SELECT game_id, cards_home, seconds FROM racers WHERE race_id = :id AND NOT excluded
    UNION ALL SELECT NULL, cards_home, seconds FROM departed_racers WHERE race_id = :id"""
_WON = "place = 1 AND tied = 0 AND entrants > 1"
_AHEAD = """(other.cards_home > own.cards_home
    OR other.cards_home = own.cards_home AND other.seconds < own.seconds)"""
_LEVEL = "other.cards_home = own.cards_home AND other.seconds = own.seconds"


def _others(standing: str) -> str:
    """Return SQL that counts the rivals of the racer `own` who stand so."""
    rival = f"other.race_id = own.race_id AND {standing}"
    return f"""((SELECT COUNT(*) FROM departed_racers AS other WHERE {rival})
        + (SELECT COUNT(*) FROM racers AS other
            WHERE {rival} AND NOT other.excluded AND other.game_id <> own.game_id))"""


async def entry(db: Connection, game_id: int) -> RaceEntry | None:
    row = await db.one(
        f"""SELECT races.*, own.cards_home, own.seconds, excluded, number, racer_id,
            COALESCE(place, 1 + {_others(_AHEAD)}) AS standing,
            (SELECT COUNT(*) FROM race_games WHERE racer_id = own.game_id) AS begun
        FROM race_games AS game JOIN racers AS own ON own.game_id = racer_id
        JOIN races ON id = race_id WHERE game.game_id = :game_id""",
        game_id=game_id,
    )
    if row is None:
        return None
    place = None if row["excluded"] else row["standing"]
    totals = row["cards_home"], row["seconds"]
    return RaceEntry(race_of(row), row["racer_id"], place, *totals, row["number"], row["begun"])


async def insert(
    db: Connection, race_id: int, racer_id: int, player_id: int, username: str, excluded: bool
) -> None:
    await db.run(
        """INSERT INTO racers
            (game_id, race_id, player_id, username, excluded, cards_home, seconds, done)
        VALUES (:racer_id, :race_id, :player_id, :username, :excluded, 0, 0, FALSE)""",
        racer_id=racer_id,
        race_id=race_id,
        player_id=player_id,
        username=username,
        excluded=excluded,
    )
    if not excluded:
        await db.run("UPDATE races SET entrants = entrants + 1 WHERE id = :id", id=race_id)


async def add_up(db: Connection, racer_id: int, deals: int) -> None:
    """Store the totals of a racer's games, in a race of so many deals."""
    await db.run(
        """UPDATE racers SET (cards_home, seconds, done) = (SELECT SUM(cards_home), SUM(seconds),
            COUNT(CASE WHEN done THEN 1 END) = :deals FROM race_games WHERE racer_id = :id)
        WHERE game_id = :id""",
        id=racer_id,
        deals=deals,
    )


async def in_order(db: Connection, race_id: int) -> tuple[Racer, ...]:
    """Return those who count. Any who have deleted their data are missing, and keep a place."""
    rows = await db.all(
        f"""SELECT COALESCE(place, so_far) AS standing, cards_home, seconds, done, game_id,
            {_WON} AS won, name, username, named OR NOT private AS shown
        FROM (SELECT game_id, RANK() OVER (ORDER BY cards_home DESC, seconds) AS so_far
            FROM ({_COUNTED}) AS everyone) AS ranked
        JOIN racers USING (game_id) JOIN seats USING (game_id, player_id)
        JOIN players ON players.id = player_id JOIN races ON races.id = race_id
        ORDER BY 1, game_id""",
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


async def fix_places(db: Connection, race_id: int) -> None:
    await db.run(
        f"""UPDATE racers AS own SET place = 1 + {_others(_AHEAD)}, tied = {_others(_LEVEL)}
        WHERE race_id = :id""",
        id=race_id,
    )


async def set_excluded(db: Connection, server_id: int, player_id: int, excluded: bool) -> None:
    """Take a player out of the count in all their races in a server, or put them back."""
    # Places are shifted, and not counted anew, since those who have left still hold theirs.
    changing = """other.player_id = :player_id AND other.excluded <> :excluded
        AND (SELECT server_id FROM races AS theirs WHERE theirs.id = other.race_id) = :server_id"""
    values = {"server_id": server_id, "player_id": player_id, "excluded": excluded}
    step = "- 1" if excluded else "+ 1"
    for column, standing in (("place", _AHEAD), ("tied", _LEVEL)):
        await db.run(
            f"""UPDATE racers SET {column} = {column} {step} WHERE game_id IN
                (SELECT own.game_id FROM racers AS other JOIN racers AS own USING (race_id)
                WHERE {changing} AND {standing} AND own.game_id <> other.game_id
                    AND own.place IS NOT NULL)""",
            **values,
        )
    for sql in (
        f"""UPDATE races SET entrants = entrants {step}
        WHERE id IN (SELECT race_id FROM racers AS other WHERE {changing})""",
        f"UPDATE racers AS other SET excluded = :excluded WHERE {changing}",
    ):
        await db.run(sql, **values)


async def unended(db: Connection, player_id: int) -> list[Race]:
    """Return the races that a player has joined, and whose places are not fixed."""
    sql = """SELECT races.* FROM racers JOIN races ON id = race_id
        WHERE player_id = :player_id AND NOT ended ORDER BY id"""
    return [race_of(row) for row in await db.all(sql, player_id=player_id)]


async def depart(db: Connection, race_id: int, player_id: int) -> None:
    """Keep a standing that counts, with nothing of whose it is, unless the race has ended."""
    await db.run(
        """INSERT INTO departed_racers
        SELECT race_id, cards_home, seconds FROM racers JOIN races ON id = race_id
        WHERE race_id = :race_id AND player_id = :player_id AND NOT ended AND NOT excluded""",
        race_id=race_id,
        player_id=player_id,
    )


async def drop_departed(db: Connection, race_id: int) -> None:
    await db.run("DELETE FROM departed_racers WHERE race_id = :id", id=race_id)


async def stats(db: Connection, player_id: int, asker_id: int) -> RaceStats | None:
    """Return a player's record in ended races with a rival, and the asker's against them."""
    (row,) = await db.all(
        f"""SELECT COUNT(*) AS run, COUNT(CASE WHEN {_WON} THEN 1 END) AS won
        FROM racers JOIN races ON id = race_id
        WHERE player_id = :player_id AND place IS NOT NULL AND entrants > 1 AND NOT excluded""",
        player_id=player_id,
    )
    if not row["run"]:
        return None
    (met,) = await db.all(
        """SELECT COUNT(CASE WHEN mine.place < theirs.place THEN 1 END) AS ahead,
            COUNT(CASE WHEN mine.place > theirs.place THEN 1 END) AS behind,
            COUNT(CASE WHEN mine.place = theirs.place THEN 1 END) AS level
        FROM racers AS mine JOIN racers AS theirs USING (race_id)
        WHERE mine.player_id = :asker_id AND theirs.player_id = :player_id
            AND NOT mine.excluded AND NOT theirs.excluded""",
        player_id=player_id,
        asker_id=asker_id,
    )
    against = HeadToHead(met["ahead"], met["behind"], met["level"])
    return RaceStats(row["run"], row["won"], None if asker_id == player_id else against)
