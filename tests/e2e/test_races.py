"""Races on the real process."""

import asyncio
import io
import re
import signal

from PIL import Image

from bot.engine.position import HOME, write_moves
from bot.solver.search import solve
from tests.e2e.channel import (
    change,
    deadline_passes,
    press_play,
    public,
    quarter_of_an_hour_passes,
    showing,
    type_play,
)
from tests.e2e.host import Host, opened, shows
from tests.e2e.winning import DEAL
from tests.fresh_deals import stock
from tests.standin import ANSWER_LOST, ATTACH, PATIENCE_SECONDS, USUAL
from tests.store.samples import contents
from tests.teams import TURNS


async def bring_home(host, who, cards):
    """Play a racer's game, with auto-play off, until so many cards are home."""
    await host.slash(who, "settings", autoplay=False)
    line = solve((await host.stored(who)).game.position, 30).moves
    homeward = [number for number, move in enumerate(line, 1) if move.target == HOME]
    for start in range(0, end := homeward[cards - 1], 100):
        await host.slash(who, "move", write_moves(line[start : min(start + 100, end)]))


def results(host, channel_id=None):
    return [message for message in public(host, channel_id) if "Rematch" in message.text]


async def announced(host):
    """Wait until the bot has recorded that it has told every result."""
    async with asyncio.timeout(PATIENCE_SECONDS), opened(host.location) as database:
        while True:
            async with database.read() as db:
                if not await db.one("SELECT 1 FROM races WHERE NOT announced"):
                    return
            await asyncio.sleep(0.02)


async def test_a_race_of_eight_with_kills_and_500s_across_its_deadline(host):
    racers = [f"racer{number}" for number in (3, 1, 4, 8, 5, 2, 6, 7)]
    board = (await host.slash("racer3", "race", opponent=host.user("racer1"))).message
    assert board.pinged == {host.user("racer1").id}
    joined = await asyncio.gather(*(host.tap(who, board, "Join") for who in racers))
    assert all(reply.message.ephemeral for reply in joined)
    assert len({reply.message.files[0].description for reply in joined}) == 1
    await asyncio.gather(*(bring_home(host, who, int(who[-1])) for who in racers))
    await host.stop(signal.SIGKILL)
    await deadline_passes(host)

    host.inject(500, "POST /channels|PATCH", times=1000)
    host.requests.clear()
    await host.start()
    await host.until(lambda: any(line.startswith("POST /channels") for line in host.requests))
    await host.stop(signal.SIGKILL)
    assert not results(host)
    host.clear_faults()
    host.inject(ANSWER_LOST, "POST /channels")
    await host.start()
    await host.until(lambda: results(host) and "This race is over" in board.content)
    await announced(host)
    assert (await host.tap("racer2", board, "Result")).message.ephemeral
    await host.stop()

    (result,) = results(host)
    assert "**racer8** wins the race" in result.content
    told = re.findall(r"(\d)\\\. racer(\d) · (\d) home", result.content)
    assert told == [(str(9 - n), str(n), str(n)) for n in range(8, 0, -1)]
    assert Image.open(io.BytesIO(result.files[0].data)).n_frames > 8
    assert [message for message in host.messages.values() if message.pinged] == [board]
    assert not host.errors


async def test_an_announced_tournament_of_eight_through_kills(host):
    racers, deals = [f"racer{number}" for number in range(1, 9)], (int(DEAL), 4)
    async with opened(host.location) as database:
        await stock(database, deals)
    board = (await host.slash("racer1", "race", deals=2, starts_in="2h")).message
    assert "Press Join then" in (await host.tap("racer2", board, "Join")).text
    await host.stop(signal.SIGKILL)
    await change(
        host,
        "UPDATE races SET ends_at = ends_at - 7200",
        "UPDATE outbox SET due_at = due_at - 7200",
    )
    await host.start()
    await host.until(lambda: host.posts and board.id not in host.messages)
    board = host.posts[0].message
    assert "It ends" in board.content

    async def first_deal(who):
        await host.tap(who, board, "Join")
        await bring_home(host, who, int(who[-1]))
        await host.tap(who, (await host.slash(who, "move", "resign")).message, "Next deal")

    await asyncio.gather(*map(first_deal, racers))
    await host.stop(signal.SIGKILL)
    await host.start()
    assert "2 of 2" in (await host.tap("racer1", board, "Join")).text
    await bring_home(host, "racer1", 9)
    await deadline_passes(host)
    await host.until(lambda: results(host) and "This race is over" in board.content)
    await host.stop()

    (result,) = results(host)
    told = re.findall(r"racer(\d) · (\d+) home", result.content)
    assert told == [("1", "10"), *((str(n), str(n)) for n in range(8, 1, -1))]
    assert f"Deals: {DEAL}, 4" in result.content
    assert re.findall(r"racer(\d)", result.files[0].description) == ["1", "8", "7"]
    assert not host.errors


