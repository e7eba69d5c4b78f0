import asyncio

import pytest

from bot.modes.daily.store import settings
from bot.modes.daily.values import Server
from bot.store.database import StoreError
from tests.e2e.host import opened


async def count(database):
    async with database.read() as db:
        return (await settings.load(db, 1)).hour - Server(1).hour


async def add_one(db):
    hour = (await settings.load(db, 1)).hour
    await settings.save(db, Server(1, hour=hour + 1))


async def add_one_to(database):
    async with database.write(1) as db:
        await add_one(db)


async def test_concurrent_updates_from_two_connections_all_count(database, location):
    async with opened(location) as second:
        await asyncio.gather(*(add_one_to(each) for each in [database, second] * 20))
    assert await count(database) == 40


async def test_an_error_rolls_back_its_own_work_and_no_other(database):
    async def fail():
        async with database.write(2) as db:
            await settings.save(db, Server(2, post=True))
            await asyncio.sleep(0.01)
            raise KeyError

    outcomes = await asyncio.gather(fail(), add_one_to(database), return_exceptions=True)

    assert [type(outcome) for outcome in outcomes] == [KeyError, type(None)]
    assert await count(database) == 1
    async with database.read() as db:
        assert not (await settings.load(db, 2)).post


async def test_a_read_neither_waits_for_a_write_nor_sees_it(database):
    async with database.write(1) as db:
        await add_one(db)
        queued = asyncio.gather(*(add_one_to(database) for _ in range(20)))
        await asyncio.sleep(0.05)
        assert await count(database) == 0
    await queued
    assert await count(database) == 21


async def test_a_cancelled_transaction_is_all_or_nothing_wherever_it_had_got_to(database):
    async def add_two():
        async with database.write(1) as db:
            await add_one(db)
            await add_one(db)

    cancelled = 0
    for turns in range(60):
        task = asyncio.create_task(add_two())
        for _ in range(turns):
            await asyncio.sleep(0.0001 if turns % 2 else 0)
        task.cancel()
        await asyncio.wait([task])
        cancelled += task.cancelled()
        await add_two()  # the lock is free, and nothing half done is committed with this
        assert await count(database) % 2 == 0
    assert cancelled


async def test_a_closed_database_refuses(location):
    async with opened(location) as database:
        pass
    with pytest.raises(StoreError):
        await count(database)


async def test_a_statement_fails_where_it_is_awaited_and_takes_the_transaction_with_it(database):
    went_on = False
    with pytest.raises(Exception, match="nowhere"):
        async with database.write(1) as db:
            await add_one(db)
            await db.run("DELETE FROM nowhere")
            went_on = True

    await add_one_to(database)
    assert (await count(database), went_on) == (1, False)


async def test_a_failure_spares_the_writers_behind_it(database):
    async def fail():
        async with database.write(1) as db:
            await add_one(db)
            await db.run("DELETE FROM nowhere")

    writers = (write for _ in range(10) for write in (fail(), add_one_to(database)))
    outcomes = await asyncio.gather(*writers, return_exceptions=True)

    assert ["nowhere" in str(outcome) for outcome in outcomes[::2]] == [True] * 10
    assert outcomes[1::2] == [None] * 10
    assert await count(database) == 10
