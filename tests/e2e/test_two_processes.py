"""Two processes, each with its own shard, on one PostgreSQL."""

import asyncio
from urllib.parse import urlsplit

import asyncpg
import pytest

from tests.e2e.host import Host, shows
from tests.e2e.winning import WRITTEN, after
from tests.standin import TOKEN


@pytest.fixture
async def host(tmp_path, postgres_location, warm_solver):
    async with Host(tmp_path, postgres_location, shards=2, settle=0) as host:
        yield host
    for unwanted in ("Traceback", TOKEN, urlsplit(postgres_location).password):
        assert unwanted is None or unwanted not in host.log


async def start_both(host):
    await asyncio.gather(host.start(shard=0), host.start(shard=1))


async def test_one_user_moving_through_both_at_once_loses_nothing(host):
    near, far = host.user("ann"), host.user("ann", server=await host.add_server(shard=1))
    await start_both(host)  # which also race to make the tables
    await host.begin(near)
    await host.slash(far, "move", ", ".join(WRITTEN[:2]))
    for move in WRITTEN[2:21]:
        await host.slash(near, "move", move)

    # Each undo takes back one command, so a lost update would leave a move standing.
    await asyncio.gather(*(host.slash(ann, "undo") for ann in [near, far] * 10))
    assert (await host.stored("ann")).game.move_count == 0
    await asyncio.gather(*(host.slash(ann, "redo") for ann in [near, far] * 10))
    await host.stop()

    (table,) = host.tables()
    assert shows(table, after(21))
    assert await host.is_stored("ann", table)


async def test_each_daily_is_chosen_once_and_posted_once(host):
    servers = [await host.add_server(shard=number % 2) for number in range(6)]
    await host.make_due(servers)
    # A third process has been given a shard twice over, as in a careless upgrade.
    await asyncio.gather(start_both(host), host.start(shard=1))

    players = [host.user(f"player{n}", server=server) for n, server in enumerate(servers * 2)]
    await asyncio.gather(*(host.slash(player, "daily") for player in players))
    await host.until(lambda: len(host.posts) >= len(servers))
    await host.stop()

    assert await host.due() == []
    assert len(host.posts) == len(servers)
    posted = {post.channel_id: post.message for post in host.posts}
    for player in players:
        assert await host.is_stored(player, posted[player.server.channel_id])


async def test_a_locked_game_and_cut_connections_are_recovered_from(host):
    await host.start(shard=0)
    await host.begin("ann")
    admin = await asyncpg.connect(host.location)
    try:
        await admin.execute("SELECT pg_advisory_lock($1)", (await host.stored("ann")).id)
        refusal = (await host.slash("ann", "move", WRITTEN[0])).message
        assert refusal.ephemeral
        assert "locked" in refusal.content

        moving = asyncio.create_task(host.slash("ann", "move", WRITTEN[0]))
        cut_the_waiter = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))"""
        while not (moving.done() or await admin.fetch(cut_the_waiter)):
            await admin.execute("SELECT pg_sleep(0.01)")
        assert "cannot be reached" in (await moving).message.content
    finally:
        await admin.close()

    assert shows((await host.slash("ann", "move", WRITTEN[0])).message, after(1))