async def test_in_an_archived_thread_and_under_a_user_install_after_fifteen_minutes(host):
    thread, away = await host.add_thread(), await host.add_server(installed=False)
    await host.set_bot_permissions(USUAL & ~ATTACH)
    in_thread, guest = host.user("ann", channel_id=thread), host.user("bob", server=away)
    boards = [(await host.slash(who, "race")).message for who in (in_thread, guest)]
    assert "press Join for it" in boards[1].content
    await quarter_of_an_hour_passes(host)
    assert "```" in (await host.tap(in_thread, boards[0], "Join")).text
    await host.tap(guest, boards[1], "Join")
    await host.until(lambda: "ann" in boards[0].content and "bob" in boards[1].text)
    await host.stop()
    await host.archive_thread(thread)
    await quarter_of_an_hour_passes(host)
    await deadline_passes(host)

    await host.start()
    await host.until(lambda: results(host, thread) and "is over" in boards[0].content)
    assert not results(host, away.channel_id)
    for _ in range(2):
        await host.press(guest, boards[1], next(iter(boards[1].controls)))
        await announced(host)
    await host.until(lambda: "is over" in boards[1].content)
    assert len(results(host, away.channel_id)) == 1
    # That a thread is archived is the one thing that the bot cannot know beforehand.
    assert [error for error in host.errors if not error.startswith("50083")] == []


async def test_what_the_channel_was_not_shown_is_withdrawn(host):
    host.inject(400, "/callback")
    await host.slash("ann", "race")
    host.force_private("bob")
    for command, options in (("race", {"opponent": host.user("ann")}), ("together", {})):
        reply = await host.slash("bob", command, **options)
        await host.until(lambda reply=reply: reply.followups)
        assert "Use External Apps" in reply.followups[-1].content
    assert not [message for message in host.messages.values() if message.controls]
    board = (await host.slash("ann", "race")).message
    assert public(host) == [board]

    # He plays on a table that another has dealt, and it stays the channel's.
    table = (await host.slash("ann", "together", deal=DEAL)).message
    assert f"Deal {DEAL}" in table.content
    await press_play(host, "bob", table, TURNS[0][0])
    await press_play(host, "ann", table, TURNS[1][0])
    reply = await host.slash("bob", "together")
    await host.until(lambda: reply.followups)
    assert "stays where it is" in reply.followups[-1].content
    await type_play(host, "bob", TURNS[2][0])
    await host.until(lambda: shows(table, TURNS[2][1]))
    await host.stop()
    assert public(host) == [board, table]
    async with opened(host.location) as database:
        stored = await contents(database)
    assert (len(stored["races"]), len(stored["shared_tables"])) == (1, 1)


async def test_both_modes_on_postgresql_with_two_processes(
    tmp_path, postgres_location, warm_solver
):
    async with Host(tmp_path, postgres_location, shards=2, settle=0) as host:
        servers = [await host.add_server(shard=shard) for shard in (0, 1)]
        await asyncio.gather(host.start(shard=0), host.start(shard=1))

        async def play_in(server):
            members = [host.user(who, server=server) for who in ("ann", "bob")]
            table = (await host.slash(members[0], "together", deal=DEAL)).message
            for number, (play, position) in enumerate(TURNS[:8]):
                await press_play(host, members[number % 2], table, play)
                await showing(host, position, server.channel_id)
            board = (await host.slash(members[0], "race")).message
            await asyncio.gather(*(host.tap(who, board, "Join") for who in members * 2))

        await asyncio.gather(*map(play_in, servers))
        await host.stop()
        await deadline_passes(host)
        # A third process has been given a shard twice over, as in a careless upgrade.
        await asyncio.gather(*(host.start(shard=shard) for shard in (0, 1, 1)))
        await host.until(lambda: all(results(host, each.channel_id) for each in servers))
        await host.stop()

    for server in servers:
        (result,) = results(host, server.channel_id)
        assert result.content.count("0 home") == 2
    assert "Traceback" not in host.log
    assert not host.errors
