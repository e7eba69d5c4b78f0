"""What the database itself guarantees, whatever the code above it does."""

import sqlite3
from dataclasses import replace

import asyncpg
import pytest

from bot.model.players import Seat
from bot.modes.daily.store import dailies, visits
from bot.store import games, players, seats, servers
from bot.store.database import StoreError
from tests.store.samples import (
    ANN,
    BOB,
    CLUB,
    DAILY,
    NAME,
    PREFERENCES,
    VISIT,
    add_game,
    contents,
    fill,
    game,
)

BREACHES = {
    "two seats in play": lambda db: db.run("UPDATE seats SET in_play = TRUE WHERE game_id = 3"),
    "two own games": lambda db: db.run("UPDATE seats SET slot = 'own' WHERE game_id = 3"),
    "two visits to a day": lambda db: visits.insert(db, replace(VISIT, id=1), 0),
    "two attempts at a day's puzzle": lambda db: db.run(
        """INSERT INTO daily_attempts (game_id, player_id, date, variant, number, due_at)
        SELECT 9, player_id, date, variant, number, due_at FROM daily_attempts"""
    ),
    "two deals for a day": lambda db: dailies.insert(db, replace(DAILY, deal=1)),
    "two days for a date": lambda db: dailies.insert(
        db, replace(DAILY, day=replace(DAILY.day, number=2))
    ),
    "a seat with no player": lambda db: add_game(db, game(4), player_id=404),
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
        seat = Seat(ANN, NAME, PREFERENCES, helped=True)
        assert await games.load(db, 3, ANN) == (game(3, mode="daily"), seat)
        assert await visits.of_game(db, 3) == VISIT


async def test_deleting_a_player_leaves_no_row_about_them_but_a_role(database):
    async with database.write(ANN) as db:
        await players.delete(db, ANN)
        assert (await games.load(db, 2, BOB))[0].rival_id is None

    left = await contents(database)
    holding = [table for table, rows in left.items() if any(ANN in row for row in rows)]
    assert holding == ["role_grants"]  # until the role has been taken back
    assert not (left["last_tables"] or left["reviews"])
    assert [row[0] for row in left["sent_messages"]] == ["post"]


async def test_a_game_needs_no_deal_and_outlives_one_of_its_two_players(database):
    async with database.write(ANN) as db:
        await add_game(db, shared := game(4, deal=None))
        await seats.insert(db, 4, second := Seat(BOB, NAME, PREFERENCES, number=1))
        await players.delete(db, ANN)
        assert await games.load(db, 4, ANN) == (shared, second)


async def test_deleting_a_server_leaves_its_players_their_games(database, service):
    async with database.write(CLUB) as db:
        for feature in service.features:
            await feature.drop_server(db, CLUB)
        await servers.delete(db, CLUB)

    left = await contents(database)
    assert not [row for rows in left.values() for row in rows if CLUB in row]
    assert {row[0] for row in left["games"]} == {2, 3, 9, 15, 16}
