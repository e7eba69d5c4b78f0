"""What the database itself guarantees, whatever the code above it does."""

import sqlite3
from dataclasses import replace

import asyncpg
import pytest

from bot.store import dailies, games, players, servers
from bot.store.database import StoreError
from tests.store.samples import ANN, BOB, CLUB, DAILY, contents, fill, game

BREACHES = {
    "two games in play": lambda db: db.run("UPDATE games SET in_play = TRUE WHERE id = 3"),
    "two own games": lambda db: db.run("UPDATE games SET own = TRUE WHERE id = 3"),
    "two attempts at a daily": lambda db: games.insert(db, game(4, daily=DAILY)),
    "two deals for a day": lambda db: dailies.insert(db, replace(DAILY, deal=1)),
    "two days for a date": lambda db: dailies.insert(
        db, replace(DAILY, day=replace(DAILY.day, number=2))
    ),
    "a game with no player": lambda db: games.insert(db, game(4, player_id=404)),
}


@pytest.fixture(autouse=True)
async def filled(database):
    await fill(database)


@pytest.mark.parametrize("breach", BREACHES)
async def test_it_refuses(database, breach):
    before = await contents(database)
    refusals = (sqlite3.IntegrityError, asyncpg.IntegrityConstraintViolationError, StoreError)
    with pytest.raises(refusals):
        async with database.write(ANN) as db:
            await BREACHES[breach](db)
    assert await contents(database) == before


async def test_big_numbers_and_odd_names_come_back_as_they_went_in(database):
    async with database.read() as db:
        assert await games.by_id(db, 3) == game(3, daily=DAILY, in_play=False)


async def test_deleting_a_player_leaves_no_row_about_them(database):
    async with database.write(ANN) as db:
        await players.delete(db, ANN)
        assert (await games.in_play(db, BOB)).rival_id is None

    left = await contents(database)
    assert not [row for rows in left.values() for row in rows if ANN in row]
    assert not (left["messages"] or left["reviews"])


async def test_deleting_a_server_leaves_its_players_their_games(database):
    async with database.write(CLUB) as db:
        await servers.delete(db, CLUB, now=0)

    left = await contents(database)
    assert not [row for rows in left.values() for row in rows if CLUB in row]
    assert len(left["games"]) == 3
