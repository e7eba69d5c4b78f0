"""Starting, stopping, killing and backing up the process."""

import asyncio
import os
import shutil
import signal
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from bot import VERSION
from tests.e2e.crowd import audit, seat, stop_under_load
from tests.e2e.host import ALLEYS, damage, shows
from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import WRITTEN, after
from tests.standin import TOKEN
from tests.standin.usage import family

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


async def test_the_version_the_invite_link_and_the_database_are_logged_at_any_level(idle_host):
    await idle_host.start(env={"ALLEYS_LOG_LEVEL": "ERROR"})
    assert idle_host.log.splitlines()[0].endswith(f"Starting Alleys {VERSION}.")
    assert f"/oauth2/authorize?client_id={idle_host.bot.id}" in idle_host.log
    assert f"Made a new, empty database: {idle_host.location}" in idle_host.log


@pytest.mark.parametrize(
    ("token", "message"),
    [(None, "DISCORD_TOKEN is not set"), ("not.the.token", "Discord refused DISCORD_TOKEN")],
)
async def test_a_missing_or_wrong_token_is_one_message_and_status_2(idle_host, token, message):
    await idle_host.start(token=token, wait=False)

    assert await idle_host.exit_status() == 2
    said = [line for line in idle_host.log.splitlines() if " INFO bot." not in line]
    assert said[0].startswith(f"alleys: {message}")
    assert len(said) == (1 if token else 4)  # three say how to get one
    assert "not.the.token" not in idle_host.log
    assert idle_host.identifies == 0


async def test_a_token_that_is_reset_ends_the_bot_with_status_2(host):
    await host.revoke_token()

    assert await host.exit_status() == 2
    assert "Discord refused DISCORD_TOKEN" in host.log
    assert TOKEN not in host.log
    assert host.identifies == 1


async def test_a_file_that_is_no_database_is_named_before_any_login(idle_host):
    (idle_host.folder / "alleys.db").write_text("my notes")

    await idle_host.start(wait=False)

    assert await idle_host.exit_status() == 2
    assert idle_host.log.splitlines()[1].startswith(
        f"alleys: ALLEYS_DATABASE: {idle_host.location}: The file is not a database"
    )
    assert not idle_host.requests


async def test_a_database_that_is_down_is_status_1_and_its_password_is_not_logged(idle_host):
    def hang_up(_, writer):
        writer.close()

    async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as down:
        port = down.sockets[0].getsockname()[1]
        idle_host.location = f"postgresql://alleys:hunter2@127.0.0.1:{port}/alleys"
        await idle_host.start(wait=False)
        assert await idle_host.exit_status() == 1

    assert "ALLEYS_DATABASE: The database cannot be reached" in idle_host.log
    assert "hunter2" not in idle_host.log


async def test_sigterm_finishes_the_answer_in_hand(host):
    await host.begin("ann")
    host.inject(429, "/callback", retry_after=0.5)
    moving = asyncio.create_task(host.slash("ann", "move", WRITTEN[0]))
    await host.until(lambda: any(line.endswith("429") for line in host.requests))

    host.process.terminate()
    await host.until(lambda: not host.connected)
    assert await host.stop() == 0  # a second signal

    table = (await moving).message
    assert shows(table, after(1))
    assert host.tables() == [table]


async def test_sigterm_under_load_leaves_no_move_saved_and_unshown(host):
    players = await seat(host, 10)

    assert await stop_under_load(host, players, 30, signal.SIGTERM) == 0

    for player in players:
        assert (await host.stored(player.user)).game == player.shown
    assert len(host.tables()) == len(players)
    assert "ERROR" not in host.log


async def test_sigterm_finishes_the_post_in_hand(idle_host, monkeypatch):
    await idle_host.make_due([idle_host.server])
    idle_host.inject(429, "POST /channels", retry_after=0.5)
    await start_unhurried(idle_host, monkeypatch)
    await idle_host.until(lambda: any(line.endswith("429") for line in idle_host.requests))

    assert await idle_host.stop() == 0
    assert len(idle_host.posts) == 1


@needs_proc
@pytest.mark.parametrize("stage", ["loading", "logging in", "registering commands"])
async def test_sigterm_during_start_up_is_status_0(idle_host, stage):
    host = idle_host
    if stage != "loading":
        host.inject(429, "users/@me" if stage == "logging in" else "PUT", retry_after=60)
    process = await host.start(wait=False)
    if stage == "loading":
        libraries = Path(f"/proc/{process.pid}/maps")
        await host.until(lambda: "_ssl" in libraries.read_text())
    else:
        await host.until(lambda: any(line.endswith("429") for line in host.requests))

    assert await host.stop() == 0


async def test_kills_under_load_lose_no_move_that_was_shown(host):
    players = await seat(host, 8)
    for moves in (11, 23, 37):
        await stop_under_load(host, players, moves)
        assert await audit(host, players) == []
        await host.start()

    await asyncio.gather(*(player.move() for player in players))
    assert all(player.shown is player.asked for player in players)


@needs_proc
async def test_replays_outlive_the_process_that_draws_them(host):
    async def replay():
        return (await host.slash("ann", "replay")).text

    await host.begin("ann")
    await host.slash("ann", "move", WRITTEN[0])
    await host.slash("ann", "resign")
    await replay()
    await host.until(lambda: "/replay user=" in host.log)
    os.kill(max(family(host.process.pid)[1:], key=lambda child: child.pid).pid, signal.SIGKILL)

    assert "interrupted" in await replay()
    await replay()
    await host.until(lambda: host.log.count(f"/replay user={host.user('ann').id} ok") == 2)


async def test_a_backup_made_under_load_can_be_restored(host):
    await host.begin("ann")
    await host.slash("ann", "move", WRITTEN[0])
    players = await seat(host, 3)
    copy = host.folder / "copy.db"

    playing = asyncio.gather(*(player.play_until_offline() for player in players))
    environment = os.environ | {"ALLEYS_DATABASE": host.location}
    backup = await asyncio.create_subprocess_exec(
        *ALLEYS, "backup", copy, env=environment, cwd=host.folder, stdout=PIPE
    )
    assert b"Backed up" in (await backup.communicate())[0]
    await host.slash("ann", "move", WRITTEN[1])
    await host.stop(signal.SIGKILL)
    await playing

    assert not damage(copy)
    for file in host.folder.glob("alleys.db*"):
        file.unlink()
    shutil.copy(copy, host.location)
    await host.start()
    assert shows((await host.slash("ann", "table")).message, after(1))
    assert shows((await host.slash("ann", "move", WRITTEN[1])).message, after(2))
