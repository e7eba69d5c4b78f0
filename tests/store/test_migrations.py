import asyncio
import logging
import shutil
import sqlite3
from contextlib import aclosing
from importlib import import_module
from urllib.parse import urlsplit

import asyncpg
import pytest

from bot.store import open_database, postgres, sqlite
from bot.store.database import NOBODY, StoreError
from bot.store.migrate import LEDGER, migrations
from bot.store.sqlite import SqliteConnection
from bot.store.transfer import _copy_table
from tests.e2e.host import opened
from tests.store.samples import contents, fill
from tests.store.write_fixture import FIXTURES

TODAY = migrations()


@pytest.fixture
def release(monkeypatch):
    """Become the version of Alleys that has these migrations."""
    module = import_module("bot.store.migrate")
    return lambda scripts: monkeypatch.setattr(module, "migrations", lambda: scripts)


@pytest.mark.parametrize(("version", "data"), [(1, 2), (2, 2), (6, 6)])
async def test_an_old_schema_is_upgraded_in_place(location, release, version, data, tmp_path):
    """On each database, to the rows that the same data comes to in SQLite."""
    shutil.copy(FIXTURES / f"schema-{data}.sqlite", source := tmp_path / "source.db")
    outcomes = []
    for target in (location, tmp_path / "reference.db"):
        release(TODAY[:version])
        async with (
            opened(target) as old,
            old.write(0) as db,
            aclosing(SqliteConnection(source)) as read,
        ):
            tables = await read.all(
                "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
            )
            for table in (row["name"] for row in tables if row["name"] != LEDGER):
                if table in await db.table_names():
                    await _copy_table(read, db, table)
            games_before = len(await db.all("SELECT id FROM games"))
        release(TODAY)
        async with opened(target) as new:
            outcomes.append(await contents(new))
    assert outcomes[0] == outcomes[1]
    assert len(outcomes[0][LEDGER]) == len(TODAY)
    assert len(outcomes[0]["seats"]) >= len(outcomes[0]["games"]) == games_before > 0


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


async def test_a_process_that_starts_during_a_migration_waits(
    database, location, release, monkeypatch, caplog
):
    monkeypatch.setattr(sqlite, "_LOCK_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(postgres, "_TIME_OUTS", "SET LOCAL lock_timeout = '50ms';")
    release([*TODAY, [migration := "CREATE TABLE more (id BIGINT)"]])

    async with database.write(NOBODY) as db:
        await db.run(migration)
        await db.run(f"INSERT INTO {LEDGER} VALUES ({len(TODAY) + 1})")
        second = asyncio.create_task(open_database(location))
        while not second.done() and "Waiting for" not in caplog.text:
            await asyncio.wait([second], timeout=0.01)
        assert not second.done()

    await (await second).close()
    assert len((await contents(database))[LEDGER]) == len(TODAY) + 1


async def test_the_log_names_the_database_and_says_when_it_is_new(location, caplog):
    caplog.set_level(logging.INFO)
    url = urlsplit(location)
    name = f"postgresql://{url.hostname}:{url.port}{url.path}" if url.password else location
    for _ in range(2):
        async with opened(location):
            pass

    using = f"Using the database {name}"
    assert caplog.messages == [f"Made a new, empty database: {name}", using, using]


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
