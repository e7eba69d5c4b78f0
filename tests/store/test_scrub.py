"""What is deleted cannot be read in the bytes of an SQLite file, or of those beside it."""

import asyncio
import random
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

import aiosqlite
import pytest

from bot.model.players import Caller, Seat
from bot.store import games, players, seats, sqlite
from bot.store.database import Unavailable
from tests.e2e.host import damage, opened
from tests.store.samples import CLUB, PREFERENCES, contents, game

# In another process, because closing a file would drop this one's locks on it.
PRINT_FILES = """import pathlib, sys
for file in pathlib.Path(sys.argv[1]).iterdir(): sys.stdout.buffer.write(file.read_bytes())"""


class Careless(sqlite3.Connection):
    """SQLite as most systems build it. Debian's zeroes what is deleted without being asked."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.execute("PRAGMA secure_delete = OFF")


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, factory=Careless))
    return tmp_path / "alleys.db"


def readable(path):
    """The players of whom any name, past or present, is on the disk."""
    data = subprocess.check_output([sys.executable, "-c", PRINT_FILES, path.parent])
    return {int(number) for number in re.findall(rb"<player (\d+)>", data)}


async def populate(database, count):
    """Give each player three games, and a new name with each."""
    chance, record = random.Random(1), game(1)
    async with database.write(0) as db:
        for player in chance.sample(range(1, count + 1), count) * 3:
            name = f"<player {player}>" + "x" * chance.randrange(20)
            caller = Caller(player, name, server_id=CLUB)
            await players.ensure(db, caller)
            await games.insert(db, record := replace(record, id=chance.getrandbits(60)))
            await seats.insert(db, record.id, Seat(player, name, PREFERENCES, place_id=CLUB))
            await players.rename(db, caller)


async def forget(database, *gone):
    for player in gone:
        async with database.write(player) as db:
            await players.delete(db, player)


@contextmanager
def backing_up(path):
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN")
        other_program.execute("SELECT * FROM players").fetchall()
        yield


async def test_forgotten_players_are_unreadable_while_the_database_is_open(path):
    async with opened(path) as database:
        await populate(database, 300)
        await forget(database, *range(1, 101))
        assert min(readable(path)) <= 100

        await database.scrub()

        assert readable(path) == set(range(101, 301))


async def test_a_large_file_is_not_rewritten_until_the_next_start(path, monkeypatch):
    monkeypatch.setattr(sqlite, "_QUICK_VACUUM_BYTES", 0)
    async with opened(path) as database, database.read() as db:
        await populate(database, 300)
        await forget(database, *range(1, 101))
        pages = (await db.one("PRAGMA page_count"))[0]

        await database.scrub()

        assert (await db.one("PRAGMA page_count"))[0] == pages
        assert len(readable(path) - set(range(101, 301))) <= 5  # the odd copy of a row that moved
    async with opened(path):
        assert readable(path) == set(range(101, 301))


async def test_a_scrub_outlasts_a_query_of_our_own(path):
    started, may_end = threading.Event(), threading.Event()
    async with opened(path) as database, database.read() as reader:
        await populate(database, 2)
        await reader._raw.create_function("stall", 0, lambda: started.set() or may_end.wait())
        query = asyncio.create_task(reader.all("SELECT stall() FROM players"))
        await asyncio.to_thread(started.wait)
        await forget(database, 1)

        scrub = asyncio.create_task(database.scrub())
        await asyncio.wait([scrub], timeout=0.1)
        may_end.set()
        await scrub

        assert readable(path) == {2}
        assert len(await query) == 2


async def test_a_backup_puts_a_scrub_off_and_holds_nobody_up(path, monkeypatch):
    monkeypatch.setattr(sqlite, "_SCRUB_RETRY_SECONDS", 0.01)
    async with opened(path) as database:
        await populate(database, 3)
        with backing_up(path):
            for player in (1, 2):
                await forget(database, player)
                await database.scrub()
            assert readable(path) == {1, 2, 3}

        await database._scrubbing
        assert readable(path) == {3}


async def test_a_scrub_that_a_stop_cut_off_is_made_at_the_next_start(path):
    async with opened(path) as database:
        await populate(database, 2)
    with closing(sqlite3.connect(path)) as keeping_the_journal:
        keeping_the_journal.execute("SELECT * FROM players").fetchall()
        async with opened(path) as database:
            await forget(database, 1)
        assert readable(path) == {1, 2}

        async with opened(path):
            assert readable(path) == {2}


@pytest.fixture
async def old_file(path):
    """Half of its players were renamed and forgotten with no care for what that left behind."""
    async with opened(path) as database:
        await populate(database, 300)
    with closing(Careless(path)) as db:
        db.executescript(
            """PRAGMA user_version = 0; PRAGMA foreign_keys = ON;
            UPDATE seats SET name = name || ' the second'; DELETE FROM players WHERE id <= 150;"""
        )
    assert min(readable(path)) <= 150
    return path


async def test_what_an_earlier_version_left_behind_goes_at_the_first_start(old_file):
    async with opened(old_file) as database:
        assert readable(old_file) == set(range(151, 301))
        assert len((await contents(database))["seats"]) == 450

        await forget(database, *range(151, 201))
        await database.scrub()
        assert readable(old_file) == set(range(201, 301))
    assert not damage(old_file)


async def test_a_file_is_compacted_once_and_a_full_disk_only_puts_that_off(
    old_file, monkeypatch, caplog
):
    async def no_room(connection, sql, /, **values):
        if sql == "VACUUM":
            raise Unavailable("The disk is full.")
        await connection.all(sql, **values)

    async def warns_on_a_full_disk():
        caplog.clear()
        with monkeypatch.context() as patch:
            patch.setattr(sqlite.SqliteConnection, "run", no_room)
            async with opened(old_file):
                return "The disk is full" in caplog.text

    assert await warns_on_a_full_disk()
    async with opened(old_file):
        assert readable(old_file) == set(range(151, 301))
    assert not await warns_on_a_full_disk()
