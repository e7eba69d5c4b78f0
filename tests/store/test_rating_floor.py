"""Ratings that were stored before there was a floor."""

from importlib import import_module

from bot.engine.variants import DEFAULT_VARIANT
from bot.modes.learn.ratings import FLOOR
from bot.modes.learn.store import puzzles
from bot.modes.learn.store.puzzles import RatedAttempt
from bot.modes.learn.values import Rating
from bot.store.migrate import migrations
from tests.e2e.host import opened
from tests.players import ANN

PLAYER = """INSERT INTO players (id, autoplay, four_colour, text_table, private)
    VALUES (:id, TRUE, FALSE, FALSE, FALSE)"""
STORED = {1: Rating(640.5, 90), 2: Rating(FLOOR - 0.5, 80), 3: Rating(-35, 70)}


async def test_the_upgrade_lifts_those_below_it_and_no_others(location, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(import_module("bot.store.migrate"), "migrations", lambda: migrations()[:6])
        async with opened(location) as database, database.write(ANN.id) as db:
            await db.run(PLAYER, id=ANN.id)
            await puzzles.stock(db, DEFAULT_VARIANT, STORED)
            for id, rating in STORED.items():
                await puzzles.give(db, ANN.id, id)
                await puzzles.save_rated(db, ANN.id, id, RatedAttempt(id, False, rating))
    async with opened(location) as database, database.read() as db:
        of_player = [each.rating for each in await puzzles.rated_attempts(db, ANN.id, 3)][::-1]
        of_puzzles = [await puzzles.puzzle_rating(db, id) for id in STORED]
    assert of_player == of_puzzles == [STORED[1], Rating(FLOOR, 80), Rating(FLOOR, 70)]
