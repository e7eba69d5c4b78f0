"""Why a server's posts stopped, which was stored in English, is carried over as a value."""

import shutil
import sqlite3
from contextlib import closing

from bot.modes.daily.post_faults import Cause, Permission, PostFault
from bot.modes.daily.store import settings
from bot.modes.daily.values import Server
from tests.e2e.host import opened
from tests.store.samples import install_released
from tests.store.write_fixture import FIXTURES

THEN, NOW = 1841441929921730988, 70  # an admin can pick another channel before being told
IN_A_CHANNEL = Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES | Permission.ATTACH_FILES
IN_A_THREAD = Permission.SEND_MESSAGES_IN_THREADS | Permission.MANAGE_THREADS
FAULTS = {
    None: None,
    "its channel has been deleted": PostFault(Cause.DELETED, NOW),
    f"<#{THEN}> takes no messages": PostFault(Cause.NOT_FOR_MESSAGES, THEN),
    f"the thread <#{THEN}> is locked": PostFault(Cause.LOCKED, THEN),
    f"I lack access in <#{THEN}>": PostFault(Cause.FORBIDDEN, THEN),
    f"I lack View Channel, Send Messages, Embed Links, Attach Files in <#{THEN}>": PostFault(
        Cause.FORBIDDEN, THEN, IN_A_CHANNEL
    ),
    f"I lack Send Messages in Threads, Manage Threads in <#{THEN}>": PostFault(
        Cause.FORBIDDEN, THEN, IN_A_THREAD
    ),
}


async def test_each_fault_that_a_release_wrote_is_carried_over(location, tmp_path, monkeypatch):
    shutil.copy(FIXTURES / "schema-6.sqlite", released := tmp_path / "released.db")
    with closing(sqlite3.connect(released)) as db, db:
        db.executemany(
            f"""INSERT INTO servers (id, timezone, variant, channel_id, hour, post, fault)
            SELECT ?, timezone, variant, {NOW}, hour, FALSE, ? FROM servers LIMIT 1""",
            enumerate(FAULTS, 9001),
        )
    await install_released(released, 6, location, monkeypatch)
    async with opened(location) as database, database.read() as db:
        for server_id, fault in enumerate(FAULTS.values(), 9001):
            assert (await settings.load(db, server_id)).fault == fault


async def test_each_fault_is_read_back_as_it_was_saved(location):
    async with opened(location) as database, database.write(1) as db:
        for fault in reversed(FAULTS.values()):
            await settings.save(db, server := Server(1, fault=fault))
            assert await settings.load(db, 1) == server
