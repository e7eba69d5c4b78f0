"""The database is locked, full or read-only, and then it is well again."""

import asyncio
import ctypes
import resource
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.e2e.host import damage, opened, shows
from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import WRITTEN, after

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH = 24, 1, 2


def obey_file_permissions():
    """Even as root. For anyone else the call fails, and is not needed."""
    if sys.platform == "linux":
        for capability in (CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH):
            ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, capability, 0, 0, 0)


async def assert_refused(host, who, cause):
    answer = (await host.slash(who, "move", WRITTEN[0])).message
    assert answer.ephemeral
    assert cause in answer.content
    assert "Your game is as it was" in answer.content


async def assert_recovered(host, who):
    table = (await host.slash(who, "move", WRITTEN[0])).message
    assert shows(table, after(1))
    assert await host.is_stored(who, table)


async def test_a_locked_database(idle_host, monkeypatch):
    soon = {"bot.store.sqlite._LOCK_WAIT_SECONDS": 1}
    host = await start_unhurried(idle_host, monkeypatch, soon)
    players = [f"player{number}" for number in range(20)]
    await asyncio.gather(*map(host.begin, players))

    with closing(sqlite3.connect(host.location, timeout=30)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        await asyncio.gather(*(assert_refused(host, who, "locked") for who in players))
        assert shows((await host.slash(players[0], "table")).message, after(0))

    await assert_recovered(host, players[0])


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
async def test_a_full_disk(host):
    await host.begin("ann")
    limits = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)

    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))  # the log's too
    await assert_refused(host, "ann", "full")
    assert shows((await host.slash("ann", "table")).message, after(0))

    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, limits)
    await assert_recovered(host, "ann")
    assert not damage(host.location)


@pytest.mark.parametrize(
    ("name", "barred", "mode", "cause"),
    [
        ("new.db", ".", 0o555, "Its folder cannot be written to: Permission denied."),
        ("old.db", ".", 0o000, "Its folder cannot be written to: Permission denied."),
        ("more/new.db", ".", 0o555, "Its folder cannot be made: Permission denied."),
        ("old.db", ".", 0o555, "This user may not write in its folder"),
        ("old.db", "old.db", 0o000, "This user may not read the file."),
    ],
)
async def test_a_barred_place_is_one_message(idle_host, name, barred, mode, cause):
    async with opened((folder := idle_host.folder / "data") / "old.db"):
        idle_host.location = str(folder / name)
    (folder / barred).chmod(mode)

    await idle_host.start(wait=False, preexec_fn=obey_file_permissions)

    assert await idle_host.exit_status() == 2
    _version, message = idle_host.log.splitlines()
    assert message.startswith(f"alleys: ALLEYS_DATABASE: {idle_host.location}: {cause}")


async def test_a_read_only_database(host):
    def set_mode(mode):
        for file in host.folder.glob("alleys.db*"):
            file.chmod(mode)

    await host.begin("ann")
    await host.stop()
    set_mode(0o444)
    await host.start(preexec_fn=obey_file_permissions)

    await assert_refused(host, "ann", "read-only")
    assert shows((await host.slash("ann", "table")).message, after(0))
    await host.until(lambda: "/table user=" in host.log)

    set_mode(0o644)
    await assert_recovered(host, "ann")
