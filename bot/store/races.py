"""Races, and each racer's standing in one."""

from bot.engine.variants import VARIANTS
from bot.model.dailies import Shards
from bot.model.findings import Difficulty
from bot.model.races import Race, Racer
from bot.model.stats import HeadToHead, RaceStats
from bot.store.database import Connection, Row

_OPEN = "NOT announced AND NOT ended AND ends_at > :now"


async def insert(db: Connection, race: Race, rematch_of: int | None) -> None:
    await db.run(
        """INSERT INTO races VALUES (:id, :server_id, :channel_id, :starter_id, :rematch_of,
            :variant, :difficulty, :deal, :minutes, :ends_at, FALSE, FALSE)""",
        id=race.id,
        server_id=race.server_id,
        channel_id=race.channel_id,
        starter_id=race.starter_id,
        rematch_of=rematch_of,
        variant=race.variant.key,
        difficulty=race.difficulty.value,
        deal=str(race.deal),
        minutes=race.minutes,
        ends_at=race.ends_at,
    )


async def delete_unjoined(db: Connection, race_id: int) -> None:
    sql = """DELETE FROM races WHERE id = :id
        AND NOT EXISTS (SELECT 1 FROM racers WHERE race_id = :id)"""
    await db.run(sql, id=race_id)


async def load(db: Connection, race_id: int) -> Race | None:
    row = await db.one("SELECT * FROM races WHERE id = :id", id=race_id)
    return _from_row(row) if row else None


async def of_game(db: Connection, game_id: int) -> Race | None:
    sql = "SELECT races.* FROM racers JOIN races ON id = race_id WHERE game_id = :game_id"
    row = await db.one(sql, game_id=game_id)
    return _from_row(row) if row else None


async def has_rematch(db: Connection, race_id: int) -> bool:
    return await db.one("SELECT 1 FROM races WHERE rematch_of = :id", id=race_id) is not None


async def open_in(db: Connection, channel_id: int, now: int) -> set[int]:
    sql = f"SELECT id FROM races WHERE {_OPEN} AND channel_id = :channel_id"
    return {row["id"] for row in await db.all(sql, channel_id=channel_id, now=now)}


async def open_for(db: Connection, player_id: int, now: int) -> set[int]:
    """Return the ids of the open races that a player has started, or is still playing in."""
    sql = f"""SELECT id FROM races WHERE {_OPEN} AND (starter_id = :player_id OR EXISTS
        (SELECT 1 FROM racers WHERE race_id = id AND player_id = :player_id AND NOT done))"""
    return {row["id"] for row in await db.all(sql, player_id=player_id, now=now)}


async def unannounced(db: Connection, shards: Shards, since: int, until: int) -> dict[int, int]:
    """Return the end of each race that is due by `until`. One that ended before `since` is left."""
    rows = await db.all(
        """SELECT id, ends_at FROM races WHERE NOT announced AND ends_at <= :until
        AND (NOT ended OR ends_at >= :since)
        AND (server_id >> 22) % :total BETWEEN :first AND :last""",
        since=since,
        until=until,
        **shards._asdict(),
    )
    return {row["id"]: row["ends_at"] for row in rows}


async def game_of(db: Connection, race_id: int, player_id: int) -> int | None:
    sql = "SELECT game_id FROM racers WHERE race_id = :race_id AND player_id = :player_id"
    row = await db.one(sql, race_id=race_id, player_id=player_id)
    return row["game_id"] if row else None


async def add_racer(db: Connection, race_id: int, game_id: int, player_id: int, home: int) -> None:
    await db.run(
        """INSERT INTO racers (game_id, race_id, player_id, cards_home, seconds, done)
        VALUES (:game_id, :race_id, :player_id, :home, 0, FALSE)""",
        game_id=game_id,
        race_id=race_id,
        player_id=player_id,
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


async def racers(db: Connection, race_id: int) -> tuple[Racer, ...]:
    rows = await db.all(
        """SELECT COALESCE(place, RANK() OVER (ORDER BY cards_home DESC, seconds)) AS standing,
            name, cards_home, seconds, done, game_id, won
        FROM racers JOIN seats USING (game_id) WHERE race_id = :id ORDER BY 1, game_id""",
        id=race_id,
    )
    return tuple(
        Racer(
            row["standing"],
            row["name"],
            row["cards_home"],
            row["seconds"],
            bool(row["done"]),
            row["game_id"],
            bool(row["won"]),
        )
        for row in rows
    )


async def end(db: Connection, race_id: int, ends_at: int, placed: tuple[Racer, ...]) -> None:
    sql = "UPDATE races SET ended = TRUE, ends_at = :ends_at WHERE id = :id"
    await db.run(sql, id=race_id, ends_at=ends_at)
    for racer in placed:
        sql = "UPDATE racers SET place = :place, won = :won WHERE game_id = :game_id"
        await db.run(sql, place=racer.place, won=racer.won, game_id=racer.game_id)


async def set_announced(db: Connection, race_id: int, announced: bool) -> bool:
    """Set whether the result has been announced. Returns False if it was so already."""
    sql = "UPDATE races SET announced = :to WHERE id = :id AND announced <> :to RETURNING 1"
    return await db.one(sql, id=race_id, to=announced) is not None


async def delete_empty(db: Connection, before: int) -> None:
    """Delete the races that ended before then, and that nobody has a place in any more."""
    sql = """DELETE FROM races WHERE ends_at < :before
        AND NOT EXISTS (SELECT 1 FROM racers WHERE race_id = races.id)"""
    await db.run(sql, before=before)


async def stats(db: Connection, player_id: int, asker_id: int) -> RaceStats | None:
    """Return a player's record in ended races with a rival, and the asker's against them."""
    (row,) = await db.all(
        """SELECT COUNT(*) AS run, COUNT(CASE WHEN won THEN 1 END) AS won FROM racers
        WHERE player_id = :player_id AND place IS NOT NULL AND (won OR place > 1 OR EXISTS
            (SELECT 1 FROM racers AS other
                WHERE other.race_id = racers.race_id AND other.player_id <> :player_id))""",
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


def _from_row(row: Row) -> Race:
    return Race(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        starter_id=row["starter_id"],
        variant=VARIANTS[row["variant"]],
        difficulty=Difficulty(row["difficulty"]),
        deal=int(row["deal"]),
        minutes=row["minutes"],
        ends_at=row["ends_at"],
        ended=bool(row["ended"]),
    )
