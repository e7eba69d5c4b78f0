import asyncio
import sqlite3
from contextlib import closing

from bot.modes.daily.store import settings
from bot.modes.daily.values import Server
from bot.store import sqlite
from bot.store.database import Locked
from tests.e2e.host import opened


async def test_writers_that_read_nothing_share_one_wait_for_a_locked_file(tmp_path, monkeypatch):
    async def save(number):
        async with database.write(number) as db:
            await settings.save(db, Server(number))

    monkeypatch.setattr(sqlite, "_LOCK_WAIT_SECONDS", 0.2)
    async with opened(tmp_path / "alleys.db") as database:
        with closing(sqlite3.connect(tmp_path / "alleys.db")) as other_program:
            other_program.execute("BEGIN EXCLUSIVE")
            writers = [asyncio.create_task(save(number)) for number in range(1, 6)]
            await asyncio.wait(writers, return_when=asyncio.FIRST_COMPLETED)
        outcomes = await asyncio.gather(*writers, return_exceptions=True)

    assert [type(outcome) for outcome in outcomes] == [Locked] * 5
