import asyncio
import sqlite3
from importlib import import_module

import asyncpg
import pytest

from bot.store import games, open_database
from bot.store.database import StoreError
from bot.store.migrate import LEDGER, migrations, schema_version
from tests.e2e.host import opened
from tests.store.samples import ANN, add_games, contents, fill, game

TODAY = migrations()


@pytest.fixture
def release(monkeypatch):
    """Become the version of Alleys that has these migrations."""
    module = import_module("bot.store.migrate")
    return lambda scripts: monkeypatch.setattr(module, "migrations", lambda: scripts)


async def test_version_1_is_brought_up_to_date_with_its_data(location, release):
    release(TODAY[:1])
    async with opened(location) as old:
        async with old.write(ANN) as db:
            await add_games(db)
        before = await contents(old)

    release(TODAY)
    async with opened(location) as new:
        after = await contents(new)
        async with new.read() as db:
            assert await schema_version(db) == len(TODAY) > 1
            assert (await games.in_play(db, ANN)).game == game(9).game
    assert all(len(after[table]) == len(before[table]) > 0 for table in before.keys() - {LEDGER})


async def test_a_migration_that_fails_changes_nothing(location, release):
    async with opened(location) as database:
        await fill(database)
        before = await contents(database)

        release([*TODAY, ["CREATE TABLE more (id BIGINT)"], ["DELETE FROM standings", "nonsense"]])
        with pytest.raises((sqlite3.OperationalError, asyncpg.PostgresSyntaxError)):
            await open_database(location)

        assert await contents(database) == before


async def test_processes_that_start_together_migrate_once(location):
    databases = await asyncio.gather(*(open_database(location) for _ in range(4)))
    ledger = (await contents(databases[0]))[LEDGER]
    for database in databases:
        await database.close()
    assert len(ledger) == len(TODAY)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        (f"INSERT INTO {LEDGER} VALUES ({len(TODAY) + 1})", "newer Alleys"),
        (f"DROP TABLE {LEDGER}", "another program"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused(database, location, change, refusal):
    async with database.write(0) as db:
        await db.run(change)
    before = await contents(database)

    with pytest.raises(StoreError, match=refusal):
        await open_database(location)

    assert await contents(database) == before
