"""Discord is slow, refuses, or goes away."""

import asyncio
import signal

import pytest

from bot.modes.daily.values import DailyKind
from tests.e2e.host import button, opened, shows
from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import LABELS, WRITTEN, after
from tests.standin import ANSWER_LOST, HANG_UP


async def test_an_answer_that_meets_a_429_or_a_500_is_sent_again(host):
    await host.begin("ann")
    for count, status in enumerate([429, 500], 1):
        host.inject(status, "/callback")
        table = (await host.slash("ann", "move", WRITTEN[count - 1])).message
        assert shows(table, after(count))
    await host.until(lambda: host.tables() == [table])


async def test_an_answer_that_never_arrives_leaves_the_game_whole(host):
    table = await host.begin("ann")
    home = button(table, LABELS[0])
    host.inject(404, "/callback", times=2, code=10062)  # as when the three seconds have run out
    patience, host.answer_seconds = host.answer_seconds, 0

    assert (await host.press("ann", table, home)).kind is None
    await host.until(lambda: "no answer could be sent" in host.log)
    host.answer_seconds = patience
    assert shows(table, after(0))

    await host.press("ann", table, home)  # is not played a second time
    assert shows(table, after(1))
    assert await host.is_stored("ann", table)


async def test_a_refused_or_dropped_answer_is_explained_in_private(host):
    await host.begin("ann")
    for count, (status, times) in enumerate([(429, 5), (HANG_UP, 1)], 1):
        host.inject(status, "/callback", times=times, retry_after=0.01)
        answer = (await host.slash("ann", "move", WRITTEN[count - 1])).message
        assert answer.ephemeral
        assert "Your game is saved" in answer.content
        assert shows((await host.slash("ann", "table")).message, after(count))


@pytest.mark.parametrize("resume", [True, False])
async def test_play_goes_on_after_the_gateway_drops(host, resume):
    await host.begin("ann")

    await host.drop_gateway(resume=resume)

    assert shows((await host.slash("ann", "move", WRITTEN[0])).message, after(1))
    assert (host.identifies, host.resumes) == ((1, 1) if resume else (2, 0))
    assert sum(request.startswith("PUT") for request in host.requests) == 1


async def test_a_press_on_a_table_that_awaits_removal_leaves_one_table(host):
    old, others = await host.begin("ann"), await host.begin("bob")
    host.inject(429, "/callback", retry_after=1.2)  # so that the removal gives way to bob
    waiting = asyncio.create_task(host.slash("bob", "settings"))
    await host.until(lambda: any(line.endswith("429") for line in host.requests))
    await host.slash("ann", "move", WRITTEN[0])

    await host.tap("ann", old, LABELS[0])

    await waiting
    await host.stop()
    (table,) = [table for table in host.tables() if table.id != others.id]
    assert shows(table, after(1))


async def test_a_deleted_table_is_no_obstacle(host):
    await host.delete_message(await host.begin("ann"))
    table = (await host.slash("ann", "move", WRITTEN[0])).message
    assert shows(table, after(1))

    host.inject(429, "/callback", retry_after=0.3)
    async with asyncio.TaskGroup() as group:
        group.create_task(host.tap("ann", table, "Undo"))
        await host.until(lambda: any(line.endswith("429") for line in host.requests))
        await host.delete_message(table)  # between the press and its answer

    (table,) = host.tables()
    assert shows(table, after(0))
    assert not table.ephemeral


async def test_a_table_that_could_not_be_removed_is_put_right_at_its_next_press(host):
    old = await host.begin("ann")
    host.inject(403, "DELETE")
    await host.slash("ann", "move", WRITTEN[0])
    await host.until(lambda: "was not removed" in host.log)

    await host.tap("ann", old, LABELS[0])

    await host.until(lambda: host.tables() == [old])
    assert shows(old, after(1))


async def test_each_post_is_made_once_whatever_discord_answers(idle_host, monkeypatch):
    host = idle_host
    failing, dropped, unconfirmed, deleted = servers = [await host.add_server() for _ in range(4)]
    await host.make_due(servers)
    host.inject(503, f"POST /channels/{failing.channel_id}")
    host.inject(HANG_UP, f"POST /channels/{dropped.channel_id}")
    host.inject(ANSWER_LOST, f"POST /channels/{unconfirmed.channel_id}")
    await host.delete_channel(deleted.channel_id)

    await start_unhurried(host, monkeypatch)
    await host.until(lambda: host.log.count("has its post") == 3)
    await host.until(lambda: "is deleted" in host.log)
    await host.stop()

    assert sorted(post.channel_id for post in host.posts) == [s.channel_id for s in servers[:3]]
    assert await host.due() == []


async def test_posts_outlive_a_kill_and_a_long_rate_limit_delays_one_server(idle_host, monkeypatch):
    host = idle_host
    limited, failing, unconfirmed, barred = servers = [await host.add_server() for _ in range(4)]
    await host.make_due(servers)
    host.inject(429, f"POST /channels/{limited.channel_id}", code=20028, retry_after=1140)
    host.inject(503, f"POST /channels/{failing.channel_id}", times=99)
    host.inject(ANSWER_LOST, f"POST /channels/{unconfirmed.channel_id}", times=99)
    host.bar_uploads(barred)
    await start_unhurried(host, monkeypatch)
    await host.until(lambda: len(host.posts) == 2 and f"{barred.id} has its post" in host.log)
    await host.until(lambda: f"{failing.id} will be tried again" in host.log)
    await host.until(lambda: f"{limited.id} will be tried again in 1140 s" in host.log)
    while int(limited.id) in await host.due():  # noqa: ASYNC110 - until the pause is stored
        await asyncio.sleep(0.01)
    await host.stop(signal.SIGKILL)

    host.clear_faults()
    await host.start()
    await host.until(lambda: all(f"{each.id} has its post" in host.log for each in servers[1:]))
    await host.stop()

    assert sorted(post.channel_id for post in host.posts) == [s.channel_id for s in servers[1:]]
    (in_text,) = [post.message for post in host.posts if not post.message.files]
    assert "```" in in_text.content
    async with opened(host.location) as database, database.read() as db:
        sql = "SELECT subject_id FROM outbox WHERE kind = :kind AND failures > 0"
        assert [row[0] for row in await db.all(sql, kind=DailyKind.NEXT_POST)] == [int(limited.id)]
