"""Rows for every table, written through the store, and a way to read them all back."""

from dataclasses import replace
from datetime import date

from bot.model.dailies import Daily, Day, Score, Server
from bot.model.findings import TurningPoint
from bot.model.games import GameRecord, Origin, Study
from bot.model.players import Caller, Posted, Preferences
from bot.store import dailies, games, members, messages, players, servers, studies
from bot.store.standings import Ranking
from tests.e2e.winning import DEALT, LINE

ANN, BOB, CLUB = 2**62 + 1, 2**62 + 2, 2**62 + 3
DAILY = Daily(CLUB, Day(1, date(2040, 3, 2), "UTC", 2**31 + 1), 10**20 - 1, DEALT.start, 87)


def game(game_id, player_id=ANN, **fields):
    played = DEALT.play(LINE[:3], autoplay=False)
    record = GameRecord(game_id, player_id, "Zoë 🂡 '; --", 100024, Origin.NUMBER, played, 2**31)
    return replace(record, preferences=Preferences(private=True), **fields)


async def add_games(db):
    """What the first version of the schema has room for."""
    for player_id in (ANN, BOB):
        await players.save(db, player_id, Preferences(private=True))
    for record in (game(9), game(2, BOB, rival_id=9)):
        await games.insert(db, record)
        await games.put_in_play(db, record)
    await messages.save(db, 9, "table", 0, Posted(2**62, 2**62, False, "token", 2**31))
    await studies.insert(db, DEALT.start.variant, 100024, Study.of_win(LINE, False))
    await studies.save_review(db, 9, "", TurningPoint(3, None, LINE[3:]))


async def fill(database):
    async with database.write(ANN) as db:
        await add_games(db)
        await servers.save(db, Server(CLUB, channel_id=2**62, post=True))
        await dailies.insert(db, DAILY)
        await games.insert(db, game(3, daily=DAILY))
        await members.save(db, Caller(ANN, "Ann", CLUB))
        await Ranking(db, CLUB, "all").add(ANN, Score(1, 1, -2))
        await dailies.spend(db, "digest", 2**31)


async def contents(database):
    """Each table's rows. SQLite's 0 and 1 equal PostgreSQL's False and True."""
    async with database.read() as db:
        return {
            table: {tuple(row) for row in await db.all(f"SELECT * FROM {table}")}
            for table in await db.table_names()
        }
